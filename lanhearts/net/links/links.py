"""Turns connections, dialled or accepted, into exactly one link for each other machine."""

import asyncio
import logging
from collections import Counter
from typing import Literal, Protocol

from msgspec.structs import replace

from lanhearts.net import limits
from lanhearts.net.address import Address
from lanhearts.net.contract import Reason
from lanhearts.net.framing import unpack
from lanhearts.net.identity import Identity
from lanhearts.net.links import handshake
from lanhearts.net.links.acceptor import Acceptor
from lanhearts.net.links.channel import Channel
from lanhearts.net.links.dialler import Dialler, Outcome
from lanhearts.net.links.link import Link
from lanhearts.net.links.twins import Twins, is_later_twin
from lanhearts.net.messages import Places, Verdict, places_of
from lanhearts.net.pacing import patience
from lanhearts.net.versions import Versions

log = logging.getLogger(__name__)

Answer = Literal["keep", "duplicate", "too-crowded", "twin"]


class Events(Protocol):
    def linked(self, link: Link) -> None: ...
    def unlinked(self, link: Link, *, replaced: bool) -> None: ...
    def received(self, link: Link, kind: int, body: bytes) -> None: ...
    def refused(self, where: Address, reason: Reason, peer: bytes | None) -> None: ...
    def other_version(self, where: Address, theirs: Versions, key: bytes | None) -> None: ...
    def twin_may_be_at(self, places: Places) -> None: ...
    def changed(self) -> None: ...
    def is_room_peer(self, key: bytes) -> bool: ...
    def is_room_host(self, host: str) -> bool: ...


