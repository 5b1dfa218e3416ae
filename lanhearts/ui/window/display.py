"""The system's window: its size and density, full screen, flashing and input methods."""

import contextlib
import os
import sys

import pygame

from lanhearts.i18n import _
from lanhearts.settings import Settings
from lanhearts.ui.window import NoDisplay
from lanhearts.ui.window.desktop_area import fitted, room_in, usable_area
from lanhearts.ui.window.kit.controls import Control
from lanhearts.ui.window.kit.icons import emblem

_HINTS = {
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_IME_SHOW_UI": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
}


class Display:
    def __init__(self, settings: Settings) -> None:
        for hint, value in _HINTS.items():
            os.environ.setdefault(hint, value)
        if sys.platform == "linux" and not {"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY"} & {*os.environ}:
            # There is no Wayland here, and looking for it would print a complaint of its own.
            os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
                raise pygame.error(_("no screen was found"))
            if driver == "x11" and sys.platform == "linux":
                # Without a GPU, SDL would copy each frame through a software OpenGL.
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            room = room_in(usable_area())
            place = fitted(settings.window_size, room)
            self.window = pygame.Window(
                _("Hearts"), place.size, place.topleft, resizable=True, allow_high_dpi=True
            )
            self.window.get_surface()
        except pygame.error as error:
            sentence = _("The window cannot open ({cause}); play in this terminal with --ui text.")
            raise NoDisplay(sentence.format(cause=error)) from error
        self.window.minimum_size = fitted((0, 0), room).size
        self.window.set_icon(emblem(128))
        self.size = place.size  # when last it was not full screen
        self._full_screen = False
        self._pointer = pygame.SYSTEM_CURSOR_ARROW
        self._typing_at: pygame.Rect | None = None
        pygame.key.set_repeat(400, 45)
        pygame.key.stop_text_input()

    @property
    def surface(self) -> pygame.Surface:
        return self.window.get_surface()

    @property
    def density(self) -> float:
        """Pixels to one of the points in which the system gives positions."""
        return self.surface.get_width() / self.window.size[0]

    def in_pixels(self, event: pygame.Event) -> pygame.Event:
        if hasattr(event, "pos"):
            event.pos = tuple(round(along * self.density) for along in event.pos)
        return event

    def follow(self, settings: Settings) -> None:
        if self.window.title != _("Hearts"):
            self.window.title = _("Hearts")
        if settings.full_screen != self._full_screen:
            self._full_screen = settings.full_screen
            with contextlib.suppress(pygame.error):
                if settings.full_screen:
                    self.window.set_fullscreen(desktop=True)
                else:
                    self.window.set_windowed()
        elif not self._full_screen:
            self.size = self.window.size

    def keep_awake(self, wanted: bool) -> None:
        """Hold off the screen saver, the lock and the screen's sleep, or let them come."""
        if pygame.display.get_allow_screensaver() == wanted:
            pygame.display.set_allow_screensaver(not wanted)

    def type_at(self, field: pygame.Rect | None) -> None:
        """An input method is off where there is no field, or it would swallow the game's keys."""
        if field == self._typing_at:
            return
        self._typing_at = field
        if field:
            pygame.key.set_text_input_rect([round(length / self.density) for length in field])
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def point_at(self, control: Control | None) -> None:
        shape = pygame.SYSTEM_CURSOR_ARROW
        if control:
            shape = pygame.SYSTEM_CURSOR_IBEAM if control.typing else pygame.SYSTEM_CURSOR_HAND
        if shape != self._pointer:
            self._pointer = shape
            with contextlib.suppress(pygame.error):  # not every driver has these pointers
                pygame.mouse.set_cursor(shape)

    def flash(self) -> None:
        with contextlib.suppress(pygame.error):  # not every desktop can
            self.window.flash(pygame.FLASH_UNTIL_FOCUSED)
