"""A phone's page as the first release served it, without the browser."""

import asyncio
import threading
from urllib.parse import urlsplit

from aiohttp import ClientSession


class Phone:
    """Sits down if it has no seat, and plays its first legal cards."""

    def __init__(self, url, name, token):
        self.table = None
        self.seats = set()  # those that it was asked to move for
        visit = self._visit(urlsplit(url), name, token)
        threading.Thread(target=asyncio.run, args=[visit], daemon=True).start()

    async def _visit(self, url, name, token):
        origin, key = f"http://{url.netloc}", url.query.removeprefix("k=")
        hello = {"intent": "Hello", "version": 1, "token": token, "name": name, "key": key}
        async with (
            ClientSession() as http,
            http.ws_connect(f"{origin}/socket", origin=origin) as socket,
        ):
            await socket.send_json(hello)
            last = None
            async for frame in socket:
                self.table = frame.json().get("table", self.table)
                await socket.send_json({"intent": "Seen"})
                if (intent := self.table and self._next(self.table)) and intent != last:
                    await asyncio.sleep(0.06)  # the laptop hangs up on a page that is too fast
                    await socket.send_json(last := intent)

    def _next(self, table):
        if table["phase"] == "waiting" and table["you"] is None:
            return {"intent": "Sit"}
        if not table["must_move"]:
            return None
        deal = table["deal"]
        self.seats.add(table["you"])
        if deal["passing"]:
            return {"intent": "PassCards", "cards": deal["legal"][:3]}
        return {"intent": "PlayCard", "card": deal["legal"][0]}
