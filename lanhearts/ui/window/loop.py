"""The window's main loop, which draws only when something has changed."""

import gc
import time
from collections import deque
from collections.abc import Callable, Iterator

import pygame

from lanhearts import settings
from lanhearts.ui.window.allocator import return_freed_pictures
from lanhearts.ui.window.app import App
from lanhearts.ui.window.display import Display
from lanhearts.ui.window.kit.controls import ARROWS
from lanhearts.ui.window.scene import BACKDROP_READY
from lanhearts.ui.window.scene.textures import courts_ahead
from lanhearts.ui.window.wakeup import Wakeup
from lanhearts.views import AppView
from lanhearts.views.intents import Setup
from lanhearts.views.ports import Client

FRAME_S = 1 / 60
INPUT_S = 0.05  # of handling events, after which the rest wait until a frame has been shown
SPARE_S = 0.05  # with so long until the next frame, there is time to work ahead
_REPEATING = {*ARROWS, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_PAGEUP, pygame.K_PAGEDOWN}
_REPAINTS = {BACKDROP_READY, pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED}


def open_window(
    start: Callable[[App], object],
    client: Client | None = None,
    *,
    setup: Setup | None = None,
    interface: str | None = None,
) -> int:
    """`start` puts the first screen up. Returns 1 if the node failed, else 0."""
    return_freed_pictures()
    chosen, complaints = settings.load()
    display = Display(chosen)
    opened_at = display.size
    app = App(client, chosen, setup=setup, interface=interface)
    try:
        for complaint in complaints:
            app.toast(complaint, warning=True)
        start(app)
        Loop(app, display).run()
        if display.size != opened_at:
            app.change(window_size=display.size)
    finally:
        app.sounds.close()
        pygame.quit()
    return 1 if getattr(client, "failure", None) else 0


def is_watched(view: AppView) -> bool:
    """Whether people may be looking at the screen without touching the computer."""
    in_match = view.table is not None and view.table.phase not in ("waiting", "over")
    return in_match or view.phones is not None


class Loop:
    def __init__(self, app: App, display: Display) -> None:
        self.app, self.display = app, display
        self._held: set[int] = set()
        self._events: deque[pygame.Event] = deque()
        self._drawn_at = 0.0
        self._wakeup = app.woken = Wakeup()
        self._has_drawn = False
        self._ahead_for: object = None
        self._ahead: Iterator[object] = iter(())

    def run(self) -> None:
        app = self.app
        while app.stack:
            now = app.clock()
            due = max(app.frame_due_at, self._drawn_at + FRAME_S)
            if due <= now:
                self._drawn_at = now
                self._frame()
            elif app.woken.is_set():
                time.sleep(due - now)
            elif not self._events and not self.work_ahead(due - now):
                self._wakeup.sleep(due - now)
            self._events += pygame.event.get()
            until = app.clock() + INPUT_S
            while self._events and app.clock() < until:
                self._take(self._events.popleft())

    def work_ahead(self, spare_s: float) -> bool:
        """One step of it, if there is the time. False if there was nothing to do."""
        size, chosen = self.display.surface.size, self.app.settings
        if self._ahead_for != (wanted := (size, chosen.large_indices, chosen.four_colours)):
            self._ahead_for, self._ahead = wanted, courts_ahead(size, chosen)
        return spare_s >= SPARE_S and next(self._ahead, None) is not None

    def _frame(self) -> None:
        app, display = self.app, self.display
        display.follow(app.settings)
        app.draw(display.surface)
        display.window.flip()
        if not self._has_drawn:
            app.sounds.open()
            gc.freeze()  # a collection that visits every imported module drops a frame
        self._has_drawn = True
        display.keep_awake(is_watched(app.view))
        # Typing is on before a field is clicked, so that a slow frame loses no letter.
        fields = (
            each for screen in app.stack[-1:] for each in screen.controls.drawn if each.typing
        )
        field = app.typing_in or next(fields, None)
        display.type_at(field.rect if field else None)
        display.point_at(app.pointed_at)
        if app.wants_attention:
            app.wants_attention = False
            display.flash()

    def _take(self, event: pygame.Event) -> None:
        app = self.app
        if not app.stack or event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            app.quit()
        elif event.type in (pygame.WINDOWFOCUSGAINED, pygame.WINDOWFOCUSLOST):
            app.has_focus = event.type == pygame.WINDOWFOCUSGAINED
            self._held.clear()
        elif event.type in _REPAINTS:
            app.wake()
        elif event.type == pygame.WINDOWLEAVE:
            app.ui.mouse = (-1, -1)
            app.screen.handle(event)
            app.wake()
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif not self._is_unwanted_repeat(event):
            # A resize frees the old surface, and the app may draw while it handles an event.
            app.ui.surface = self.display.surface
            app.handle(self.display.in_pixels(event))

    def _is_unwanted_repeat(self, event: pygame.Event) -> bool:
        """A finger resting on Enter must not play card after card."""
        if event.type != pygame.KEYDOWN or event.key in _REPEATING:
            return False
        repeated = event.key in self._held
        self._held.add(event.key)
        return repeated
