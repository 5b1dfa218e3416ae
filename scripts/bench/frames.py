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
from collections.abc import Iterable, Iterator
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
from lanhearts.ui.window.archive import ReplayScreen
from lanhearts.ui.window.display import Display
from lanhearts.ui.window.loop import FRAME_S, Loop
from lanhearts.ui.window.router import Router
from lanhearts.ui.window.scene import TableScene, backdrop
from lanhearts.ui.window.table.screen import TableScreen
from lanhearts.views import AppView, TableView
from tests.ui.sample_views import SampleDeal, finished_match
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


class Window:
    """The game on its first screen, with a clock that goes on a frame at a time."""

    def __init__(self, display: Display, spectating: bool) -> None:
        self.now = 0.0
        self.frames: Frames = []  # each that the window asked for, with the input before it
        backdrop(display.surface.size, Settings(), wait=True)
        self.client = FakeClient(AppView(name="Ani", person="p0"))
        self.app = App(self.client, Settings(), clock=lambda: self.now)
        self.app.ui.begin(display.surface)
        Router(self.app)
        self._loop = Loop(self.app, display)
        self._loop._frame()  # the first screen, on which the window has time to work ahead
        while self._loop.work_ahead(1):
            pass
        time.sleep(2)  # and on which the sound's process starts, here on the same core
        backdrop(display.surface.size, Settings(), whole=spectating, lean=True, wait=True)

    def run(self, seconds: float, events: Iterable[pygame.Event] = ()) -> None:
        """With an event in every fifth frame."""
        events = iter(events)
        for tick in range(round(seconds / FRAME_S)):
            self.now += FRAME_S
            event = None if tick % 5 else next(events, None)
            with timed(self.frames):
                pygame.event.clear()
                if event:
                    self.app.handle(event)
                if due := self.app.frame_due_at <= self.now:
                    self._loop._frame()
            if not due:
                self.frames.pop()


def whole_deal(display: Display, viewer: str, last: bool = False) -> Frames:
    you = 0 if viewer == "player" else None
    sample = SampleDeal(Rules(deals=1 if last else None), you=you, moon=True)
    views, window = list(sample.views()), Window(display, spectating=you is None)
    for view in views:
        window.client.view = at_table(view)
        window.app.wake()
        if view.must_move:
            window.run(1)
            screen = window.app.screen
            assert isinstance(screen, TableScreen)
            window.run(pause_after(view) - 1, list(gestures(screen.scene, sample, view)))
        else:
            window.run(pause_after(view))
    return window.frames


def replay(display: Display) -> Frames:
    """A deal played through, then jumps to either end, the table turned, and the next deal."""
    match, window = finished_match(Rules(deals=2), moon=True), Window(display, spectating=True)
    window.app.push(ReplayScreen(window.app, match))
    window.run(2)
    window.run(60, [pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0, unicode="")])
    for key in (pygame.K_HOME, pygame.K_v, pygame.K_END, pygame.K_v, pygame.K_PAGEDOWN):
        window.run(2, [pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="")])
    return window.frames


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
            if options.viewer == "replay":
                report(f"{real} replay", replay(display))
            else:
                report(
                    f"{real} {options.viewer}", whole_deal(display, options.viewer, options.last)
                )
            display.window.destroy()
    print("  target at 1920x1080, by the clock: 99.5% under 16.7 ms, and none over 50 ms")


if __name__ == "__main__":
    main()
