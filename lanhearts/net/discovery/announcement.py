"""What a machine announces about itself, as a beacon and as an mDNS TXT record."""

import os
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from lanhearts.net import limits
from lanhearts.net.address import Address, ipv4
from lanhearts.net.messages import MAGIC

# Magic, is it an answer, version, port, realm, key. Later versions may only append.
_BEACON = struct.Struct("!9s?HH8s32s")


def current_realm() -> bytes:
    return sha256(os.fsencode(os.environ.get("LANHEARTS_REALM", ""))).digest()[:8]


@dataclass(frozen=True)
class Announcement:
    """Unproven: anyone on the network can announce anything."""

    version: int
    realm: bytes
    key: bytes
    port: int
    hosts: tuple[str, ...]

    @property
    def addresses(self) -> list[Address]:
        return [Address(host, self.port) for host in self.hosts]

    def beacon(self, *, answer: bool) -> bytes:
        return _BEACON.pack(MAGIC, answer, self.version, self.port, self.realm, self.key)

    def txt(self) -> dict[str, str]:
        return {
            "v": str(self.version),
            "r": self.realm.hex(),
            "k": self.key.hex(),
            "p": str(self.port),
            "a": ",".join(self.hosts),
        }


def read_beacon(data: bytes, sender: str) -> tuple[Announcement, bool] | None:
    """The announcement, and whether it answers one of ours. It names no host but its sender."""
    if len(data) < _BEACON.size or not data.startswith(MAGIC):
        return None
    _magic, answer, version, port, realm, key = _BEACON.unpack_from(data)
    return Announcement(version, realm, key, port, (sender,)), answer


def read_txt(data: bytes) -> Announcement | None:
    try:
        fields = _txt_fields(data[:1024])
        version, port = int(fields["v"]), int(fields["p"])
        realm, key = bytes.fromhex(fields["r"]), bytes.fromhex(fields["k"])
        hosts = tuple(host for host in fields["a"].split(",")[: limits.ADDRESSES] if ipv4(host))
    except (KeyError, ValueError):
        return None
    if len(key) != 32 or not (0 <= version < 65536 and 0 <= port < 65536):
        return None
    return Announcement(version, realm, key, port, hosts)


def _txt_fields(data: bytes) -> Mapping[str, str]:
    fields = {}
    while data:
        entry, data = data[1 : 1 + data[0]], data[1 + data[0] :]
        name, _equals, value = entry.decode("ascii", "replace").partition("=")
        fields[name] = value
    return fields
