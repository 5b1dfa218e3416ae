"""Random clicks and keys: under views and sizes that change at random, and against real nodes."""

import random

import pygame
import pytest
from msgspec.structs import replace

from lanhearts.rules import Rules
from lanhearts.ui.window.app import App
from lanhearts.views import Hold, Notice
from tests.ui.window.driver import Driver, at_table
from tests.ui.window.gallery import BUSY, CHAT, LOBBY, PEOPLE, PHONES, finished, sample
from tests.ui.window.monkey import ROUND, evening, quickly

KEYS = ("tab", "tab", "return", "space", "escape", "backspace", "home", "end")
KEYS += ("left", "right", "up", "down", *"sclhvrt")
TEXTS = ("", "0", "999999999", "Ա" * 300, "{x}\x00\u202e", "😀́", "²")


def some_view(chance):
    deal = sample(
        Rules(players=chance.choice((3, 4, 6))), number=2, you=chance.choice((0, 1, None))
    )
    hold = chance.choice((None, None, Hold(kind="stuck"), Hold(kind="absent", names=("W" * 32,))))
    tables = (
        deal.waiting(),
        deal.dealing(),
        deal.passing(),
        deal.after(7),
        deal.scored(),
        finished(),
    )
    table = replace(chance.choice(tables), hold=hold, chat=CHAT[: chance.randrange(3)])
    there = at_table(table, people=PEOPLE, phones=chance.choice((None, PHONES)))
    failed = replace(BUSY, failure=Notice("wrong-password"))
    return chance.choice((LOBBY, BUSY, failed, replace(LOBBY, stage="searching"), *[there] * 8))


def monkey(window, chance, steps):
    for _step in range(steps):
        roll, controls = chance.random(), [each for each in window.controls.drawn if each.visible]
        if roll < 0.08:
            window.show(some_view(chance))
        elif roll < 0.5 and controls:
            window.click_at(chance.choice(controls).visible.center)
        elif roll < 0.6:
            window.click_at([chance.randrange(side) for side in window.surface.get_size()])
        elif roll < 0.68:
            window.type(chance.choice(TEXTS))
        elif roll < 0.685:
            window.surface = pygame.Surface(chance.choice(((800, 600), (500, 400), (820, 1000))))
        else:
            window.press(chance.choice(KEYS))
        assert window.app.stack and window.text
        assert window.controls.find(window.controls.focus), "the keyboard has nowhere to be"


@pytest.mark.parametrize("seed", range(2))
def test_no_order_of_input_and_news_breaks_the_window(seed, monkeypatch):
    monkeypatch.setattr(App, "background", lambda *_: None)  # no doctor, no review
    monkeypatch.setattr(App, "quit", lambda _app: None)
    monkey(Driver(BUSY), random.Random(seed), 200)


@pytest.mark.parametrize("seed", [4, 3])  # one laptop, and two
def test_real_nodes_accept_what_the_screens_offer_and_no_screen_waits_in_vain(seed):
    with quickly():
        counts = evening(seed, 2 * ROUND)
    assert counts["presses"] > ROUND
