"""A private LAN with delay spikes, for kernels without netem."""

import heapq
import itertools
import random
import select
import socket
import subprocess
import sys
import time
from typing import Any

from tests.lan import PrivateLan

SPIKE_S = 0.2
CALM_S = (0.3, 1.3)  # between two spikes at one host

_EVERY_PROTOCOL = 3
_SOL_PACKET, _PACKET_VNET_HDR, _PACKET_IGNORE_OUTGOING = 263, 15, 23
_OFFLOAD_BYTES = 10  # before each frame: the checksum that is still owed, and how to split it


class SpikyLan(PrivateLan):
    """A process stands in for the switch, so the faults made at the switch do not apply."""

    def __enter__(self) -> "SpikyLan":
        super().__enter__()
        ports = [f"port{host}" for host in self.hosts]
        self._configure(self._switch, *(f"link set {port} nomaster" for port in ports))
        argv = ["ip", "netns", "exec", self._switch, sys.executable, "-m", __name__, *ports]
        self._relay = subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._relay.stdout and self._relay.stdout.readline(), "the relay did not start"
        return self

    def __exit__(self, *error: Any) -> None:
        if hasattr(self, "_relay"):
            self._relay.communicate()
        super().__exit__(*error)


class _Port:
    def __init__(self, name: str) -> None:
        self.wire = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
        self.wire.setsockopt(_SOL_PACKET, _PACKET_VNET_HDR, 1)
        self.wire.setsockopt(_SOL_PACKET, _PACKET_IGNORE_OUTGOING, 1)
        self.wire.bind((name, _EVERY_PROTOCOL))
        self._spike_ends = time.monotonic()

    def fileno(self) -> int:
        return self.wire.fileno()

    def free_at(self, now: float) -> float:
        while self._spike_ends < now:
            self._spike_ends += random.uniform(*CALM_S) + SPIKE_S
        return self._spike_ends if now > self._spike_ends - SPIKE_S else now


def _relay(ports: list[_Port]) -> None:
    """Switch frames until the input ends, holding those from or to a host during its spikes."""
    held: list[tuple[float, int, _Port, bytes]] = []
    homes: dict[bytes, _Port] = {}
    serials = itertools.count()
    while True:
        wait_s = max(held[0][0] - time.monotonic(), 0) if held else None
        for source in select.select([sys.stdin, *ports], [], [], wait_s)[0]:
            if not isinstance(source, _Port):
                return
            frame, now = source.wire.recv(1 << 17), time.monotonic()
            addresses = frame[_OFFLOAD_BYTES : _OFFLOAD_BYTES + 12]
            homes[addresses[6:]], known = source, homes.get(addresses[:6])
            for port in [known] if known else [port for port in ports if port is not source]:
                due = max(source.free_at(now), port.free_at(now))
                heapq.heappush(held, (due, next(serials), port, frame))
        while held and held[0][0] <= time.monotonic():
            _, _, port, frame = heapq.heappop(held)
            port.wire.send(frame)


if __name__ == "__main__":
    opened = [_Port(name) for name in sys.argv[1:]]
    print(flush=True)
    _relay(opened)
