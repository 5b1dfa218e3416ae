"""Playing for the match, and for a partner."""

import json
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import pytest

from lanhearts import bots
from lanhearts.bots import blunders, endings
from lanhearts.bots.turn import Turn
from lanhearts.rules import Position, cards, outcome
from tests.bots.positions import TABLES, before, facing, name, random_deal, with_house_rules

CASES = list(map(json.loads, Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("level", ["casual", "normal", "expert"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_known_position_gets_a_good_card_even_when_time_is_up(case, level):
    clock = partial(next, count(step=1000))
    assert bots.choose(Position.from_dict(case["position"]), level, clock=clock)[0] in case["good"]


@pytest.mark.parametrize("level", ["casual", "normal", "expert"])
def test_the_leader_ends_the_match_when_it_can(level):
    hand = "3C 2D 3D 7D 8D 9D 2S 3S 4S 5S QS 2H 3H"
    plays = "2C 3C AC 6C | 4D 5H AD 2D | 4C 3H KC 5C | QC 7C 8C"
    position = facing(hand, plays, scores=(60, 10, 92, 70))
    assert endings.sound(Turn.of(position)) == cards("QS")
    assert bots.choose(position, level, think_s=0) == cards("QS")


@pytest.mark.parametrize("table", TABLES, ids=name)
def test_what_is_called_a_sure_win_or_loss_is_one_however_the_deal_goes_on(table):
    verdicts = 0
    for seed in range(14):
        rng = Random(seed)
        rules = replace(with_house_rules(table, rng), deals=1 if seed % 4 == 3 else None)
        finished = random_deal(rules, seed, lopsided=seed % 2 == 1)
        winners = outcome(finished.replay(), finished.deal, finished.scores).winners
        deal = replace(finished, plays=()).replay()
        for index, (seat, card) in enumerate(finished.plays):
            if index > 12:
                turn = Turn(finished, deal, seat, deal.hands[seat], deal.legal())
                verdict = endings.verdict(turn, card)
                if verdict:
                    assert winners and (seat in winners) == (verdict == "won")
                    verdicts += 1
            deal = deal.play(seat, card)
    assert verdicts > 10


@pytest.mark.parametrize(
    ("plays", "searched"),
    [
        ("2C 3C AC 6C | 4D 5D AD", False),
        ("2C 3C AC 6C | 6S 7S 8S", True),
        ("2C 3C AC 6C | 4D 5D AD 2D | 4C 3H KC 5C | 6D JD QD", True),
    ],
)
def test_in_a_last_deal_normal_searches_for_the_queen_and_after_the_first_tricks(plays, searched):
    hand = "3C 2D 3D 7D 8D 9D 2S 3S 4S 5S QS 2H 3H"
    assert blunders.needs_thought(Turn.of(facing(hand, plays, (60, 10, 92, 70)))) == searched
    assert not blunders.needs_thought(Turn.of(facing(hand, plays, (60, 10, 50, 70))))


def test_far_from_the_end_every_card_is_sound():
    position = replace(before(random_deal(TABLES[1], 1), 30), scores=(0, 20, 40, 73))
    assert endings.sound(Turn.of(position)) == Turn.of(position).legal
