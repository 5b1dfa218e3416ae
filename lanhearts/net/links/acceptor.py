"""Listens for connections, and keeps floods and slow handshakes from using the machine up."""

import asyncio
import logging
import socket
import ssl
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable

from lanhearts.net import limits
from lanhearts.net.identity import Identity
from lanhearts.net.links.channel import Channel
from lanhearts.net.links.handshake import FAILURES
from lanhearts.net.pacing import Tasks, patience
from lanhearts.rate_limit import Bucket, Buckets

log = logging.getLogger(__name__)


def listen_on(host: str, port: int) -> socket.socket:
    listening = socket.socket(socket.AF_INET, socket.SOCK_STREAM)
    try:
        if sys.platform == "win32":
            # There SO_REUSEADDR would let two programs share the port.
            listening.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listening.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listening.bind((host, port))
        listening.listen(128)
        listening.setblocking(False)
    except OSError:
        listening.close()
        raise
    return listening


def _listen_on_first_free_port(host: str) -> socket.socket:
    for port in range(limits.PORT, limits.PORT + limits.PORT_COUNT):
        try:
            return listen_on(host, port)
        except OSError:
            continue
    return listen_on(host, 0)


class Acceptor:
    """`answer` runs the handshake and says whether it kept the channel."""

    def __init__(
        self,
        identity: Identity,
        answer: Callable[[Channel], Awaitable[bool]],
        is_familiar: Callable[[str], bool],
    ) -> None:
        self.port = 0
        self._identity = identity
        self._answer = answer
        self._is_familiar = is_familiar
        self._socket: socket.socket | None = None
        self._waiting: dict[Channel, str] = {}
        self._accepts = Bucket(limits.ACCEPTS)
        self._accepts_by_host = Buckets[str](limits.ACCEPTS_PER_HOST)
        self._tasks = Tasks()

    def open(self, host: str | None) -> None:
        context = self._identity.listening()
        self._socket = _listen_on_first_free_port(host or "0.0.0.0")
        self.port = self._socket.getsockname()[1]
        self._tasks.start(self._accept(self._socket, context))

    async def close(self) -> None:
        await self._tasks.stop()
        if self._socket:
            self._socket.close()

    async def _accept(self, listening: socket.socket, context: ssl.SSLContext) -> None:
        # Not `create_server`, so that a caller can be turned away before it costs a transport.
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, (host, _port) = await loop.sock_accept(listening)
            except OSError as error:
                log.debug("accept failed: %s", error)
                await asyncio.sleep(0.05)
                continue
            if self._accepts_by_host[host].take(time.monotonic()) and (
                self._is_familiar(host) or self._accepts.take(time.monotonic())
            ):
                channel = Channel(context, dialled=False)
                self._make_room_for(host)
                self._waiting[channel] = host
                self._tasks.start(self._receive(connection, channel))
            else:
                connection.close()
            await asyncio.sleep(0)

    def _make_room_for(self, host: str) -> None:
        """Drop the oldest handshake of the greediest host, so that holding places gains nothing."""
        counts = Counter(self._waiting.values())
        if counts[host] < limits.HANDSHAKES_PER_HOST:
            if len(self._waiting) < limits.HANDSHAKES:
                return
            host = counts.most_common(1)[0][0]
        oldest = next(channel for channel, caller in self._waiting.items() if caller == host)
        del self._waiting[oldest]
        oldest.abort()

    async def _receive(self, connection: socket.socket, channel: Channel) -> None:
        kept = False
        try:
            async with patience(limits.HANDSHAKE_S):
                loop = asyncio.get_running_loop()
                await loop.connect_accepted_socket(lambda: channel, connection)
                kept = await self._answer(channel)
                if not kept:
                    channel.finish()
                    await channel.closed.wait()
        except FAILURES as error:
            log.debug("no link from %s: %s", channel.host, repr(error))
        finally:
            self._waiting.pop(channel, None)
            if not kept:
                channel.abort()
