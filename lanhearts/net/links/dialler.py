"""Decides which addresses to dial, and when."""

import math
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from lanhearts.net import limits
from lanhearts.net.address import Address
from lanhearts.net.pacing import Coalesced, Tasks, remember
from lanhearts.rate_limit import Bucket

# Each source has a budget of its own, so false records in one cannot starve the others.
Source = Literal["room", "sought", "lost", "introduced", "beacon", "mdns", "twin"]
_OWN: tuple[Source, ...] = ("room", "sought")
_AWAITED: tuple[Source, ...] = ("room", "lost")
_STALLED_S = 2 * limits.REDIAL_S

Wish = tuple[bytes | None, Address]  # whom we want, or anyone, and where
Outcome = Literal["reached", "failed", "absent", "refused"]  # absent: the host says so


@dataclass
class _Pace:
    tried_at: float = -math.inf
    failures: int = 0
    held_until: float = -math.inf
    under_way: int = 0

    def is_due(self, now: float, source: Source) -> bool:
        if self.under_way:
            # A handshake that a cut has stalled must not keep a peer away until it times out.
            return source in _AWAITED and self.under_way < 3 and now >= self.tried_at + _STALLED_S
        longest_s = limits.REDIAL_S if source in _OWN + _AWAITED else limits.BACK_OFF_S
        gap_s = min(longest_s, 0.2 * 2 ** min(self.failures, 8))
        return now >= self.held_until and now >= self.tried_at + gap_s


class Dialler:
    def __init__(
        self,
        dial: Callable[[Address], Awaitable[Outcome]],
        lacks: Callable[[bytes], bool],
    ) -> None:
        self.found: dict[Address, bytes] = {}  # who last answered at each sought address
        self.wake = Coalesced(self._dial_what_is_due, 0.01)
        self._dial = dial
        self._lacks = lacks
        self._wishes: dict[Source, dict[Wish, float]] = {s: {} for s in get_args(Source)}
        self._budgets = {
            source: Bucket(limits.OWN_DIALS if source in _OWN else limits.HEARSAY_DIALS)
            for source in self._wishes
        }
        self._under_way = Counter[Source]()
        self._paces: dict[Address, _Pace] = {}
        self._tasks = Tasks()

    def want(self, source: Source, wishes: Iterable[Wish]) -> None:
        """Replace all that one source asks for."""
        self._wishes[source] = dict.fromkeys(wishes, math.inf)
        self.wake()

    def seek(self, wishes: Iterable[Wish]) -> None:
        for wish in wishes:
            if wish not in self._wishes["sought"]:
                self._wishes["sought"][wish] = math.inf
                self._paces.pop(wish[1], None)
        self.wake()

    def forget(self) -> None:
        self._wishes["sought"].clear()
        self.found.clear()

    def hear(self, source: Source, key: bytes, address: Address) -> None:
        """Try an address for a while."""
        life_s = limits.MDNS_LIFE_S if source == "mdns" else limits.HEARSAY_LIFE_S
        remember(self._wishes[source], (key, address), time.monotonic() + life_s)
        if pace := self._paces.get(address):
            pace.failures = min(pace.failures, 3)
        self.wake()

    def miss(self, key: bytes, address: Address) -> None:
        """Try a silent neighbour until its host says that it is not there: cuts mend unseen."""
        if address.port >= limits.LOWEST_PORT:
            remember(self._wishes["lost"], (key, address), time.monotonic() + limits.LOST_LIFE_S)

    def is_sought(self, key: bytes) -> bool:
        return key in self.found.values() or any(key == k for k, _ in self._wishes["sought"])

    def answered(self, address: Address, key: bytes) -> bool:
        """Note who is at an address, and say whether that is someone we dialled it for."""
        wishes = ((key, address), (None, address))
        if any(wish in self._wishes["sought"] for wish in wishes):
            self.found[address] = key
            return True
        return any(wishes[0] in asked for asked in self._wishes.values())

    def pinned_at(self, address: Address) -> list[bytes]:
        return [key for key, place in self._wishes["sought"] if key and place == address]

    def hurry(self) -> None:
        """The network has changed, so past failures say nothing."""
        self._paces.clear()
        self.wake()

    async def close(self) -> None:
        self.wake.stop()
        await self._tasks.stop()

    def _dial_what_is_due(self) -> None:
        now = time.monotonic()
        for source, wishes in self._wishes.items():
            for wish in [wish for wish, ends_at in wishes.items() if ends_at < now]:
                del wishes[wish]
            paces = {
                address: self._paces.get(address) or _Pace()
                for key, address in wishes
                if (known := key or self.found.get(address)) is None
                or self._lacks(known)
                or source == "twin"
            }
            for address, pace in sorted(paces.items(), key=lambda item: item[1].tried_at):
                if not pace.is_due(now, source):
                    continue
                if self._under_way[source] >= limits.DIALS_AT_ONCE:
                    break
                if not self._budgets[source].take(time.monotonic()):
                    break
                pace.tried_at = now
                pace.under_way += 1
                remember(self._paces, address, pace)
                self._under_way[source] += 1
                self._tasks.start(self._attempt(source, address, pace))

    async def _attempt(self, source: Source, address: Address, pace: _Pace) -> None:
        try:
            outcome = await self._dial(address)
        finally:
            self._under_way[source] -= 1
            pace.under_way -= 1
        if outcome == "absent":
            lost = self._wishes["lost"]
            for wish in [wish for wish in lost if wish[1] == address]:
                del lost[wish]
        pace.failures = 0 if outcome == "reached" else pace.failures + 1
        pace.held_until = time.monotonic() + (limits.REFUSED_PAUSE_S if outcome == "refused" else 0)
