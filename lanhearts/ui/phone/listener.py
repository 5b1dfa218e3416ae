"""Accepts a bounded number of TCP connections, and drops those that fall silent."""

import asyncio
from collections.abc import Callable
from typing import cast

from lanhearts.ui.phone import limits

# Easy to type, and below the range that systems hand out or reserve.
PORTS = (8052, 8053, 8054, 8055, 18052)


class HttpListener:
    """aiohttp counts nothing before a whole request has come, so this stands in front of it."""

    def __init__(self, serve: Callable[[], asyncio.Protocol]) -> None:
        self.serve = serve
        self.open: dict[asyncio.Transport, str] = {}
        self._server: asyncio.Server | None = None

    async def listen(self, address: str, preferred: int) -> int:
        """Returns the port: the preferred one if it is free, else a usual one, else any."""
        for port in filter(None, (preferred, *PORTS)):
            try:
                return await self._bind(address, port)
            except OSError:
                continue
        return await self._bind(address, 0)

    async def _bind(self, address: str, port: int) -> int:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _Connection(self), address, port)
        return int(self._server.sockets[0].getsockname()[1])

    def has_room(self, address: str) -> bool:
        theirs = sum(other == address for other in self.open.values())
        return len(self.open) < limits.CONNECTIONS and theirs < limits.CONNECTIONS_PER_ADDRESS

    def stop_accepting(self) -> None:
        if self._server:
            self._server.close()

    def drop_all(self) -> None:
        for transport in list(self.open):
            transport.abort()


def expect_silence(transport: asyncio.BaseTransport | None) -> None:
    """A download says nothing for minutes. It is now idle only while its reader is stuck."""
    if transport and isinstance(connection := transport.get_protocol(), _Connection):
        connection.downloading = True


class _Connection(asyncio.Protocol):
    def __init__(self, listener: HttpListener) -> None:
        self._listener = listener
        self._loop = asyncio.get_running_loop()
        self._inner = asyncio.Protocol()
        self._timer: asyncio.TimerHandle | None = None
        self._heard_at = self._loop.time()
        self.downloading = self._stuck = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")
        if not peer or not self._listener.has_room(peer[0]):
            self._transport.abort()
            return
        self._listener.open[self._transport] = peer[0]
        self._inner = self._listener.serve()
        self._inner.connection_made(transport)
        self._drop_if_idle()

    def _drop_if_idle(self) -> None:
        if self.downloading and not self._stuck:
            self._heard_at = self._loop.time()
        deadline = self._heard_at + limits.IDLE_CONNECTION_S
        if self._loop.time() >= deadline:
            self._transport.abort()
        else:
            self._timer = self._loop.call_at(deadline, self._drop_if_idle)

    def data_received(self, data: bytes) -> None:
        self._heard_at = self._loop.time()
        self.downloading = False
        self._inner.data_received(data)

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._stuck = True
        if self.downloading:
            self._heard_at = self._loop.time()
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._stuck = False
        self._inner.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._listener.open.pop(self._transport, None)
        if self._timer:
            self._timer.cancel()
        self._inner.connection_lost(exc)
