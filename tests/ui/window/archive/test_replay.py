"""Stepping through a match on the table."""

import dataclasses
import math

import pytest
from msgspec.structs import replace

from lanhearts import i18n
from lanhearts.rules import Rules
from lanhearts.ui.window.archive import ReplayScreen
from lanhearts.ui.window.archive.cursor import Cursor
from tests.archive.matches import random_match

MATCH = random_match(1)
FIRST = MATCH.results[0].position


def place(driver):
    cursor = driver.app.screen.cursor
    return cursor.deal_index, cursor.moment


def test_the_mouse_steps_by_card_trick_and_deal(window):
    driver = window(ReplayScreen, MATCH)
    assert "Ani will pass" in driver.text and "to Aram" in driver.text
    assert "Ani got" in driver.click("card +1").text and "from Olive Bot" in driver.text
    assert "leads 2♣" in driver.click("card +1").text
    assert "takes the trick" in driver.click("trick +1").text
    assert place(driver.click("trick -1", "card -1")) == (0, 0)
    assert "Deal 2 of 2" in driver.click("deal +1").text
    assert place(driver.click("timeline")) in ((1, 26), (1, 27))


def test_the_keys_do_the_same_and_run_on_into_the_next_deal(window):
    driver = window(ReplayScreen, MATCH)
    assert place(driver.press("left", "right", "down", "down", "up")) == (0, 5)
    assert place(driver.press("end", "right")) == (1, 0)
    assert place(driver.press("left")) == (0, 53)
    assert place(driver.press("page down", "page down", "end", "right")) == (1, 53)
    assert "win" in driver.text
    assert "Aram will pass" in driver.press("home", "v").text


def test_it_plays_a_deal_through_and_stops_at_its_end(window):
    driver = window(ReplayScreen, MATCH).press("end", "up", "space")
    for _ in range(6):
        driver.wait(2)
    assert place(driver) == (0, 53) and not driver.app.screen.playing


def test_a_still_replay_stops_asking_for_frames(window):
    driver = window(ReplayScreen, MATCH).press("down", "down")
    assert any(driver.wait(1).app.ui.wake_at == math.inf for _ in range(500))


def test_every_hand_is_open_and_the_scores_are_those_of_the_moment():
    cursor = Cursor(MATCH, 1)
    start = cursor.table(0)
    cursor.go(99)
    end = cursor.table(0)
    assert start.deal.hands == MATCH.results[1].position.hands
    assert tuple(seat.score for seat in start.seats) == MATCH.results[0].scores
    assert tuple(seat.score for seat in end.seats) == MATCH.results[1].scores
    assert (start.winners, end.winners) == ((), MATCH.winners)


@pytest.mark.parametrize(
    "rules",
    [Rules("omnibus", 3, deals=1), Rules("spot", 6, deals=1), Rules("teams", passing="none")],
)
def test_every_kind_of_table_replays_in_armenian_with_no_word_cut(window, rules):
    i18n.set_language("hy")
    driver = window(ReplayScreen, random_match(1, rules))
    for key in ("right", "right", "down", "end"):
        assert driver.press(key).app.ui.clipped == []
    assert driver.app.screen.cursor.deal.phase == "over"


@pytest.mark.parametrize(
    "made_out",
    [
        {"plays": (*FIRST.plays[:6], FIRST.plays[0])},
        {"hands": (None,) * 4, "passes": (None,) * 4, "plays": ()},
    ],
)
def test_a_deal_spoilt_by_cheating_ends_with_the_verdict(window, made_out):
    position = dataclasses.replace(FIRST, **made_out)
    spoilt = replace(MATCH.results[0], position=position, cheat="card-not-held", named=("Aram",))
    driver = window(ReplayScreen, replace(MATCH, results=(spoilt,)))
    driver.press("right", "end")
    assert "Aram" in driver.text and "moon" in driver.text and driver.app.ui.clipped == []
    assert "cannot be reviewed" in driver.click("review").text
