"""The page's protocol over plain requests, for a browser that cannot open a WebSocket."""

import asyncio
import secrets

import msgspec
from aiohttp import web

from lanhearts.rate_limit import Bucket
from lanhearts.ui.phone.guests import Guests
from lanhearts.ui.phone.wire import Goodbye, HangUp

_SEEN = b'{"intent": "Seen"}'


class PollChannel:
    """Asking for more counts as having read the last answer, so the same pacing applies."""

    def __init__(self) -> None:
        self.name = secrets.token_urlsafe(16)
        self.inbox: asyncio.Queue[bytes | None] = asyncio.Queue()  # None: the page has gone
        self._updates: list[msgspec.Raw] = []
        self._handed_over = 0
        self._goodbye: Goodbye | None = None
        self._asking = False
        self._news, self._told = asyncio.Event(), asyncio.Event()

    async def receive(self, allowance: Bucket) -> str:
        if (body := await self.inbox.get()) is None:
            raise ConnectionResetError
        try:
            return body.decode()
        except UnicodeDecodeError:
            raise HangUp(Goodbye.MALFORMED, "messages are JSON text") from None

    async def send(self, update: bytes) -> None:
        self._updates.append(msgspec.Raw(update))
        self._news.set()

    async def close(self, hang_up: HangUp) -> None:
        self.end(hang_up.goodbye)
        await self._told.wait()

    def end(self, goodbye: Goodbye) -> None:
        self._goodbye = self._goodbye or goodbye
        self._news.set()

    async def answer(self, request: web.Request) -> web.Response:
        if self._asking:
            raise web.HTTPConflict(text="Wait for the last answer first.")
        for _ in range(self._handed_over):
            self.inbox.put_nowait(_SEEN)
        self._asking, self._handed_over = True, 0
        try:
            await self._news.wait()
        finally:
            self._asking = False
        self._news.clear()
        updates, self._updates, goodbye = self._updates, [], self._goodbye
        self._handed_over = len(updates)
        body = msgspec.json.encode({"channel": self.name, "updates": updates, "goodbye": goodbye})
        response = web.Response(body=body, content_type="application/json")
        if goodbye:  # Written now, since a laptop that is stopping cuts the connection next.
            await response.prepare(request)
            await response.write_eof()
            self._told.set()
        return response


class Polling:
    def __init__(self, guests: Guests) -> None:
        self._guests = guests
        self._open: dict[str, tuple[PollChannel, asyncio.Task[None]]] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/poll", self._hello),
            web.post("/poll/{name}/next", self._next),
            web.post("/poll/{name}/say", self._say),
            web.post("/poll/{name}/end", self._end),
        ]

    async def _hello(self, request: web.Request) -> web.Response:
        channel = PollChannel()
        channel.inbox.put_nowait(await request.read())
        self._open[channel.name] = channel, asyncio.create_task(self._attend(channel))
        return await channel.answer(request)

    async def _attend(self, channel: PollChannel) -> None:
        try:
            await self._guests.attend(channel)
        finally:
            del self._open[channel.name]
            channel.end(Goodbye.SILENT)

    def _channel(self, request: web.Request) -> PollChannel:
        if found := self._open.get(request.match_info["name"]):
            return found[0]
        raise web.HTTPGone(text="Say Hello again.")

    async def _next(self, request: web.Request) -> web.Response:
        return await self._channel(request).answer(request)

    async def _say(self, request: web.Request) -> web.Response:
        self._channel(request).inbox.put_nowait(await request.read())
        return web.Response(status=204)

    async def _end(self, request: web.Request) -> web.Response:
        self._channel(request).inbox.put_nowait(None)
        return web.Response(status=204)