class Links:
    def __init__(self, identity: Identity, interface: str | None, events: Events) -> None:
        self.live: dict[bytes, Link] = {}
        self.acceptor = Acceptor(identity, self._answer, events.is_room_host)
        self.dialler = Dialler(self._dial, self.lacks)
        self.twins = Twins(events.changed)
        self._identity = identity
        self._interface = interface
        self._events = events

    def lacks(self, key: bytes) -> bool:
        link = self.live.get(key)
        return key != self._identity.key and (link is None or link.doubted)

    def tick(self) -> None:
        for link in self.live.values():
            link.tick()
            if link.doubted:
                self.dialler.miss(link.key, link.address)
        self.twins.tick()
        channels = [link.channel for link in self.live.values()]
        while sum(channel.unsent_bytes for channel in channels) > limits.UNSENT_BYTES_IN_ALL:
            max(channels, key=lambda channel: channel.unsent_bytes).abort()
        self.dialler.wake()

    async def close(self) -> None:
        channels = [link.channel for link in self.live.values()]
        self.live.clear()
        for channel in channels:
            channel.finish()
        try:
            await asyncio.gather(self.acceptor.close(), self.dialler.close())
            async with asyncio.timeout(limits.FLUSH_S):
                for channel in channels:
                    await channel.closed.wait()
        except TimeoutError:
            log.debug("a peer did not close its end in time")
        finally:
            for channel in [*channels, *(link.channel for link in self.live.values())]:
                channel.abort()
            self.live.clear()

    async def _dial(self, address: Address) -> Outcome:
        channel = Channel(self._identity.dialling, dialled=True)
        key, answer = None, None
        try:
            async with patience(limits.HANDSHAKE_S):
                key = await handshake.connect(channel, address, self._interface, limits.CONNECT_S)
                found_before = self.dialler.found.get(address)
                if not self.dialler.answered(address, key):
                    return "absent"
                if self.dialler.found.get(address) != found_before:
                    self._events.changed()
                if key != self._identity.key and not self.lacks(key):
                    return "reached"
                link = await handshake.introduce_ourselves(
                    channel, self._identity, self.acceptor.port, self.twins.our_run, address.port
                )
                answer = await self._agree(link)
        except handshake.OtherVersion as other:
            self._events.other_version(Address(channel.host, address.port), other.theirs, key)
            self._events.refused(address, "other-version", key)
            return "refused"
        except handshake.FAILURES as error:
            log.debug("no link to %s: %s", str(address), repr(error))
            return "absent" if isinstance(error, ConnectionRefusedError) else "failed"
        finally:
            if answer != "keep":
                channel.abort()
        if answer == "too-crowded":
            self._events.refused(address, "too-crowded", key)
        return "reached" if answer in ("keep", "duplicate") else "refused"

    async def _answer(self, channel: Channel) -> bool:
        try:
            link = await handshake.identify_caller(
                channel, self._identity, self.acceptor.port, self.twins.our_run
            )
        except handshake.OtherVersion as other:
            caller = Address(channel.host, other.port)
            self._events.other_version(caller, other.theirs, None)
            self._events.refused(caller, "other-version", None)
            return False
        return await self._agree(link) == "keep"

    async def _agree(self, link: Link) -> Answer:
        """The lower key has the last word, so both ends keep the same connection."""
        if link.key == self._identity.key:
            if await self.twins.settle(link):
                self._events.twin_may_be_at(places_of(link.addresses))
            return "twin"
        ours = Verdict("keep" if self._has_room_for(link) else "too-crowded")
        if (old := self.live.get(link.key)) and await is_later_twin(link, old):
            log.info("%s has the key of %s, which came first", str(link.address), str(old.address))
            ours = Verdict("twin", twin_places=places_of(old.addresses))
        we_decide = self._identity.key < link.key
        if not we_decide:
            link.channel.say(replace(ours, content=not self.lacks(link.key)))
        theirs = unpack(await link.channel.receive(), Verdict)
        if we_decide:
            if ours.answer == theirs.answer == "keep":
                ours = Verdict(self._judge(link, theirs.content))
            link.channel.say(ours)
        self._events.twin_may_be_at(theirs.twin_places)
        answer = theirs.answer if ours.answer == "keep" else ours.answer
        if answer == "keep":
            if not self._has_room_for(link):
                return "too-crowded"
            self._adopt(link)
        return answer

    def _judge(self, link: Link, they_are_content: bool) -> Answer:
        old = self.live.get(link.key)
        if old and old.run == link.run:
            unchallenged = they_are_content and not old.doubted
            if unchallenged or old.age_ticks < limits.SETTLE_TICKS:
                return "duplicate"
        return "keep" if self._has_room_for(link) else "too-crowded"

    def _has_room_for(self, link: Link) -> bool:
        if link.key in self.live:
            return True
        if self._events.is_room_peer(link.key):
            return len(self.live) < limits.LINKS + limits.ROOM_PEERS
        alike = sum(other.address.host == link.address.host for other in self.live.values())
        if alike >= limits.LINKS_PER_HOST:
            return False
        return len(self.live) < limits.LINKS or self._spare_for(link) is not None

    def _spare_for(self, link: Link) -> Link | None:
        """A link outside the room, from a host that has more than its share."""
        counts = Counter(other.address.host for other in self.live.values())
        spare = [
            other
            for other in self.live.values()
            if counts[other.address.host] > counts[link.address.host] + 1
            and not self._events.is_room_peer(other.key)
        ]
        return max(spare, key=lambda other: counts[other.address.host], default=None)

    def _adopt(self, link: Link) -> None:
        if old := self.live.get(link.key):
            self._drop(old, replaced=True)
        elif len(self.live) >= limits.LINKS and (spare := self._spare_for(link)):
            self._drop(spare)
        log.info("linked to %s in wire version %d", str(link.address), link.version)
        self.live[link.key] = link
        link.channel.deliver_to(
            lambda kind, body: self._events.received(link, kind, body), lambda: self._drop(link)
        )
        self._events.linked(link)

    def _drop(self, link: Link, *, replaced: bool = False) -> None:
        if self.live.get(link.key) is link:
            log.info("the link to %s %s", str(link.address), "is replaced" if replaced else "ended")
            del self.live[link.key]
            link.channel.abort()
            self._events.unlinked(link, replaced=replaced)
