"""Times every frame of a whole deal on the 3D table, beside a bare full-window blit.

    python scripts/bench/frames.py [--size 1280x720] [--viewer player|spectator|replay] [--wall]

It renders in software on one core, at 60 frames a second of game time and the default pace. The
deal ends in a moon, the dearest thing to draw. Times are this thread's CPU time, which other
programs disturb less; --wall uses the clock instead.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import numpy as np
import pygame

from lanhearts.settings import Settings
from lanhearts.ui.window.scene import Sounds, TableScene, backdrop
from lanhearts.views import TableView
from tests.ui.sample_views import SampleDeal

FRAME_S = 1 / 60


def pause_after(view: TableView) -> float:
    """The node's pauses at pace 1, and a person who needs 3 s a move."""
    deal = view.deal
    if deal is None or view.phase == "audit":
        return 0.0
    if view.phase in ("between", "over"):
        return 7.0
    if view.must_move:
        return 3.0
    if deal.settled:
        return 0.2
    return 1.5 if not deal.trick else 0.7


def gestures(scene: TableScene, sample: SampleDeal, view: TableView) -> Iterator[pygame.Event]:
    """The mouse sweeps over the hand, then clicks the cards that were chosen."""
    assert view.deal is not None
    deal, seat = view.deal, sample.you
    for card in deal.hands[seat] or ():
        yield pygame.Event(pygame.MOUSEMOTION, pos=scene.card_rect(card).center)
    played = len(deal.position.plays)
    for card in sample.position.passes[seat] if deal.passing else [sample.plays[played].card]:
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            yield pygame.Event(kind, pos=scene.card_rect(card).center, button=1)


def whole_deal(window: pygame.Surface, viewer: str, clock: Callable[[], float]) -> list[float]:
    """Milliseconds for each frame that the scene asked for, with the views and input before it."""
    you = 0 if viewer == "player" else None
    sample = SampleDeal(you=you, moon=True, all_open=viewer == "replay")
    backdrop(window.size, Settings(), whole=you is None, wait=True)
    scene = TableScene(window.size, Settings(), Sounds(muted=True))
    frames, now, spent = [], 0.0, 0.0
    for view in sample.views():
        started = clock()
        scene.show(view, now)
        spent += clock() - started
        events = list(gestures(scene, sample, view)) if view.must_move else []
        for tick in range(round(pause_after(view) / FRAME_S)):
            now += FRAME_S
            started = clock()
            if events and tick > 60 and tick % 5 == 0:
                scene.handle(events.pop(0), now)
            if scene.needs_frame(now):
                scene.draw(window, now)
                frames.append((spent + clock() - started) * 1000)
            spent = 0.0
    return frames


def bare_blits(window: pygame.Surface, clock: Callable[[], float]) -> list[float]:
    picture, frames = window.copy(), []
    for _frame in range(300):
        started = clock()
        window.blit(picture)
        frames.append((clock() - started) * 1000)
    return frames


def peak_memory() -> str:
    if sys.platform == "win32":
        return "not measured"
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", action="append", metavar="WxH")
    parser.add_argument("--viewer", choices=("player", "spectator", "replay"), default="player")
    parser.add_argument("--wall", action="store_true")
    options = parser.parse_args()
    clock = time.perf_counter if options.wall else time.thread_time
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    pygame.display.init()
    print(f"{'ms a frame':22}{'frames':>7}{'median':>8}{'99%':>8}{'worst':>8}{'<16.7 ms':>10}")
    with tempfile.TemporaryDirectory() as os.environ["LANHEARTS_HOME"]:
        for size in options.size or ["1280x720", "1920x1080"]:
            window = pygame.display.set_mode([int(side) for side in size.split("x")])
            runs = {
                "bare blit": bare_blits(window, clock),
                options.viewer: whole_deal(window, options.viewer, clock),
            }
            for name, frames in runs.items():
                figures = "".join(f"{ms:8.1f}" for ms in np.percentile(frames, [50, 99, 100]))
                in_time = np.mean(np.array(frames) < FRAME_S * 1000)
                print(f"{size + ' ' + name:22}{len(frames):7}{figures}{in_time:10.1%}")
    print("peak memory of this process:", peak_memory())


if __name__ == "__main__":
    main()
