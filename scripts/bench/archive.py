"""How long the statistics and history screens take to open with 10,000 stored matches.

Run from the checkout: python scripts/bench/archive.py [--matches N]
The baselines are the same screens with ten matches, and decoding every stored match once.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import msgspec
import pygame

from lanhearts.archive import Archive, file_match
from lanhearts.rules import Position, Rules, cards, outcome
from lanhearts.store import Store
from lanhearts.store.schema import DATABASE
from lanhearts.ui.window.app import App
from lanhearts.ui.window.archive import HistoryScreen, StatsScreen
from lanhearts.ui.window.screen import Screen
from lanhearts.views import DealResult, Player, TableView

ME = Player(name="Ani", person="ani")
OTHERS = [Player(name=f"Guest {n}", person=f"guest {n}") for n in range(20)]
OTHERS += [Player(name="Bot 2"), Player(name="Bot 3", level="expert")]
RULES = Rules(passing="none", deals=1)  # a match is one row however many deals it had
RUNS = 9
FIRST_TIME = """
import sys, time, pygame
from lanhearts.ui.window import router
from lanhearts.ui.window.app import App
from lanhearts.ui.window.scene import backdrop
pygame.init()
surface, app = pygame.display.set_mode((1280, 720)), App()
backdrop(surface.size, app.settings, wait=True)
start = time.perf_counter()
from lanhearts.ui.window import archive
app.open(getattr(archive, sys.argv[1]))
app.draw(surface)
print(1000 * (time.perf_counter() - start))
"""


def one_deal_match(rng: random.Random) -> TableView:
    deck = rng.sample(RULES.deck, len(RULES.deck))
    position = Position(RULES, 1, (0,) * 4, tuple(cards(deck[s::4]) for s in range(4)), (None,) * 4)
    deal = position.replay()
    while deal.turn is not None:
        deal = deal.play(deal.turn, rng.choice(deal.legal()))
    scored = outcome(deal, 1, position.scores)
    result = DealResult(
        position=replace(position, plays=deal.plays),
        players=(ME, *rng.sample(OTHERS, 3)),
        points=deal.points,
        scores=scored.scores,
    )
    return TableView(
        id="",
        match="",
        name="Kitchen",
        rules=RULES,
        phase="over",
        seats=(),
        results=(result,),
        winners=scored.winners,
    )


def fill(home: Path, count: int) -> None:
    """File the matches in memory, which saves their fsyncs, and copy the database to disk."""
    rng = random.Random(0)
    samples = [one_deal_match(rng) for _ in range(min(count, 200))]
    with closing(Store.in_memory()) as store:
        for number in range(count):
            view = msgspec.structs.replace(rng.choice(samples), match=rng.randbytes(16).hex())
            file_match(store, view, b"", [("ani", ME.name)], 1.7e9 + 3600 * number)
        with store.transaction() as db:
            pass
        db.execute("VACUUM INTO ?", (str(home / DATABASE),))
    Store.open(home).close()


def open_screen(make: Callable[[App], Screen], surface: pygame.Surface) -> None:
    app = App()
    app.open(make)
    app.draw(surface)
    app.close()


def timings_ms(work: Callable[[], object]) -> list[float]:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
        while threading.active_count() > 1:  # a closed screen's background work is ending
            time.sleep(0.01)
    return times


def first_times_ms(screen: str) -> list[float]:
    """In a fresh process each time, so the screen's imports and fonts count.

    The table behind it does not: the first screen has drawn that.
    """
    command = [sys.executable, "-c", FIRST_TIME, screen]
    return [float(subprocess.check_output(command)) for _ in range(RUNS)]


def measure(count: int, surface: pygame.Surface) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LANHEARTS_HOME"], home = folder, Path(folder)
        fill(home, count)
        for name, times in {
            "statistics, the first time": first_times_ms("StatsScreen"),
            "statistics, again": timings_ms(partial(open_screen, StatsScreen, surface)),
            "history, the first time": first_times_ms("HistoryScreen"),
            "history, again": timings_ms(partial(open_screen, HistoryScreen, surface)),
            "standings, in the background": timings_ms(Archive(home).standings),
            "baseline: decode every match": timings_ms(Archive(home).matches),
            "open and check the store": timings_ms(lambda: Store.open(home).close()),
        }.items():
            print(f"{count:>8}  {name:<30}{statistics.median(times):>8.1f}{max(times):>8.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000)
    matches = parser.parse_args().matches
    pygame.init()
    surface = pygame.display.set_mode((1280, 720))
    print(f"{'matches':>8}  {f'ms, of {RUNS} runs':<30}{'median':>8}{'worst':>8}")
    for count in (10, matches):
        measure(count, surface)
    print("target: each screen's first frame in under 200 ms")


if __name__ == "__main__":
    main()
