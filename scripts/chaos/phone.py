"""A phone without the browser: it sits down, plays its first legal cards, and reconnects.

    python -m scripts.chaos.phone URL NAME

It prints `moved` and `over` lines in the manner of `--ui json`.
"""

import asyncio
import json
import sys
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from aiohttp import ClientError, ClientSession, ClientTimeout

TAP_S = 0.1  # the laptop hangs up on a page that is too fast


def _say(**event: object) -> None:
    print(json.dumps(event), flush=True)


def _next(table: dict[str, Any]) -> dict[str, Any] | None:
    if table["phase"] == "waiting" and table["you"] is None:
        return {"intent": "Sit"}
    if not table["must_move"]:
        return None
    deal, turn = table["deal"], {"turn_id": table["turn_id"]}
    if deal["passing"]:
        return {"intent": "PassCards", "cards": deal["legal"][:3], **turn}
    return {"intent": "PlayCard", "card": deal["legal"][0], **turn}


async def _play(http: ClientSession, url: str, name: str) -> bool:
    """Whether the match ended before the socket did."""
    address = urlsplit(url)
    origin, key = f"http://{address.netloc}", address.query.removeprefix("k=")
    hello = {
        "intent": "Hello",
        "version": 1,
        "token": name.encode().hex().ljust(32, "0"),
        "name": name,
        "key": key,
    }
    async with http.ws_connect(f"{origin}/socket", origin=origin) as socket:
        await socket.send_json(hello)
        last = None
        async for frame in socket:
            await socket.send_json({"intent": "Seen"})
            if not (table := frame.json().get("table")):
                continue
            if table["phase"] == "over":
                _say(event="over", you=table["you"], scores=[s["score"] for s in table["seats"]])
                return True
            if (intent := _next(table)) and intent != last:
                await asyncio.sleep(TAP_S)
                await socket.send_json(intent)
                _say(
                    event="moved", you=table["you"], deal=table["deal"] and table["deal"]["number"]
                )
            last = intent
    return False


async def _keep_playing(url: str, name: str) -> None:
    async with ClientSession(timeout=ClientTimeout(connect=2)) as http:
        while True:
            with suppress(ClientError, OSError):
                if await _play(http, url, name):
                    return
            await asyncio.sleep(0.3)


if __name__ == "__main__":
    asyncio.run(_keep_playing(*sys.argv[1:]))
