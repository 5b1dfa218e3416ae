"""Routes what happens on the links to the room, the list of neighbours and the listener."""

import logging
import time

from lanhearts.net import limits, versions
from lanhearts.net.adapters import Adapters
from lanhearts.net.address import Address
from lanhearts.net.contract import Listener, Neighbour, Reason
from lanhearts.net.discovery.announcement import Announcement
from lanhearts.net.discovery.discovery import Way
from lanhearts.net.framing import BadFrame, pack, unpack
from lanhearts.net.identity import Identity
from lanhearts.net.links.channel import MESSAGE, ROOM_FRAME
from lanhearts.net.links.link import Link
from lanhearts.net.links.links import Links
from lanhearts.net.messages import Beat, Message, Note, Places, Published, Whereabouts, places_of
from lanhearts.net.other_versions import OtherVersions
from lanhearts.net.pacing import Coalesced
from lanhearts.net.room.room import Room
from lanhearts.net.versions import Versions

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(self, identity: Identity, adapters: Adapters, listener: Listener) -> None:
        self.adapters = adapters
        self.neighbours: dict[bytes, Neighbour] = {}
        self._report = Coalesced(lambda: listener.neighbours_changed())
        self._key = identity.key
        self.other_versions = OtherVersions(self.changed)
        self.links = Links(identity, adapters.chosen, self)
        self.room = Room(identity.key, self.links.live, self.links.dialler, listener, self._local)
        self._listener = listener
        self._advert: Published | None = None
        self._show_card_soon = Coalesced(self._show_card, limits.CARD_GAP_S)
        self._closed = False

    @property
    def addresses(self) -> tuple[Address, ...]:
        port = self.links.acceptor.port
        return tuple(Address(host, port) for host in self.adapters.hosts if port)

    @property
    def offline(self) -> bool:
        """A bare cable or a VPN is a network only while somebody is reached over it."""
        if self.adapters.offline or not self.adapters.doubtful:
            return self.adapters.offline
        own = {*self.adapters.hosts, "127.0.0.1"}
        return all(link.address.host in own for link in self.links.live.values())

    def changed(self) -> None:
        self._report()

    def publish(self, advert: bytes) -> None:
        if self._advert != Published(advert):
            self._advert = Published(advert)
            self._show_card_soon()

    def move_to(self, adapters: Adapters) -> None:
        gone = set(self.adapters.hosts) - set(adapters.hosts) - {"127.0.0.1"}
        log.info("our addresses are now %s", adapters.hosts)
        self.adapters = adapters
        for link in self.links.live.values():
            if link.channel.own_host in gone:
                link.channel.abort()
            link.channel.say(Whereabouts(places_of(self.addresses)))
        self.links.dialler.hurry()
        self.changed()

    def heard(self, way: Way, announcement: Announcement) -> bool:
        if announcement.key == self._key:
            self.twin_may_be_at(places_of(announcement.addresses))
            return True
        if not self.links.lacks(announcement.key):
            return False
        if way == "beacon" and versions.SPOKEN.shared_with(announcement.versions) is None:
            # Firewalls may keep us from ever greeting it.
            for address in filter(self.adapters.may_dial, announcement.addresses):
                self.other_versions.see(address.host, announcement.versions, announcement.key)
        for address in filter(self.adapters.may_dial, announcement.addresses):
            self.links.dialler.hear(way, announcement.key, address)
        return True

    async def close(self) -> None:
        self._closed = True
        self._report.stop()
        self.room.leave(quietly=True)
        self.neighbours.clear()
        await self.links.close()

    def linked(self, link: Link) -> None:
        link.channel.say(Whereabouts(places_of(self.addresses)))
        if self._advert:
            link.channel.say(self._advert)
        self.other_versions.updated(link.key)
        if self.adapters.doubtful:
            self.changed()
        self.room.linked(link)

    def unlinked(self, link: Link, *, replaced: bool) -> None:
        if not replaced:
            if self.neighbours.pop(link.key, None):
                self.changed()
                for address in () if link.channel.sent_junk else link.addresses:
                    self.links.dialler.hear("beacon", link.key, address)
                if not link.channel.sent_junk:
                    self.links.dialler.miss(link.key, link.address)
            elif self.adapters.doubtful:
                self.changed()
            self.links.dialler.wake()
        self.room.unlinked(link)

    def received(self, link: Link, kind: int, body: bytes) -> None:
        if self._closed:
            return
        if kind == ROOM_FRAME:
            if self.room.peers.get(link.key) is link:
                self._listener.frame(link.key, body)
            return
        if not link.messages.take(time.monotonic()):
            raise BadFrame("a flood of messages")
        match message := unpack(body, Message):
            case Beat():
                link.beat(message)
            case Published(advert):
                self._list(link, advert)
            case Note(data):
                if link.notes_received.take(time.monotonic()):
                    self._listener.note(link.key, data)
            case Whereabouts(places):
                self._relocate(link, places)
            case _:
                self.room.receive(link, message)

    def refused(self, where: Address, reason: Reason, peer: bytes | None) -> None:
        if not self._closed:
            self._listener.refused(str(where), reason, peer)

    def other_version(self, where: Address, theirs: Versions, key: bytes | None) -> None:
        self.other_versions.see(where.host, theirs, key)
        if key:
            self.links.dialler.hear("beacon", key, where)  # to learn when it goes

    def twin_may_be_at(self, places: Places) -> None:
        for address in self._local(places):
            if address not in self.addresses:
                self.links.dialler.hear("twin", self._key, address)

    def is_room_peer(self, key: bytes) -> bool:
        return key in self.room.known

    def is_room_host(self, host: str) -> bool:
        return any(places and places[0].host == host for places in self.room.known.values())

    def _local(self, places: Places) -> tuple[Address, ...]:
        return tuple(filter(self.adapters.may_dial, (Address(*place) for place in places)))

    def _relocate(self, link: Link, places: Places) -> None:
        link.other_addresses = self._local(places)
        if neighbour := self.neighbours.get(link.key):
            self._list(link, neighbour.advert)
        self.room.moved(link)

    def _list(self, link: Link, advert: bytes) -> None:
        neighbour = Neighbour(link.key, advert, link.addresses, link.version)
        if self.neighbours.get(link.key) != neighbour:
            self.neighbours[link.key] = neighbour
            self.changed()

    def _show_card(self) -> None:
        packed = pack(self._advert)
        for link in self.links.live.values():
            link.channel.write(MESSAGE, packed)
