"""A guest without a browser, who speaks the page's protocol."""

import asyncio
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from aiohttp import ClientSession, WSMsgType

from tests.ui.phone.laptop import FakeHost, serving

ANI, ARAM = "a" * 32, "b" * 32
PATIENCE_S = 60


class Socket:
    def __init__(self, socket):
        self.socket = socket
        self.parts = {}

    async def send(self, intent, **fields):
        await self.socket.send_json({"intent": intent, **fields})

    async def update(self, seen=True):
        update = await self.socket.receive_json(timeout=PATIENCE_S)
        self.parts |= update
        if seen:
            await self.send("Seen")
        return update

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_S):
            while not (self.parts and condition(self.parts)):
                await self.update()
        return self.parts

    async def goodbye(self):
        """The code with which the laptop hangs up."""
        while (frame := await self.socket.receive(PATIENCE_S)).type is WSMsgType.TEXT:
            pass
        return frame.data if frame.type is WSMsgType.CLOSE else self.socket.close_code


class Visitor:
    def __init__(self, http, url):
        parts = urlsplit(url)
        self.http, self.port = http, parts.port
        self.origin, self.key = f"http://{parts.netloc}", parts.query.removeprefix("k=")

    async def get(self, path="/", **headers):
        async with self.http.get(self.origin + path, headers=headers) as response:
            response.body = await response.read()
            return response

    async def try_code(self, code, origin=None):
        headers = {"Origin": origin or self.origin}
        async with self.http.post(f"{self.origin}/code", data=code, headers=headers) as response:
            return response.status, await response.text()

    async def dial(self, **options):
        options = {"origin": self.origin} | options
        return Socket(await self.http.ws_connect(f"{self.origin}/socket", **options))

    async def hello(self, token=ANI, **fields):
        socket = await self.dial()
        usual = {"version": 1, "token": token, "name": "Ani", "key": self.key}
        await socket.send("Hello", **(usual | fields))
        return socket

    async def come_in(self, token=ANI, **fields):
        socket = await self.hello(token, **fields)
        await socket.update()
        return socket


@asynccontextmanager
async def visiting(view=None):
    """A fake node that serves phones, and a visitor who has scanned its QR code."""
    host = FakeHost(view)
    async with ClientSession() as http, serving(host):
        yield host, Visitor(http, host.phones.url)


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(0.005)
