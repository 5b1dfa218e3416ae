from dataclasses import replace
from functools import partial
from random import Random

import pytest

from lanhearts import bots
from lanhearts.bots import arena, critique
from lanhearts.bots.turn import Turn
from lanhearts.rules import Rules, RulesError, cards
from tests.bots.positions import before, facing, random_deal

review = partial(bots.review, think_s=0.02)


def test_taking_a_queen_that_could_be_ducked_is_a_costly_mistake():
    hand = "3C 4C 5C 2D 3D 7D 8D 3S 4S AS 2H 3H 7H"
    turn = Turn.of(facing(hand, "2C 3C AC 6C | 5S 6S QS"))
    better, cost = critique.improve(turn, cards("AS"), 0.1)
    assert better in (cards("3S"), cards("4S"))
    assert 9 < cost < 17
    assert critique.improve(turn, cards("3S"), 0.1) is None
    assert critique.improve(turn, cards("4S"), 0.1) is None


def test_a_review_lists_a_random_players_mistakes_costliest_first_and_reports_progress():
    finished = replace(random_deal(Rules(), 4), scores=(0,) * 4)
    heard = []
    found = review(finished, 1, progress=lambda *counts: heard.append(counts))
    assert heard == [(done, len(heard) - 1) for done in range(len(heard))]
    assert found
    assert [mistake.cost for mistake in found] == sorted((m.cost for m in found), reverse=True)
    for mistake in found:
        if mistake.index is None:
            assert mistake.played == finished.passes[1]
        else:
            assert finished.plays[mistake.index] == (1, *mistake.played)
            assert mistake.better[0] in before(finished, mistake.index).replay().legal()
    # The other hands, and so hindsight, play no part.
    assert review(finished.seen_by(1), 1) == found


def test_a_review_does_not_quarrel_with_sound_play():
    normal = partial(bots.choose, level="normal")
    finished, _ = arena.play_deal(arena.dealt(Rules(), 1, [0] * 4, Random(1)), [normal] * 4)
    assert review(finished, 0) == []


def test_only_a_finished_deal_and_a_real_seat_can_be_reviewed():
    finished = random_deal(Rules(), 4)
    with pytest.raises(RulesError, match="finished"):
        review(before(finished, 30), 0)
    with pytest.raises(RulesError, match="not a seat"):
        review(finished, 4)
