"""Who can be reached, and for how long the table has waited for those who cannot."""

from collections.abc import Collection
from math import inf

from lanhearts.node.messages import Ping

PING_S = 0.5
SILENT_S = 2.0  # also the shortest grace time: anything less is only a hiccup
RELINK_S = 0.4  # a closed link that is merely being replaced is back by then


class Presence:
    def __init__(self) -> None:
        self.pings: dict[bytes, Ping] = {}
        self._heard_at: dict[bytes, float] = {}  # anything at all
        self._answered_at: dict[bytes, float] = {}  # proof that it hears us and can play
        self._closed_at: dict[bytes, float] = {}

    def heard(self, now: float, peer: bytes) -> None:
        self._heard_at[peer] = now
        self._closed_at.pop(peer, None)

    def pinged(self, now: float, peer: bytes, ping: Ping) -> None:
        self.pings[peer] = ping
        if ping.hears and ping.able and peer in self._answered_at:
            self._answered_at[peer] = now

    def link_closed(self, now: float, peer: bytes) -> None:
        self.pings.pop(peer, None)
        self._heard_at.pop(peer, None)
        if peer in self._answered_at:
            self._closed_at[peer] = now

    def expect(self, now: float, peers: Collection[bytes]) -> None:
        """These owe us pings. A newcomer among them starts with a clean slate."""
        self._answered_at = {peer: self._answered_at.get(peer, now) for peer in peers}
        self._closed_at = {peer: at for peer, at in self._closed_at.items() if peer in peers}

    def hears(self, now: float, peer: bytes) -> bool:
        return now - self._heard_at.get(peer, -inf) < SILENT_S

    def answers(self, now: float, peer: bytes) -> bool:
        """The link works both ways at this moment."""
        fresh = now - self._heard_at.get(peer, -inf) < 2 * PING_S
        return fresh and peer in self.pings and self.pings[peer].hears

    def have_seen(self, peers: Collection[bytes], length: int) -> bool:
        return all(peer in self.pings and self.pings[peer].length >= length for peer in peers)

    def is_late(self, last_look: float, now: float, peer: bytes) -> bool:
        """An answer since the last look always counts, even if the link has closed after it."""
        answered_at = self._answered_at.get(peer, now)
        overdue = now - answered_at >= 2 * PING_S or peer in self._closed_at
        return overdue and answered_at < last_look

    def is_silent(self, now: float, peer: bytes) -> bool:
        closed = now - self._closed_at.get(peer, inf) >= RELINK_S
        return closed or now - self._answered_at.get(peer, now) >= SILENT_S


class Stopwatches:
    """How long each has been waited for, counting only while the table is willing to count."""

    def __init__(self) -> None:
        self.waited_s: dict[bytes, float] = {}
        self._at: float | None = None

    def run(self, now: float, awaited: Collection[bytes], counting: bool) -> None:
        gap = now - self._at if counting and self._at is not None else 0.0
        self._at = now
        self.waited_s = {who: self.waited_s.get(who, -gap) + gap for who in awaited}

    def past(self, limit_s: float) -> list[bytes]:
        return [who for who, waited_s in self.waited_s.items() if waited_s >= limit_s]
