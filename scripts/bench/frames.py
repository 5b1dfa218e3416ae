"""Times every frame of a whole deal in a real window, beside a bare full-window blit and flip.

    python scripts/bench/frames.py [--size 1280x720] [--viewer player|spectator|replay] [--last]

A frame is all that the game does for it: the input, the table, its bars and the flip. It renders in
software on one core, at 60 frames a second of game time and the default pace, on an Xvfb of its own
if there is one, else on the desktop. The deal ends in a moon, the dearest thing to draw. With
--last it also ends the match, and the celebration is timed too. The clock's time is what a
player gets; this thread's CPU time is disturbed less by other programs.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

os.environ |= {"SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import numpy as np
import pygame
from window import private_screen

from lanhearts.rules import Rules
from lanhearts.settings import Settings
from lanhearts.ui.window.allocator import return_freed_pictures
from lanhearts.ui.window.app import App
from lanhearts.ui.window.display import Display
from lanhearts.ui.window.loop import FRAME_S, Loop
from lanhearts.ui.window.router import Router
from lanhearts.ui.window.scene import TableScene, backdrop
from lanhearts.ui.window.table.screen import TableScreen
from lanhearts.views import AppView, TableView
from tests.ui.sample_views import SampleDeal
from tests.ui.window.driver import FakeClient, at_table

Frames = list[tuple[float, float]]  # seconds on the clock, and of this thread's CPU


def pause_after(view: TableView) -> float:
    """The node's pauses at pace 1, and a person who needs 3 s a move."""
    deal = view.deal
    if deal is None or view.phase == "audit":
        return 0.0
    if view.phase in ("between", "over"):
        return 7.0 if view.phase == "between" else 16.0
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


@contextmanager
def timed(frames: Frames) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.thread_time()
    yield
    frames.append((time.perf_counter() - wall, time.thread_time() - cpu))


def whole_deal(display: Display, viewer: str, last: bool = False) -> Frames:
    """Each frame that the window asked for, with the input before it."""
    you = 0 if viewer == "player" else None
    sample = SampleDeal(
        Rules(deals=1 if last else None), you=you, moon=True, all_open=viewer == "replay"
    )
    views, now = list(sample.views()), 0.0
    backdrop(display.surface.size, Settings(), wait=True)
    client = FakeClient(AppView(name="Ani", person="p0"))
    app = App(client, Settings(), clock=lambda: now)
    app.ui.begin(display.surface)
    Router(app)
    loop = Loop(app, display)
    loop._frame()  # the first screen, on which the window has time to work ahead
    while loop.work_ahead(1):
        pass
    time.sleep(2)  # and on which the sound's process starts, here on the same core
    backdrop(display.surface.size, Settings(), whole=you is None, lean=True, wait=True)
    frames: Frames = []
    for view in views:
        client.view, events = at_table(view), []
        app.wake()
        for tick in range(round(pause_after(view) / FRAME_S)):
            now += FRAME_S
            if isinstance(screen := app.screen, TableScreen):
                screen.scene.open_hands = viewer == "replay"
                if tick == 60 and view.must_move:
                    events = list(gestures(screen.scene, sample, view))
            with timed(frames):
                pygame.event.clear()
                if events and tick % 5 == 0:
                    app.handle(events.pop(0))
                if due := app.frame_due_at <= now:
                    loop._frame()
            if not due:
                frames.pop()
    return frames


def bare_frames(display: Display) -> Frames:
    picture = display.surface.copy()
    frames: Frames = []
    for _frame in range(300):
        with timed(frames):
            display.surface.blit(picture)
            display.window.flip()
    return frames


def report(name: str, frames: Frames) -> None:
    for clock, times in zip(("clock", "CPU"), np.array(frames).T * 1000, strict=True):
        figures = "".join(f"{ms:8.1f}" for ms in np.percentile(times, [50, 99, 100]))
        in_time = np.mean(times < FRAME_S * 1000)
        print(f"{f'{name}, {clock}':28}{len(frames):7}{figures}{in_time:10.2%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", action="append", metavar="WxH")
    parser.add_argument("--viewer", choices=("player", "spectator", "replay"), default="player")
    parser.add_argument("--last", action="store_true")
    options = parser.parse_args()
    return_freed_pictures()
    print(f"{'ms a frame':28}{'frames':>7}{'median':>8}{'99%':>8}{'worst':>8}{'<16.7 ms':>10}")
    with ExitStack() as stack:
        if hasattr(os, "sched_setaffinity"):  # Xvfb shares the one core
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        if shutil.which("Xvfb"):
            os.environ |= stack.enter_context(private_screen())
        os.environ["LANHEARTS_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        stack.callback(pygame.quit)
        for size in options.size or ["1280x720", "1920x1080"]:
            width, height = map(int, size.split("x"))
            display = Display(Settings(window_size=(width, height)))
            real = "{}x{}".format(*display.surface.size)
            report(f"{real} bare", bare_frames(display))
            report(f"{real} {options.viewer}", whole_deal(display, options.viewer, options.last))
            display.window.destroy()
    print("  target at 1920x1080, by the clock: 99.5% under 16.7 ms, and none over 50 ms")


if __name__ == "__main__":
    main()
