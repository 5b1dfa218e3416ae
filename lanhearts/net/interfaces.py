"""What the system knows of an adapter besides its name, which for a VPN can be anything."""

import ctypes
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_HALF_OF_ALL = 0x80000000  # a VPN outbids the default route with two routes of this mask


class Traits(NamedTuple):
    tunnel: bool = False
    down: bool = False  # it has kept its address, but no cable or Wi-Fi
    gateway: bool = False  # it has a default route


def traits_of(adapters: dict[int, str]) -> dict[int, Traits]:
    """For adapters' names by index. What the system will not say is taken to be ordinary."""
    masks: dict[int, set[int]] = {}
    with suppress(OSError, ValueError):
        for index, mask in _routes():
            masks.setdefault(index, set()).add(mask)
    found = {}
    for index, name in adapters.items():
        tunnel = down = False
        with suppress(OSError, ValueError):
            tunnel, down = _state(index, name)
        routed = masks.get(index, set())
        found[index] = Traits(tunnel or _HALF_OF_ALL in routed, down, 0 in routed)
    return found


if sys.platform == "win32":
    _helper = ctypes.WinDLL("iphlpapi")
    _ROUTE = struct.Struct("<4x4s8xI36x")  # MIB_IPFORWARDROW: mask, adapter
    _ROW = struct.Struct("<1128xI12xI8xI192x")  # MIB_IF_ROW2: type, access type, status
    _TUNNELS = (23, 53, 131)  # PPP, proprietary virtual, tunnel
    _POINT_TO_POINT = 3
    _DOWN = (2, 6, 7)  # down, not present, lower layer down

    def _routes() -> list[tuple[int, int]]:
        size = ctypes.c_ulong(0)
        _helper.GetIpForwardTable(None, ctypes.byref(size), False)
        table = ctypes.create_string_buffer(size.value + 4)
        if error := _helper.GetIpForwardTable(table, ctypes.byref(size), False):
            raise ctypes.WinError(error)
        rows = table.raw[4:][: int.from_bytes(table.raw[:4], "little") * _ROUTE.size]
        return [(index, int.from_bytes(mask)) for mask, index in _ROUTE.iter_unpack(rows)]

    def _state(index: int, _name: str) -> tuple[bool, bool]:
        row = ctypes.create_string_buffer(struct.pack("<8xI", index), _ROW.size)
        if error := _helper.GetIfEntry2(row):
            raise ctypes.WinError(error)
        kind, access, status = _ROW.unpack(row.raw)
        return kind in _TUNNELS or access == _POINT_TO_POINT, status in _DOWN

else:
    import fcntl

    _GET_FLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911  # SIOCGIFFLAGS
    _BROADCAST, _LOOPBACK, _RUNNING = 0x2, 0x8, 0x40

    def _routes() -> list[tuple[int, int]]:
        """Linux only: a Mac's VPNs are told by their flags."""
        rows = map(str.split, Path("/proc/net/route").read_text().splitlines()[1:])
        return [(socket.if_nametoindex(row[0]), socket.ntohl(int(row[7], 16))) for row in rows]

    def _state(_index: int, name: str) -> tuple[bool, bool]:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
            answer = fcntl.ioctl(asker, _GET_FLAGS, struct.pack("16s24x", name.encode()))
        (flags,) = struct.unpack_from("H", answer, 16)
        return not flags & (_BROADCAST | _LOOPBACK), not flags & _RUNNING
