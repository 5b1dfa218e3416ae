"""The main loop, on SDL's dummy screen."""

import threading

import pygame
import pytest

from lanhearts import settings
from lanhearts.ui import window
from lanhearts.ui.window import wakeup
from lanhearts.ui.window.app import App
from lanhearts.ui.window.display import Display
from lanhearts.ui.window.kit import Box
from lanhearts.ui.window.loop import Loop
from lanhearts.ui.window.screen import Screen
from lanhearts.views.intents import Setup
from tests.ui.window.driver import Driver, FakeClient
from tests.ui.window.gallery import LOBBY


@pytest.fixture(autouse=True)
def pygame_outlives_the_window(monkeypatch):
    monkeypatch.setattr(pygame, "quit", lambda: None)


def key(kind, code):
    return pygame.Event(kind, key=code, mod=0)


ESCAPE = key(pygame.KEYDOWN, pygame.K_ESCAPE)


def presses_and_text(*events):
    """Open a window on one button, feed it these events and Escape, and tell what came of it."""
    pressed, written, waiting = [], [], [*events, ESCAPE]

    class OneButton(Screen):
        def draw(self, ui):
            ui.button(Box(100, 100, 50, 50), "Go", lambda: pressed.append("Go"))
            written.append(ui.written)
            while waiting:
                pygame.event.post(waiting.pop(0))

    assert window.show(OneButton) == 0
    return len(pressed), " ".join(written[0])


def test_a_key_that_is_held_down_presses_once():
    down, up = key(pygame.KEYDOWN, pygame.K_RETURN), key(pygame.KEYUP, pygame.K_RETURN)
    assert presses_and_text(down, down, down, up, down)[0] == 2


def test_a_slow_window_shows_frames_while_it_works_off_a_flood_of_keys(monkeypatch):
    now, keys, shown = [1.0], [], []

    class Slow(Screen):
        def draw(self, ui):
            now[0] += 0.03

        def handle(self, event):
            keys.extend([event.key] if event.type == pygame.KEYDOWN else [])
            return False

    display, app = Display(settings.Settings()), App(clock=lambda: now[0])
    monkeypatch.setattr(display, "point_at", lambda control: shown.append(len(keys)))
    app.open(Slow)
    for event in [key(pygame.KEYDOWN, pygame.K_LEFT)] * 30 + [ESCAPE]:
        pygame.event.post(event)
    Loop(app, display).run()
    assert len(keys) == 31 and len(set(shown)) >= 10


def test_on_a_dense_screen_a_click_is_scaled_from_points_to_pixels(monkeypatch):
    monkeypatch.setattr(Display, "density", 2.0)
    kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    assert presses_and_text(*(pygame.Event(kind, pos=(65, 65), button=1) for kind in kinds))[0] == 1


def test_a_damaged_setting_is_mentioned_in_the_window(home):
    home.mkdir()
    settings.path().write_text('speed = "fast"\n')
    assert "was skipped" in presses_and_text()[1]


def test_closing_the_window_sends_nothing_so_the_seat_is_kept():
    client = FakeClient(LOBBY)
    pygame.display.init()
    pygame.event.post(pygame.Event(pygame.QUIT))
    code = window.run(client, first_intent=None, setup=Setup(), interface=None, ask_name=False)
    assert (code, client.sent) == (0, [])


@pytest.mark.parametrize("kind", [pygame.TEXTINPUT, pygame.WINDOWMOVED])
def test_an_event_that_changes_nothing_does_not_cancel_the_frame_that_is_due(kind):
    app = Driver().app
    app.handle(key(pygame.KEYDOWN, pygame.K_TAB))
    app.handle(pygame.Event(kind, text="x"))
    assert app.frame_due_at <= app.clock()


def test_news_from_another_thread_ends_the_sleep_at_once(monkeypatch):
    monkeypatch.setattr(wakeup, "_LONGEST_S", 600)
    pygame.display.init()
    pygame.event.clear()
    alarm = wakeup.Wakeup()
    threading.Timer(0.01, alarm.set).start()
    while wakeup.WOKEN not in [event.type for event in pygame.event.get()]:
        alarm.sleep(600)
    assert alarm.is_set()


def test_an_idle_window_draws_the_court_cards_once_and_a_busy_one_does_not():
    loop = Loop(App(), Display(settings.Settings(window_size=(800, 600))))
    assert not loop.work_ahead(0.01)
    assert sum(loop.work_ahead(1) for _step in range(20)) == 13  # with the back
