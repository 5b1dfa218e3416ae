"""The weight of the phones' page, and how soon a tap reaches the laptop, beside a bare WebSocket.

Run from the checkout, with Chromium and Xvfb: python scripts/bench/phone.py [TAPS]

A tap is timed from the touch event's own time stamp in Chromium, all on loopback, until
- a bare aiohttp server, in a process of its own, has printed the message;
- `lanhearts host --ui json` has printed the card, which is then signed, on disk and committed;
- the pixels of the real window, on a private screen, have begun to change.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy
from aiohttp import web

from lanhearts.rules import Rules
from lanhearts.ui.phone.feed import Feed

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.live.household import Household
from tests.ui.phone.browser import Phone, chromium
from tests.ui.phone.laptop import running_laptop
from tests.ui.phone.screen import qr_code_on, running, window
from tests.ui.sample_views import SampleDeal

HOST = ("--phones", "--no-seat", "--interface", "127.0.0.1", "--pace", 0, "--passing", "none")
LONG_MATCH = ("--target", 100_000, "--bots", "easy")
STAMP_TAPS = """addEventListener("pointerup", (event) => {
  window.tappedAt = (performance.timeOrigin + event.timeStamp) / 1000;
}, true)"""
BARE_PAGE = """<meta name=viewport content="width=device-width">
<button id=confirm style="touch-action:manipulation;padding:2em" disabled>Play</button>
<script>const socket = new WebSocket(`ws://${location.host}/socket`);
const button = document.querySelector("button");
socket.onopen = () => button.disabled = false;
button.onclick = () => socket.send("QS");</script>"""


def serve_echo() -> None:
    async def page(request: web.Request) -> web.Response:
        return web.Response(text=BARE_PAGE, content_type="text/html")

    async def echo(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        async for message in socket:
            print(time.time(), flush=True)
            await socket.send_str(message.data)
        return socket

    app = web.Application()
    app.add_routes([web.get("/", page), web.get("/socket", echo)])
    web.run_app(app, host="127.0.0.1", port=0, print=lambda said: print(said, flush=True))


def new_phone(browser: Any) -> Phone:
    phone = Phone(browser)
    phone.page.add_init_script(STAMP_TAPS)
    return phone


def since_tap(phone: Phone, moment: float) -> float:
    return (moment - phone.page.evaluate("window.tappedAt")) * 1000


def bare_taps(browser: Any, taps: int) -> Iterator[float]:
    with running(sys.executable, __file__, "echo", stdout=subprocess.PIPE) as server:
        phone = new_phone(browser)
        phone.page.goto(server.stdout.readline().split()[3])
        server.stdout.readline()
        for _ in range(taps):
            phone.page.wait_for_timeout(200)
            phone.confirm()
            yield since_tap(phone, float(server.stdout.readline()))
        phone.context.close()


def first_load_kb(browser: Any) -> tuple[float, int]:
    with running_laptop(SampleDeal(Rules(players=6), bots=(4, 5)).passing()) as laptop:
        phone = new_phone(browser)
        weighed = phone.first_load_kb(laptop.phones.url)
        phone.context.close()
    return weighed


def chosen_cards(phone: Phone, url: str, taps: int) -> Iterator[str]:
    """Each time, a card is chosen and only the confirming tap is missing."""
    phone.sit(url, "Ani").press("Start the match")
    for _ in range(taps):
        phone.until(phone.playable)
        card = phone.choose()
        phone.page.wait_for_timeout(200)
        yield card
        phone.until(lambda card=card: card not in phone.cards() or len(phone.cards()) == 13)
    phone.context.close()


def committed_taps(browser: Any, laptop: Any, url: str, taps: int) -> Iterator[float]:
    phone = new_phone(browser)
    for _ in chosen_cards(phone, url, taps):
        before = len(laptop.all("play", seat=0))
        phone.confirm()
        event = laptop.until(lambda before=before: laptop.all("play", seat=0)[before:])[0]
        yield since_tap(phone, event["at"] - time.monotonic() + time.time())


def changes_at(screen: Any, patience_s: float) -> float | None:
    sample = screen[::6, ::6, 1]
    still, deadline = numpy.array(sample), time.time() + patience_s
    while (now := time.time()) < deadline:
        if not numpy.array_equal(sample, still):
            return now
        time.sleep(0.001)
    return None


def shown_taps(browser: Any, folder: Path, taps: int) -> Iterator[float]:
    arguments = ("host", "--name", "Laptop", *HOST, *LONG_MATCH)
    with window(folder, *arguments) as screen, ThreadPoolExecutor(1) as watcher:
        phone = new_phone(browser)
        for _ in chosen_cards(phone, phone.until(lambda: qr_code_on(screen)), taps):
            while changes_at(screen, 1.5):
                pass
            change = watcher.submit(changes_at, screen, 10)
            phone.confirm()
            yield since_tap(phone, change.result())


def update_us(deals: int) -> float:
    sample, feed = SampleDeal(number=2), Feed("key")
    results = sample.results[:1] * deals
    views = [sample.after(plays, results=results) for plays in range(52)]
    rounds = timeit.repeat(lambda: [feed.update(view, "en") for view in views], number=1, repeat=20)
    return min(rounds) / len(views) * 1e6


def report(what: str, delays: Iterator[float]) -> None:
    taken = sorted(delays)
    median, high = statistics.median(taken), taken[int(len(taken) * 0.95)]
    print(f"{what:<38} median {median:5.1f} ms, 95% {high:5.1f} ms, worst {taken[-1]:5.1f} ms")


def main(taps: int) -> None:
    print(f"{taps} taps each; load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder, Household(folder) as house, chromium() as browser:
        os.environ.update(LANHEARTS_HOME=folder, LANGUAGE="en", SDL_AUDIODRIVER="dummy")
        laptop = house.start("Laptop", "host", *HOST, *LONG_MATCH)
        url = laptop.until(lambda: laptop.table and laptop.table.get("phone_url"))
        print("first load: {:.0f} kB in {} requests".format(*first_load_kb(browser)))
        report("tap to a bare WebSocket server", bare_taps(browser, taps))
        report("tap to the card being committed", committed_taps(browser, laptop, url, taps))
        laptop.kill()
        report("tap to the window changing", shown_taps(browser, Path(folder), taps))
    print(f"one update: {update_us(1):.0f} µs after 1 deal, {update_us(1000):.0f} µs after 1,000")


if __name__ == "__main__":
    if sys.argv[1:] == ["echo"]:
        serve_echo()
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 40)
