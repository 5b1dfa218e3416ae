"""Stepping through a finished deal."""

from dataclasses import replace

from lanhearts.archive.moments import Moments
from lanhearts.rules import Rules
from tests.archive.matches import random_match

PASSED = random_match(1).results[0].position


def test_a_deal_runs_from_the_hands_as_dealt_through_the_pass_to_the_last_card():
    moments = Moments(PASSED)
    dealt, passed, last = (moments.view(moment, 0, 1) for moment in (0, 1, len(moments) - 1))
    assert len(moments) == 54 and dealt.passing and dealt.hands == PASSED.hands
    assert (passed.gave, passed.received) == (PASSED.passes[0], PASSED.passes[3])
    assert len(last.tricks) == 13 and last.hands == ((),) * 4


def test_without_a_pass_the_first_moment_is_the_first_lead():
    moments = Moments(random_match(1, Rules(passing="none", deals=1)).results[0].position)
    assert (len(moments), moments.before(0), moments[0].phase) == (53, 0, "play")


def test_a_move_is_shown_at_the_moment_before_it():
    moments = Moments(PASSED)
    assert moments.before(None) == 0
    assert moments[moments.before(17)].plays == PASSED.plays[:17]


def test_stepping_by_tricks_stops_at_both_ends():
    moments = Moments(PASSED)
    assert [moments.next_trick(at, 1) for at in (0, 1, 3, 53)] == [1, 5, 5, 53]
    assert [moments.next_trick(at, -1) for at in (0, 1, 5, 7)] == [0, 0, 1, 5]


def test_a_spoilt_deal_ends_before_the_wrong_move():
    wrong_card = replace(PASSED, plays=(*PASSED.plays[:6], PASSED.plays[0]))
    wrong_pass = replace(PASSED, passes=PASSED.passes[::-1])
    assert Moments(wrong_card).last.plays == PASSED.plays[:6]
    assert len(Moments(wrong_pass)) == 1 and Moments(wrong_pass).before(9) == 0
