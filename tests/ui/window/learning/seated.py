"""Plays a local game in the window, with its work done at once and its pauses skipped."""

from lanhearts.rules import cards
from tests.ui.window.driver import Driver


def opened(make, view=None, size=(800, 600), **chosen):
    window = Driver(view, size=size, **{"reduced_motion": True} | chosen)
    window.app.background = lambda work, done: done(work())
    window.app.open(make)
    return settled(window.draw())


def settled(window):
    while window.app.screen.game.task:
        window.wait(3)
    return window.wait(3)


def play(window, names):
    for card in cards(names):
        window.click_card(card)
    return settled(window.click("prompt"))
