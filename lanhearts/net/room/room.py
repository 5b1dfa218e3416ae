"""The room that this machine is in: who is admitted, who is lost, and who should meet."""

import asyncio
import logging
import os
from collections.abc import Callable, Mapping
from itertools import islice

from lanhearts.net import limits
from lanhearts.net.address import Address
from lanhearts.net.contract import Listener
from lanhearts.net.framing import BadFrame, pack
from lanhearts.net.links.channel import MESSAGE
from lanhearts.net.links.dialler import Dialler, Wish
from lanhearts.net.links.link import Link
from lanhearts.net.messages import Enter, Introduce, Leave, Places, RoomMessage, places_of
from lanhearts.net.pacing import Coalesced
from lanhearts.net.room.admission import Admission, Refusal
from lanhearts.net.room.password import Tries
from lanhearts.rate_limit import Bucket

log = logging.getLogger(__name__)


class Room:
    def __init__(
        self,
        key: bytes,
        links: Mapping[bytes, Link],
        dialler: Dialler,
        listener: Listener,
        local: Callable[[Places], tuple[Address, ...]],
    ) -> None:
        self.peers: dict[bytes, Link] = {}
        self.known: dict[bytes, tuple[Address, ...]] = {}  # all ever admitted; empty once they left
        self._key = key
        self._links = links
        self._dialler = dialler
        self._listener = listener
        self._local = local
        self._ours: Enter | None = None
        self._password = ""
        self._tries = Tries()
        self._theirs: dict[Link, Enter] = {}
        self._admissions: dict[Link, Admission] = {}
        self._introduced: dict[bytes, Introduce] = {}
        self._follow_up_soon = Coalesced(self._wish_for_introduced, limits.INTRODUCTION_GAP_S)
        self._introduce_soon = Coalesced(self._introduce, limits.INTRODUCTION_GAP_S)

    def enter(self, room: bytes, password: str) -> None:
        if not (self._ours and (self._ours.room, self._password) == (room, password)):
            self.known.clear()
            self._tries = Tries()
        self._password = password
        self._move(Enter(room, os.urandom(16), bool(password)))
        for link in self._links.values():
            self.linked(link)
            self._meet(link)
        asyncio.get_running_loop().call_soon(self._advance_all)

    def leave(self, *, quietly: bool = False) -> None:
        """Peers that are not told go on dialling us, as they should when we only shut down."""
        if self._ours:
            self.known.clear()
            self._password = ""
            self._move(None)
            for link in () if quietly else self._links.values():
                link.channel.say(Leave())

    def linked(self, link: Link) -> None:
        if self._ours:
            link.channel.say(self._ours)

    def unlinked(self, link: Link) -> None:
        self._theirs.pop(link, None)
        self._part(link)

    def moved(self, link: Link) -> None:
        """A peer is new, or has new addresses."""
        if link.key in self.peers:
            self._remember(link.key, link.addresses)
            self._introduce_soon()

    def receive(self, link: Link, message: RoomMessage) -> None:
        if isinstance(message, Enter | Leave):
            self._theirs.pop(link, None)
            if isinstance(message, Enter):
                self._theirs[link] = message
            if link.key in self.peers:
                self._remember(link.key, ())
            self._part(link)
            self._meet(link)
        elif isinstance(message, Introduce):
            if link.key in self.peers:
                self._introduced[link.key] = message
                self._follow_up_soon()
        elif admission := self._admissions.get(link):
            admission.receive(message)
        if self._advance(link):
            self._advance_all()  # The try that it paid back may be what another is waiting for.

    def tick(self) -> None:
        self._advance_all()
        for admission in self._admissions.values():
            admission.tick()

    def _move(self, ours: Enter | None) -> None:
        self._ours = ours
        self.peers.clear()
        self._admissions.clear()
        self._introduced.clear()
        self._wish_for_known()
        self._follow_up_soon()

    def _meet(self, link: Link) -> None:
        ours, theirs = self._ours, self._theirs.get(link)
        if not (ours and theirs and ours.room == theirs.room):
            return

        def pay() -> list[Bucket]:
            known = link.key in self.known or self._dialler.is_sought(link.key)
            return self._tries.take(link.key, link.address.host, known=known)

        def tell(reason: Refusal) -> None:
            if self._ours is ours:
                log.info("no admission with %s: %s", str(link.address), reason)
                self._listener.refused(str(link.address), reason, link.key)

        def report(reason: Refusal) -> None:
            asyncio.get_running_loop().call_soon(tell, reason)

        self._admissions[link] = Admission(
            link, self._key, ours, theirs, self._password, pay, report
        )

    def _advance_all(self) -> None:
        for link in list(self._admissions):
            try:
                self._advance(link)
            except BadFrame:
                link.channel.abort()

    def _advance(self, link: Link) -> bool:
        """Take an admission as far as it goes, and say whether the peer joined."""
        admission = self._admissions.get(link)
        if admission is None:
            return False
        taken = len(self.peers) + sum(a.state == "started" for a in self._admissions.values())
        admission.advance(has_room=taken < limits.ROOM_PEERS or link.key in self.known)
        # Frames follow the peer's Admit at once, even if we have moved on by then.
        link.channel.trusted |= admission.state in ("started", "admitted")
        if admission.state != "admitted":
            return False
        del self._admissions[link]
        self.peers[link.key] = link
        log.info("%s is in our room", str(link.address))
        self.moved(link)
        self._listener.peer_joined(link.key)
        return True

    def _part(self, link: Link) -> None:
        self._admissions.pop(link, None)
        if self.peers.get(link.key) is link:
            log.info("%s is out of our room", str(link.address))
            del self.peers[link.key]
            self._introduced.pop(link.key, None)
            self._follow_up_soon()
            self._introduce_soon()
            self._listener.peer_left(link.key)

    def _remember(self, key: bytes, addresses: tuple[Address, ...]) -> None:
        if key not in self.known and len(self.known) >= limits.REMEMBERED:
            # The first to come are the players, so a crowd of passers-by displaces only itself.
            del self.known[next(k for k in reversed(self.known) if k not in self.peers)]
        self.known[key] = addresses
        self._wish_for_known()

    def _introduce(self) -> None:
        peers = list(self.peers.values())[: 2 * limits.ROOM_PEERS]
        packed = pack(Introduce(tuple((p.key, places_of(p.addresses[:4])) for p in peers)))
        for peer in self.peers.values():
            peer.channel.write(MESSAGE, packed)

    def _wish_for_known(self) -> None:
        self._dialler.want("room", ((k, a) for k, places in self.known.items() for a in places))

    def _wish_for_introduced(self) -> None:
        wishes: list[Wish] = []
        for message in self._introduced.values():
            unmet = (peer for peer in message.peers if peer[0] not in self.peers)
            named = ((key, address) for key, places in unmet for address in self._local(places))
            wishes += islice(named, limits.REMEMBERED)
        self._dialler.want("introduced", wishes)
