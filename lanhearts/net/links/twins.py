"""Two running programs with one key, which is what a copied home folder makes."""

import asyncio
import logging
import os
from collections.abc import Callable

from lanhearts.net import clock, limits
from lanhearts.net.contract import TwinRole
from lanhearts.net.framing import unpack
from lanhearts.net.links.link import Link
from lanhearts.net.messages import Ruling, Run
from lanhearts.net.pacing import remember
from lanhearts.net.sightings import Sightings

log = logging.getLogger(__name__)

_LOOK_S = 0.02


class Twins:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._run = os.urandom(16)
        self._started_at = clock.now_s()
        self._changed = changed
        self._roles = Sightings[bytes, TwinRole](self._note)
        self._rulings: dict[bytes, Ruling] = {}
        self.tick = self._roles.tick

    @property
    def role(self) -> TwinRole | None:
        roles = self._roles.present.values()
        return "yield" if "yield" in roles else "keep" if roles else None

    def our_run(self) -> Run:
        return Run(self._run, int(1000 * (clock.now_s() - self._started_at)))

    async def settle(self, link: Link) -> bool:
        """Agree who yields with a peer that has proved our own key. False if it is ourselves."""
        if link.run == self._run:
            return False
        if we_rule := self._run < link.run:
            # One side rules, and once, so that two which started together cannot disagree.
            ruling = self._rulings.get(link.run) or Ruling(self._started_at > link.started_at)
            remember(self._rulings, link.run, ruling)
            link.channel.say(ruling)
        else:
            ruling = unpack(await link.channel.receive(), Ruling)
        self._roles.see(link.run, "yield" if ruling.sender_yields == we_rule else "keep")
        return True

    def _note(self, _run: bytes, role: TwinRole | None) -> None:
        log.info("another program with our key: %s", f"we {role}" if role else "gone")
        self._changed()


async def is_later_twin(new: Link, old: Link) -> bool:
    """Whether the program behind `old` outlived the start of `new`, which is then no restart."""
    if new.run == old.run or new.started_at < old.started_at:
        return False
    for _look in range(round(limits.TWIN_PONG_S / _LOOK_S)):
        if old.channel.closed.is_set():
            return False
        if old.channel.heard_at > new.started_at:
            return True
        old.doubt()
        await asyncio.sleep(_LOOK_S)
    return False
