"""What a machine announces about itself, as a beacon and as an mDNS TXT record."""

import os
import struct
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from lanhearts.net import limits
from lanhearts.net.address import Address, ipv4
from lanhearts.net.messages import MAGIC
from lanhearts.net.versions import Versions

# Magic, is it an answer, highest version, port, realm, key, then `Versions.tail`.
# Later versions may only append.
_BEACON = struct.Struct("!9s?HH8s32s")


def current_realm() -> bytes:
    return sha256(os.fsencode(os.environ.get("LANHEARTS_REALM", ""))).digest()[:8]


@dataclass(frozen=True)
class Announcement:
    """Unproven: anyone on the network can announce anything."""

    versions: Versions
    realm: bytes
    key: bytes
    port: int
    hosts: tuple[str, ...]

    @property
    def addresses(self) -> list[Address]:
        return [Address(host, self.port) for host in self.hosts]

    def beacon(self, *, answer: bool) -> bytes:
        head = _BEACON.pack(MAGIC, answer, self.versions.highest, self.port, self.realm, self.key)
        return head + self.versions.tail()

    def txt(self) -> dict[str, str]:
        return {
            "v": str(self.versions.highest),
            "l": str(self.versions.lowest),
            "r": self.realm.hex(),
            "k": self.key.hex(),
            "p": str(self.port),
            "a": ",".join(self.hosts),
        }


def read_beacon(data: bytes, sender: str) -> tuple[Announcement, bool] | None:
    """The announcement, and whether it answers one of ours. It names no host but its sender."""
    if len(data) < _BEACON.size or not data.startswith(MAGIC):
        return None
    _magic, answer, highest, port, realm, key = _BEACON.unpack_from(data)
    versions = Versions.read(highest, data[_BEACON.size :])
    return Announcement(versions, realm, key, port, (sender,)), answer


def read_txt(data: bytes) -> Announcement | None:
    try:
        fields = _txt_fields(data[:1024])
        highest, port = int(fields["v"]), int(fields["p"])
        lowest = int(fields.get("l", highest))
        realm, key = bytes.fromhex(fields["r"]), bytes.fromhex(fields["k"])
        hosts = tuple(host for host in fields["a"].split(",")[: limits.ADDRESSES] if ipv4(host))
    except (KeyError, ValueError):
        return None
    if len(key) != 32 or not (0 <= lowest <= highest < 65536 and 0 <= port < 65536):
        return None
    return Announcement(Versions(lowest, highest), realm, key, port, hosts)


def _txt_fields(data: bytes) -> Mapping[str, str]:
    fields = {}
    while data:
        entry, data = data[1 : 1 + data[0]], data[1 + data[0] :]
        name, _equals, value = entry.decode("ascii", "replace").partition("=")
        fields[name] = value
    return fields
