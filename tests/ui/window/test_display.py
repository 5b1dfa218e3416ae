"""The window fits the desktop, and keeps the screen awake only while it is watched."""

import pygame
import pytest
from msgspec.structs import replace

from lanhearts.settings import Settings
from lanhearts.ui.window.desktop_area import BORDER, TITLE_BAR, fitted, room_in
from lanhearts.ui.window.display import Display
from lanhearts.ui.window.loop import Loop
from tests.ui.window import gallery
from tests.ui.window.driver import Driver, at_table

FULL_HD = [(0, 0, round(1920 / k), round(1080 / k) - 48) for k in (1, 1.25, 1.5, 1.75, 2)]


@pytest.mark.parametrize("area", [*FULL_HD, (70, 25, 1210, 775)])
@pytest.mark.parametrize("size", [(1280, 720), (100, 100), (4000, 3000)])
def test_the_window_and_its_frame_lie_in_the_usable_area(size, area, monkeypatch):
    monkeypatch.setenv("SDL_DISPLAY_USABLE_BOUNDS", ",".join(map(str, area)))
    window = Display(Settings(window_size=size)).window
    (x, y), (width, height) = window.position, window.size
    frame = x - BORDER, y - TITLE_BAR, width + 2 * BORDER, height + TITLE_BAR + BORDER
    assert pygame.Rect(area).contains(frame)
    assert window.minimum_size[1] <= height
    window.destroy()


def test_a_size_that_fits_is_kept():
    assert fitted((1280, 720), room_in(pygame.Rect(FULL_HD[0]))).size == (1280, 720)


def test_the_screen_may_sleep_except_in_a_match_or_while_phones_are_served():
    window, playing = Driver(), gallery.sample().after(6)
    loop = Loop(window.app, Display(Settings()))

    def may_sleep(view):
        window.show(view)
        loop._frame()
        return pygame.display.get_allow_screensaver()

    assert may_sleep(gallery.LOBBY)
    assert not may_sleep(at_table(playing))
    assert may_sleep(at_table(replace(playing, phase="over")))
    assert not may_sleep(replace(gallery.LOBBY, phones=gallery.PHONES))
    assert may_sleep(at_table(replace(playing, phase="waiting", deal=None)))
