"""Discovery by UDP broadcast, for networks that drop multicast."""

import asyncio
import errno
import itertools
import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from lanhearts.net import limits
from lanhearts.net.adapters import Adapter, Adapters
from lanhearts.net.address import Address
from lanhearts.net.discovery.announcement import Announcement, read_beacon
from lanhearts.net.pacing import Tasks
from lanhearts.rate_limit import Bucket

log = logging.getLogger(__name__)


def _bound(host: str, port: int) -> socket.socket:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        if port:
            # Every instance on this machine listens on the one port and gets every broadcast.
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if sys.platform != "win32" and sys.platform != "linux":
                udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        udp.bind((host, port))
        udp.setblocking(False)
    except OSError:
        udp.close()
        raise
    return udp


def _broadcast_host(adapter: Adapter) -> str:
    return str(adapter.ip.network.broadcast_address)


class Beacon:
    """`heard` returns whether the sender is new to us, and so worth an answer."""

    def __init__(
        self,
        us: Announcement,
        adapters: Adapters,
        heard: Callable[[Announcement], bool],
        changed: Callable[[], None],
    ) -> None:
        self.listen_error: OSError | None = None
        self.send_errors: dict[Adapter, OSError] = {}
        self._us = us
        self._adapters = adapters
        self._heard = heard
        self._changed = changed
        self._ear: socket.socket | None = None
        self._mouths: dict[Adapter, socket.socket] = {}
        self._hearing = Bucket(limits.BEACONS_HEARD)
        self._answers = Bucket(limits.BEACON_ANSWERS)
        self._tasks = Tasks()

    @property
    def denied(self) -> bool:
        """Whether macOS keeps us off the local network, which shows only as "no route to host"."""
        error = self.send_errors.get(self._adapters.in_use[0]) if self.send_errors else None
        return sys.platform == "darwin" and error is not None and error.errno == errno.EHOSTUNREACH

    def start(self) -> None:
        try:
            self._ear = _bound(self._listening_host(), limits.BEACON_PORT)
            self._tasks.start(self._listen(self._ear))
        except OSError as error:
            self.listen_error = error
        for adapter in self._adapters.in_use:
            if adapter.ip.network.prefixlen <= 30:
                with suppress(OSError):
                    self._mouths[adapter] = _bound(adapter.host, 0)
                    self._tasks.start(self._listen(self._mouths[adapter]))
        self._tasks.start(self._announce())

    async def close(self) -> None:
        await self._tasks.stop()
        for udp in (self._ear, *self._mouths.values()):
            if udp:
                udp.close()

    def _listening_host(self) -> str:
        if self._adapters.chosen is None:
            return "0.0.0.0"
        # Windows hands broadcasts to a socket bound to the adapter; the others, to one bound to
        # the broadcast address.
        adapter = self._adapters.in_use[0]
        return adapter.host if sys.platform == "win32" else _broadcast_host(adapter)

    async def _announce(self) -> None:
        beacon = self._us.beacon(answer=False)
        for gap_s in itertools.chain((0.2, 0.4, 0.8), itertools.repeat(limits.BEACON_GAP_S)):
            failing = {*self.send_errors}
            for adapter, mouth in self._mouths.items():
                try:
                    mouth.sendto(beacon, (_broadcast_host(adapter), limits.BEACON_PORT))
                    self.send_errors.pop(adapter, None)
                except OSError as error:
                    self.send_errors[adapter] = error
            if failing != {*self.send_errors}:
                errors = {adapter.host: str(error) for adapter, error in self.send_errors.items()}
                log.info("beacons that cannot be sent: %s", str(errors or "none"))
                self._changed()
            await asyncio.sleep(gap_s)

    async def _listen(self, udp: socket.socket) -> None:
        # Windows reports an ICMP error for something that we sent as a failed read.
        loop = asyncio.get_running_loop()
        while True:
            try:
                data, sender = await loop.sock_recvfrom(udp, 512)
            except OSError:
                await asyncio.sleep(0.02)
                continue
            if read := read_beacon(data, sender[0]):
                announcement, is_answer = read
                if self._heard(announcement) and not is_answer:
                    self._answer(Address(*sender))
            await asyncio.sleep(0 if self._hearing.take(time.monotonic()) else 0.05)

    def _answer(self, sender: Address) -> None:
        """Firewalls that drop broadcasts often let the answer to one through."""
        for adapter, mouth in self._mouths.items():
            if adapter.shares_subnet_with(sender.host) and self._adapters.may_dial(sender):
                if self._answers.take(time.monotonic()):
                    with suppress(OSError):
                        mouth.sendto(self._us.beacon(answer=True), (sender.host, sender.port))
                return
