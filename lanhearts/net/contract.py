"""What a `Lan` tells its user."""

from dataclasses import dataclass
from typing import Literal, Protocol

from lanhearts.net.address import Address
from lanhearts.net.versions import WIRE_VERSION

Reason = Literal["wrong-password", "too-many-tries", "other-version", "too-crowded"]
TwinRole = Literal["yield", "keep"]
Problem = tuple[Literal["no-network", "no-discovery", "cannot-listen"], str]


class LanError(Exception):
    """The network cannot be used as asked. The message says why, and what to do."""


@dataclass(frozen=True)
class Neighbour:
    key: bytes
    advert: bytes
    addresses: tuple[Address, ...]  # where it listens, the one that works first
    version: int = WIRE_VERSION  # the highest wire version that we both speak


class Listener(Protocol):
    """Called on the event loop, never from inside a method of `Lan`."""

    def neighbours_changed(self) -> None:
        """A link came or went, or an advert or any property of the `Lan` changed."""

    def note(self, peer: bytes, data: bytes) -> None:
        """A neighbour told us something."""

    def peer_joined(self, peer: bytes) -> None:
        """We are in one room and have admitted each other. Comes again after every new link."""

    def peer_left(self, peer: bytes) -> None:
        """The link closed or was replaced, or the peer left. Our own leaving is not reported."""

    def frame(self, peer: bytes, data: bytes) -> None:
        """A room peer sent this. Raising `BadFrame` closes the link."""

    def refused(self, where: str, reason: Reason, peer: bytes | None) -> None:
        """No link or no admission. Differing passwords are reported on both sides."""
