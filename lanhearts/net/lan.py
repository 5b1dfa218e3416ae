"""This machine's place on the network: the one object that the node talks to."""

import asyncio
import logging
import time
from collections.abc import Mapping, Sequence

from lanhearts.i18n import _
from lanhearts.net import clock, limits
from lanhearts.net.adapters import Adapters
from lanhearts.net.address import Address
from lanhearts.net.contract import Listener, Neighbour, Problem, TwinRole
from lanhearts.net.discovery.discovery import Discovery
from lanhearts.net.dispatcher import Dispatcher
from lanhearts.net.identity import Identity
from lanhearts.net.links.channel import ROOM_FRAME
from lanhearts.net.messages import Note
from lanhearts.net.pacing import Tasks
from lanhearts.net.versions import Relation

log = logging.getLogger(__name__)

_PONG_WAIT_S = 0.1


class Lan:
    """Make one with `start`. No method blocks, and none calls the listener before it returns."""

    def __init__(self, identity: Identity, adapters: Adapters, listener: Listener) -> None:
        self.key = identity.key
        self._dispatcher = Dispatcher(identity, adapters, listener)
        self._links, self._room = self._dispatcher.links, self._dispatcher.room
        self._listen()
        self._discovery = self._discover()
        self._ticker = asyncio.get_running_loop().call_later(limits.TICK_S, self._tick)
        self._ticked_at = clock.now_s()
        self._has_slept = False
        self._tasks = Tasks()
        self._tasks.start(self._watch_adapters())

    @classmethod
    async def start(cls, secret_key: bytes, interface: str | None, listener: Listener) -> "Lan":
        """Listen, and begin to look for others. Only a wrong `interface` raises `LanError`."""
        return cls(Identity(secret_key), Adapters.require(interface or None), listener)

    @property
    def addresses(self) -> tuple[Address, ...]:
        """Ours, the likeliest home network first. Empty if we cannot listen."""
        return self._dispatcher.addresses

    @property
    def neighbours(self) -> Mapping[bytes, Neighbour]:
        """The machines that we have a link to and an advert from."""
        return self._dispatcher.neighbours

    @property
    def other_versions(self) -> Mapping[str, Relation]:
        """By host, the machines nearby that share no wire version with us."""
        return self._dispatcher.other_versions.by_host

    @property
    def twin(self) -> TwinRole | None:
        """Our part while another running program proves our key: the later one yields it."""
        return self._links.twins.role

    @property
    def offline(self) -> bool:
        """Whether this computer has no usable network just now."""
        return self._dispatcher.offline

    @property
    def problems(self) -> list[Problem]:
        """What is wrong just now, each with its cause as a phrase."""
        found: list[Problem] = []
        if self.offline:
            found.append(("no-network", _("this computer has no network address")))
        elif self._discovery.beacon.denied:
            cause = _(
                "this Mac has not allowed it: turn Hearts on in System Settings,"
                " Privacy & Security, Local Network"
            )
            return [("cannot-listen", cause)]
        elif self._discovery.mdns_error:
            found.append(("no-discovery", _("mDNS could not use port 5353")))
        if not self._links.acceptor.port:
            found.append(("cannot-listen", _("no port could be opened")))
        return found

    def publish(self, advert: bytes) -> None:
        """Show this to every neighbour, present and future."""
        self._dispatcher.publish(_within(advert, limits.CARD_BYTES))

    def seek(self, addresses: Sequence[Address], key: bytes | None = None) -> None:
        """Add addresses to keep dialling until `forget`. With a key, nobody else will do."""
        self._links.dialler.seek((key, address) for address in addresses)

    def forget(self) -> None:
        self._links.dialler.forget()

    def at(self, address: Address) -> bytes | None:
        """The neighbour that a sought address led to."""
        dialler = self._links.dialler
        for key in (dialler.found.get(address), *dialler.pinned_at(address)):
            if key in self.neighbours:
                return key
        # A machine behind a firewall cannot be dialled, but it may have dialled us from there.
        callers = (link.key for link in self._links.live.values() if link.address == address)
        return next((key for key in callers if key in self.neighbours), None)

    def tell(self, peer: bytes, data: bytes) -> None:
        """Send a note to a neighbour. Dropped if there is no link or there are too many."""
        note = Note(_within(data, limits.NOTE_BYTES))
        if (link := self._links.live.get(peer)) and link.notes_sent.take(time.monotonic()):
            link.channel.say(note)

    def enter(self, room: bytes, password: str) -> None:
        """Be in this room and no other. Every peer joins anew; "" is no password."""
        self._room.enter(_within(room, limits.ROOM_ID_BYTES), password)

    def leave(self) -> None:
        self._room.leave()

    def send(self, peer: bytes, data: bytes) -> None:
        """Send a frame to a room peer. Dropped if it is not one just now."""
        _within(data, limits.FRAME_BYTES)
        if link := self._room.peers.get(peer):
            link.channel.write(ROOM_FRAME, data)

    def redial(self, peer: bytes) -> None:
        """Replace the link to a silent room peer, unless it answers a ping first."""
        if (link := self._room.peers.get(peer)) and link.doubt():
            asyncio.get_running_loop().call_later(_PONG_WAIT_S, self._links.dialler.wake)

    async def close(self) -> None:
        """Flush what was sent and say goodbye. The listener hears no more."""
        self._ticker.cancel()
        await asyncio.gather(self._dispatcher.close(), self._stop_looking())

    async def _stop_looking(self) -> None:
        await self._tasks.stop()
        await self._discovery.close()

    def _listen(self) -> bool:
        try:
            self._links.acceptor.open(self._dispatcher.adapters.chosen)
        except OSError as error:
            log.debug("cannot listen: %s", error)
            return False
        log.info("listening at %s", ", ".join(map(str, self.addresses)))
        return True

    def _discover(self) -> Discovery:
        dispatcher = self._dispatcher
        return Discovery(
            self.key,
            self._links.acceptor.port,
            dispatcher.adapters,
            dispatcher.heard,
            dispatcher.changed,
        )

    def _tick(self) -> None:
        self._ticker = asyncio.get_running_loop().call_later(limits.TICK_S, self._tick)
        before, self._ticked_at = self._ticked_at, clock.now_s()
        if self._ticked_at - before > limits.ASLEEP_S:
            log.info("awake after %.0f s", self._ticked_at - before)
            self._has_slept = True
            # The others have probably hung up, and a ping brings their reset at once.
            for link in self._links.live.values():
                link.doubt()
        self._dispatcher.other_versions.tick()
        self._links.tick()
        self._room.tick()

    async def _watch_adapters(self) -> None:
        while True:
            await asyncio.sleep(limits.ADAPTER_POLL_S)
            # Windows can take a tenth of a second to list its adapters.
            adapters = await asyncio.to_thread(Adapters.read, self._dispatcher.adapters.chosen)
            opened = not self._links.acceptor.port and self._listen()
            if opened or self._has_slept or adapters != self._dispatcher.adapters:
                self._has_slept = False
                self._dispatcher.move_to(adapters)
                await self._discovery.close()
                self._discovery = self._discover()


def _within(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise ValueError(f"{len(data)} bytes is over the limit of {limit}")
    return data
