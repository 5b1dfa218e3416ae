"""What we know about the machine at the other end of a link."""

import logging
from dataclasses import dataclass, field

from lanhearts.net import limits
from lanhearts.net.address import Address
from lanhearts.net.links.channel import Channel
from lanhearts.net.messages import Beat
from lanhearts.net.versions import WIRE_VERSION
from lanhearts.rate_limit import Bucket

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Link:
    key: bytes
    channel: Channel
    address: Address  # the host that works, with the port it listens on (0 if it does not)
    version: int = WIRE_VERSION
    run: bytes = b""  # differs each time its program starts
    started_at: float = 0.0  # when that was, on our clock
    other_addresses: tuple[Address, ...] = ()
    doubted: bool = False  # a ping is unanswered
    age_ticks: int = 0
    messages: Bucket = field(default_factory=lambda: Bucket(limits.MESSAGES))
    notes_sent: Bucket = field(default_factory=lambda: Bucket(limits.NOTES_SENT))
    notes_received: Bucket = field(default_factory=lambda: Bucket(limits.NOTES_RECEIVED))

    @property
    def addresses(self) -> tuple[Address, ...]:
        known = dict.fromkeys((self.address, *self.other_addresses))
        return tuple(address for address in known if address.port)[: limits.ADDRESSES]

    def doubt(self) -> bool:
        """Ask for a sign of life, unless we are waiting for one already."""
        if self.doubted:
            return False
        self.doubted = True
        self.channel.say(Beat("ping"))
        return True

    def beat(self, beat: Beat) -> None:
        if beat.kind == "ping":
            self.channel.say(Beat("pong"))
        elif beat.kind == "pong":
            self.doubted = False

    def tick(self) -> None:
        self.age_ticks += 1
        channel = self.channel
        channel.silent_ticks += 1
        channel.idle_ticks += 1
        if channel.silent_ticks > limits.DEAD_TICKS:
            log.info("%s has been silent for too long", str(self.address))
            channel.abort()
        elif channel.silent_ticks >= limits.DOUBT_TICKS:
            self.doubt()
        if channel.idle_ticks >= limits.KEEPALIVE_TICKS:
            channel.say(Beat("idle"))
