"""The window's state: a stack of screens, the settings, the node, and each frame and event."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import pygame

from lanhearts import i18n, settings
from lanhearts.background import in_background
from lanhearts.text import CHAT_LIMIT
from lanhearts.ui.window.arming import Arming
from lanhearts.ui.window.kit import Field, Ui
from lanhearts.ui.window.kit.controls import ARROWS, PRESS_KEYS, Control
from lanhearts.ui.window.kit.toasts import Toasts
from lanhearts.ui.window.scene import Sounds, backdrop
from lanhearts.ui.window.screen import Screen
from lanhearts.views import AppView, TableView
from lanhearts.views.intents import Intent, Invite, Join, OpenTable, QuickMatch, Resume, Setup
from lanhearts.views.ports import Client

T = TypeVar("T")
SOFA_SCALE = 1.5
_TEXT = (pygame.TEXTINPUT, pygame.TEXTEDITING)
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class App:
    """Needs no real window: it draws on any surface. Without a client it is at no table."""

    def __init__(
        self,
        client: Client | None = None,
        chosen: settings.Settings | None = None,
        *,
        setup: Setup | None = None,
        interface: str | None = None,
        clock: Callable[[], float] = time.perf_counter,  # on Windows, monotonic ticks in 16 ms
    ) -> None:
        self.client = client
        self.settings = chosen or settings.Settings()
        self.setup = setup or Setup()
        self.interface = interface
        self.clock = clock
        self.view: AppView = client.view if client else AppView(name=self.settings.name)
        self.sought: Intent | None = None  # how the player last asked for a table
        self.on_arrival: Callable[[App], Screen] | None = None  # to open in the waiting room
        self.living_room = False  # this screen came to watch, and has had no seat since
        self.put_off: set[str] = set()  # offers that were answered with Wait or Not now
        self.chat_draft = Field(limit=CHAT_LIMIT)
        self.stack: list[Screen] = []
        self.arming = Arming()
        self.ui = Ui()
        self.toasts = Toasts()
        self.sounds = Sounds(self.settings.muted, self.settings.volume)
        self.woken = threading.Event()
        self.has_focus = True
        self.wants_attention = False
        self.before_frame: Callable[[], None] = lambda: None
        self.room_below: Callable[[Ui], float] = lambda _ui: 0  # that a page must leave free
        # Draws what shows with any screen, and returns the height at which messages begin.
        self.draw_over: Callable[[Ui, Screen], float] = lambda _ui, screen: screen.toast_top
        self.may_close: Callable[[], bool] = lambda: True  # if not, it has asked the player
        self._finished: deque[Callable[[], object]] = deque()
        self._stale = True  # something has changed since the last frame

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    @property
    def table(self) -> TableView:
        """For the screens that are up only at a table."""
        assert self.view.table is not None
        return self.view.table

    def push(self, screen: Screen) -> None:
        self.stack.append(screen)
        self._stale = True

    def open(self, make: Callable[["App"], Screen]) -> None:
        self.push(make(self))

    def pop(self, screen: Screen | None = None) -> None:
        """Close a screen, by default the top one. The window closes with the last."""
        closing = screen or self.screen
        self.stack = [each for each in self.stack if each is not closing]
        self._stale = True

    def quit(self) -> None:
        """The player wants the window closed."""
        if not self.stack or self.may_close():
            self.close()

    def close(self) -> None:
        self.stack = []

    def send(self, intent: Intent) -> None:
        opens_a_table = isinstance(intent, Invite) and self.view.table is None
        if opens_a_table or isinstance(intent, Join | OpenTable | QuickMatch | Resume):
            self.sought, self.living_room = intent, _asks_for_no_seat(intent)
        if self.client:
            self.client.send(intent)

    def toast(self, text: str, *, warning: bool = False) -> None:
        self.toasts.add(text, warning)
        self._stale = True

    def change(self, **changes: Any) -> None:
        """Apply settings and remember them."""
        self.settings = replace(self.settings, **changes)
        self.sounds.muted, self.sounds.volume = self.settings.muted, self.settings.volume
        if changes.get("language"):
            i18n.set_language(changes["language"])
        try:
            settings.save(self.settings)
        except settings.SettingsError as error:
            self.toast(str(error), warning=True)

    def wake(self) -> None:
        """Ask for a frame, from any thread."""
        self.woken.set()

    def background(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Run `work` in a thread, then `done` in the window's own. `work` must not raise."""

        def run() -> None:
            self._finished.append(partial(done, work()))
            self.wake()

        in_background(run)

    @property
    def frame_due_at(self) -> float:
        return -math.inf if self._stale or self.woken.is_set() else self.ui.wake_at

    @property
    def typing_in(self) -> Control | None:
        """The text field that has the focus."""
        focused = self.screen.controls.find(self.screen.controls.focus) if self.stack else None
        return focused if focused and focused.typing else None

    @property
    def pointed_at(self) -> Control | None:
        """The button or field under the mouse."""
        under = self.screen.controls.at(self.ui.mouse) if self.stack else None
        return under if under and under.focusable else None

    def draw(self, surface: pygame.Surface) -> None:
        self.woken.clear()
        while self._finished:
            self._finished.popleft()()
        self.ui.now = self.clock()
        self.before_frame()
        for _attempt in range(4):
            if not self.stack or self._draw_screens(surface):
                break
        for screen in self.stack[-1:]:
            self.arming.note(screen, screen.controls.drawn, self.ui.now)
        self._stale = self.ui.first_frame = False

    def _draw_screens(self, surface: pygame.Surface) -> bool:
        """False if what was measured or focused calls for drawing it all again."""
        ui, top = self.ui, self.screen
        ui.begin(surface)
        ui.wake_at, ui.unsettled = math.inf, False
        base = max((i for i, screen in enumerate(self.stack) if not screen.overlay), default=0)
        shown = [self.stack[base], *self.stack[base + 1 :][-1:]]  # one dialog at a time
        if not shown[0].own_background:
            surface.blit(backdrop(surface.get_size(), self.settings))
            if room := self.room_below(ui):
                ui.surface = surface.subsurface(
                    0, 0, surface.width, max(1, surface.height - ui.px(room))
                )
        for screen in shown:
            ui.controls, ui.live = screen.controls, screen is top
            ui.controls.drawn, ui.controls.drawn_scrolls = [], []
            screen.draw(ui)
        ui.surface = surface
        self._draw_toasts(self.draw_over(ui, shown[0]))
        ui.draw_tip()
        refocused = top.controls.settle() and (ui.keyboard or self.typing_in is not None)
        return not (refocused or ui.unsettled) and self.stack[-1:] == [top]

    def _draw_toasts(self, top: float) -> None:
        ui, usual = self.ui, self.ui.scale
        larger = SOFA_SCALE if self.living_room and self.view.table and ui.area.w > 1000 else 1
        ui.scale *= larger
        self.toasts.draw(ui, top / larger)
        ui.scale = usual

    def handle(self, event: pygame.Event) -> None:
        """One event, with its position in the surface's pixels."""
        if event.type not in (*_MOUSE, *_TEXT, pygame.KEYDOWN):
            return
        if self._stale and event.type != pygame.MOUSEMOTION:
            self.draw(self.ui.surface)  # the controls must be those that the last event left
            self.wake()  # that frame has not reached the screen
        if not self.stack:
            return
        if event.type in _MOUSE:
            self._mouse(event)
        elif event.type == pygame.KEYDOWN:
            self._key(event)
            self._stale = True
        elif event.type in _TEXT and (field := self.typing_in) and field.on_key:
            field.on_key(event)
            self._stale = True

    def _mouse(self, event: pygame.Event) -> None:
        ui, screen = self.ui, self.screen
        before = screen.controls.at(ui.mouse)
        ui.mouse = getattr(event, "pos", ui.mouse)
        if event.type != pygame.MOUSEMOTION or screen.controls.at(ui.mouse) is not before:
            ui.keyboard, self._stale = False, True
        if event.type == pygame.MOUSEBUTTONDOWN and self._is_new(screen.controls.at(ui.mouse)):
            return
        if screen.controls.mouse(event, ui.mouse) or screen.handle(event):
            self._stale = True

    def _key(self, event: pygame.Event) -> None:
        screen = self.screen
        focused = screen.controls.find(screen.controls.focus)
        if event.key == pygame.K_TAB or event.key in ARROWS:
            self.ui.keyboard = True
        if event.key == pygame.K_F11:
            self.change(full_screen=not self.settings.full_screen)
        elif (focused and focused.on_key and focused.on_key(event)) or screen.handle(event):
            pass
        elif event.key == pygame.K_ESCAPE:
            screen.back()
        elif (event.key in PRESS_KEYS and self._is_new(focused)) or screen.controls.key(event):
            self.ui.keyboard = True

    def _is_new(self, control: Control | None) -> bool:
        return control is not None and self.clock() < self.arming.armed_at(control)


def _asks_for_no_seat(intent: Intent) -> bool:
    """A resumed match gives back the seat, if there was one."""
    if isinstance(intent, OpenTable):
        return not intent.seated
    return intent.watch if isinstance(intent, Join) else isinstance(intent, Resume)
