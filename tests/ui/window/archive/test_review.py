"""Asking the expert about a deal."""

import threading

import pytest

from lanhearts import coach, i18n
from lanhearts.ui.window.archive import ReplayScreen, ReviewScreen
from lanhearts.ui.window.learning.practice import PracticeScreen
from lanhearts.views.advice import Reason, ReviewItem
from tests.archive.matches import random_match
from tests.ui.window.archive.waiting import until

MATCH = random_match(1)
DEAL = MATCH.results[1].position
LATE = next(index for index, play in enumerate(DEAL.plays) if index > 20 and play.seat == 2)
MISTAKES = [
    ReviewItem(
        index=LATE,
        played=(DEAL.plays[LATE].card,),
        better=DEAL.hands[2][:1],
        cost=4.26,
        kind="queen",
        reason=Reason("lead-no-queen", DEAL.hands[2][:1]),
        aside=Reason("queen-anyway", DEAL.hands[2][:1], numbers=(81,)),
    ),
    ReviewItem(
        index=None,
        played=DEAL.passes[2],
        better=DEAL.hands[2][:3],
        cost=1.0,
        kind="pass",
        reason=Reason("pass-high", DEAL.hands[2][:3]),
    ),
]


@pytest.fixture
def reviewed(window, monkeypatch):
    def reviewing(expert):
        monkeypatch.setattr(coach, "review", expert)
        driver = window(ReviewScreen, MATCH, 1, 2)
        return until(driver, lambda: driver.app.screen.mistakes is not None)

    return reviewing


def test_the_real_expert_finds_fault_with_random_play(reviewed):
    real = coach.review
    driver = reviewed(lambda position, seat, **_: real(position, seat, think_s=0.01))
    assert "Could cost the match" in driver.text  # It is the last deal.


def test_a_mistake_leads_to_the_moment_before_it(reviewed):
    driver = reviewed(lambda *_, **__: MISTAKES)
    assert f"Trick {LATE // 4 + 1} Cost: about 4.3 points" in driver.text
    replay = driver.click("mistake 1").app.screen
    assert isinstance(replay, ReplayScreen) and replay.seat == replay.cursor.deal.turn == 2
    assert replay.cursor.deal.plays == DEAL.plays[:LATE]
    assert f"{DEAL.hands[2][0].label} was better than" in driver.text
    assert "high cards win" in driver.press("escape").click("mistake 2").text


def test_an_item_says_why_and_can_be_tried_again_from_there(reviewed):
    driver = reviewed(lambda *_, **__: MISTAKES)
    assert "taking her yourself. Q♠ was probably lost anyway" in driver.text
    practice = driver.click("again 1").app.screen
    assert isinstance(practice, PracticeScreen)
    assert (practice.game.view.you, practice.game.view.must_move) == (2, True)
    assert practice.game.view.deal.position.plays == DEAL.plays[:LATE]
    assert isinstance(driver.click("back").app.screen, ReviewScreen)


def test_a_faultless_deal_is_praised(reviewed):
    assert "Well played" in reviewed(lambda *_, **__: []).text


def test_no_armenian_word_is_cut_short(reviewed):
    i18n.set_language("hy")
    driver = reviewed(lambda *_, **__: MISTAKES)
    assert driver.app.ui.clipped == driver.click("mistake 2").app.ui.clipped == []


def test_the_window_stays_alive_meanwhile_and_closing_it_stops_the_expert(window, monkeypatch):
    closed, ended, went_on = threading.Event(), threading.Event(), []

    def slow_expert(position, seat, progress):
        try:
            closed.wait(120)
            progress(1, 10)
            went_on.append(True)
        finally:
            ended.set()

    monkeypatch.setattr(coach, "review", slow_expert)
    driver = window(ReviewScreen, MATCH, 0, 0)
    assert "going through the moves" in driver.text
    driver.click("back")
    closed.set()
    assert ended.wait(120) and not went_on
