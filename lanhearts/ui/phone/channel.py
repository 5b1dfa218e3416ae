"""What carries a page's messages: a WebSocket here, or plain requests in `polling`."""

import time
from typing import Protocol

from aiohttp import WSMsgType, web

from lanhearts.rate_limit import Bucket
from lanhearts.ui.phone import limits
from lanhearts.ui.phone.wire import Goodbye, HangUp


class Channel(Protocol):
    async def receive(self, allowance: Bucket) -> str:
        """The next message. Raises ConnectionError once the page has gone."""

    async def send(self, update: bytes) -> None: ...

    async def close(self, hang_up: HangUp) -> None:
        """Returns once the page has been told why."""


def spend(allowance: Bucket) -> None:
    if not allowance.take(time.monotonic()):
        raise HangUp(Goodbye.TOO_FAST, "too many messages")


class SocketChannel:
    def __init__(self) -> None:
        # No compression: it would cost memory for each page, and its sizes could leak cards.
        self.socket = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES,
            compress=False,
            autoping=False,
            timeout=limits.CLOSING_S,
        )

    async def receive(self, allowance: Bucket) -> str:
        while (frame := await self.socket.receive()).type in (WSMsgType.PING, WSMsgType.PONG):
            spend(allowance)
            if frame.type is WSMsgType.PING:
                await self.socket.pong(frame.data)
        if frame.type is WSMsgType.TEXT:
            return str(frame.data)
        if frame.type is WSMsgType.BINARY:
            raise HangUp(Goodbye.MALFORMED, "messages are JSON text")
        raise ConnectionResetError

    async def send(self, update: bytes) -> None:
        await self.socket.send_frame(update, WSMsgType.TEXT)

    async def close(self, hang_up: HangUp) -> None:
        reason = str(hang_up).encode("ascii", "replace")[:120]
        await self.socket.close(code=hang_up.goodbye, message=reason)
