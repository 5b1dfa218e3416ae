"""One TLS connection that carries frames: a length in four bytes, a kind in one, and a body."""

import asyncio
import logging
import socket
import ssl
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from lanhearts.net import clock, limits
from lanhearts.net.framing import BadFrame, pack
from lanhearts.rate_limit import Bucket

log = logging.getLogger(__name__)

HEADER = struct.Struct("!IB")
MESSAGE, ROOM_FRAME = 0, 1


class Channel(asyncio.Protocol):
    """Is read with `receive` during the handshake, and pushes frames after `deliver_to`.

    It drives TLS itself: asyncio's own layer holds 256 kB for every connection, however idle or
    hostile, and hides how much has come in before the handshake ends.
    """

    def __init__(self, context: ssl.SSLContext, *, dialled: bool) -> None:
        self.host = self.own_host = ""
        self.trusted = False  # has been let into a room, so may send and be sent long frames
        self.sent_junk = False
        self.silent_ticks = self.idle_ticks = 0
        self.heard_at = 0.0
        self.closed = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=not dialled)
        self._transport: asyncio.Transport | None = None
        self._open = True
        self._secure = False
        self._plain = bytearray()
        self._early_bytes = 0
        self._progress = asyncio.Event()
        self._budget = Bucket(limits.FRAMES)
        self._resting = False
        self._on_frame: Callable[[int, bytes], None] | None = None
        self._on_close: Callable[[], None] | None = None

    @property
    def certificate(self) -> bytes:
        return self._tls.getpeercert(binary_form=True) or b""

    @property
    def unsent_bytes(self) -> int:
        return self._transport.get_write_buffer_size() if self._transport and self._open else 0

    async def secured(self) -> None:
        while not self._secure:
            await self._more()

    async def receive(self) -> bytes:
        while (frame := self._next_frame()) is None:
            await self._more()
        return frame[1]

    def deliver_to(
        self, on_frame: Callable[[int, bytes], None], on_close: Callable[[], None]
    ) -> None:
        self._on_frame, self._on_close = on_frame, on_close
        self._loop.call_soon(on_close if self.closed.is_set() else self._deliver)

    def say(self, message: object) -> None:
        self.write(MESSAGE, pack(message))

    def write(self, kind: int, body: bytes) -> None:
        if not self._open:
            return
        self.idle_ticks = 0
        try:
            self._tls.write(HEADER.pack(len(body), kind) + body)
        except ssl.SSLError:
            self.abort()
            return
        self._flush()
        bound = limits.UNSENT_BYTES_ROOM_PEER if self.trusted else limits.UNSENT_BYTES_STRANGER
        if self.unsent_bytes > bound:
            log.info("%s does not read what it is sent", self.host)
            self.abort()

    def finish(self) -> None:
        """Send what is waiting, then let the peer close: closing on unread input would reset."""
        if self._open and self._transport:
            self._open = False
            self._transport.resume_reading()
            with suppress(OSError):
                self._transport.write_eof()

    def abort(self) -> None:
        self._open = False
        self._progress.set()
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.host = (transport.get_extra_info("peername") or [""])[0]
        self.own_host = (transport.get_extra_info("sockname") or [""])[0]
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self._open:
            self.data_received(b"")
        else:
            self.abort()

    def data_received(self, data: bytes) -> None:
        if not self._open:
            return
        self.silent_ticks = 0
        self.heard_at = clock.now_s()
        try:
            self._decrypt(data)
        except ssl.SSLError as error:
            self._refuse(error)
            return
        if self._on_frame:
            if not self._resting:
                self._deliver()
            return
        self._progress.set()
        self._early_bytes += len(data)
        if self._early_bytes > limits.HANDSHAKE_BYTES and self._transport:
            # An honest peer's first messages can follow its verdict at once. They wait for
            # `deliver_to`; anything else runs into the handshake's time limit.
            self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._open = False
        self._transport = None
        self.closed.set()
        self._progress.set()
        on_close, self._on_close, self._on_frame = self._on_close, None, None
        if on_close:
            on_close()

    async def _more(self) -> None:
        if not self._open:
            raise ConnectionResetError("the connection closed")
        self._progress.clear()
        await self._progress.wait()

    def _decrypt(self, data: bytes) -> None:
        self._incoming.write(data)
        try:
            if not self._secure:
                self._tls.do_handshake()
                self._secure = True
            while self._incoming.pending or self._tls.pending():
                if not (plain := self._tls.read(16_384)):
                    raise ssl.SSLZeroReturnError
                self._plain += plain
        except ssl.SSLWantReadError:
            pass
        self._flush()

    def _flush(self) -> None:
        if self._outgoing.pending and self._transport and not self._transport.is_closing():
            self._transport.write(self._outgoing.read())

    def _next_frame(self) -> tuple[int, bytes] | None:
        if len(self._plain) < HEADER.size:
            return None
        length, kind = HEADER.unpack_from(self._plain)
        if kind != MESSAGE and not (kind == ROOM_FRAME and self.trusted):
            raise BadFrame("a kind of frame that is not allowed here")
        if length > (limits.MESSAGE_BYTES if kind == MESSAGE else limits.FRAME_BYTES):
            raise BadFrame(f"a frame of {length} bytes")
        end = HEADER.size + length
        if len(self._plain) < end:
            return None
        body = bytes(self._plain[HEADER.size : end])
        del self._plain[:end]
        return kind, body

    def _deliver(self) -> None:
        """Hand over a turn's worth of frames, and read no more until the rest have had theirs."""
        self._resting = False
        for _turn in range(limits.FRAMES_PER_TURN):
            if not (self._open and self._transport and self._on_frame):
                return
            try:
                if (frame := self._next_frame()) is None:
                    self._transport.resume_reading()
                    return
                self.silent_ticks = 0
                self._on_frame(*frame)
            except BadFrame as error:
                self._refuse(error)
                return
            except Exception:
                self.abort()
                raise
            cost = 1 + len(frame[1]) / limits.FRAME_UNIT_BYTES
            if not self._budget.take(time.monotonic(), cost):
                self._rest(max(cost, limits.FRAMES_PER_TURN) / limits.FRAMES.per_s)
                return
        self._rest(0)

    def _rest(self, delay_s: float) -> None:
        if self._open and self._transport:
            self._resting = True
            self._transport.pause_reading()
            self._loop.call_later(delay_s, self._deliver)

    def _refuse(self, error: Exception) -> None:
        log.debug("closing the connection with %s: %s", self.host, error)
        self.sent_junk = True
        self.abort()
