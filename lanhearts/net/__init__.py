"""Finds the other machines on the LAN and keeps one encrypted link to each. Knows no game."""

from typing import TYPE_CHECKING

from lanhearts.net.address import Address
from lanhearts.net.contract import LanError, Listener, Neighbour, Problem, Reason
from lanhearts.net.framing import BadFrame, pack, unpack
from lanhearts.net.versions import WIRE_VERSION

if TYPE_CHECKING:
    from lanhearts.net.lan import Lan
else:

    def __getattr__(name: str) -> object:
        # Those who only pack and unpack do not pay for asyncio, TLS and X.509.
        if name != "Lan":
            raise AttributeError(name)
        from lanhearts.net.lan import Lan

        return Lan


__all__ = [
    "WIRE_VERSION",
    "Address",
    "BadFrame",
    "Lan",
    "LanError",
    "Listener",
    "Neighbour",
    "Problem",
    "Reason",
    "pack",
    "unpack",
]
