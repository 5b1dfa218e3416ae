import json
from collections import Counter
from dataclasses import replace
from random import Random

import msgspec
import pytest

from lanhearts import bots, coach, i18n
from lanhearts.bots.turn import Turn
from lanhearts.coach import play_facts
from lanhearts.coach.situation import Situation
from lanhearts.rules import VARIANTS, IllegalMove, Rules, Suit, cards
from lanhearts.ui.words.coach import why
from lanhearts.ui.words.reasons import SENTENCES
from lanhearts.views.advice import Reason
from tests.bots.positions import TABLES, facing, name, with_house_rules
from tests.cli.program import call
from tests.coach import truth

HAND = "3C 4C 5C 2D 3D 7D 8D 3S 4S AS 2H 3H 7H"
UNDER_THE_QUEEN = facing(HAND, "2C 3C AC 6C | 5S 6S QS")


@pytest.mark.parametrize("rules", TABLES, ids=name)
def test_every_fact_that_could_be_given_is_true_of_the_real_deal(rules):
    rules = with_house_rules(rules, Random(name(rules)))
    found = [pair for at in truth.played(rules, 1, "easy")[::3] for pair in truth.candidates(at)]
    assert len({reason.code for _, reason in found}) > 5
    assert [reason for at, reason in found if not truth.holds(at, reason)] == []


def test_the_reasons_given_are_true_and_few_are_general():
    given = Counter()
    for variant in VARIANTS:
        for at in truth.played(Rules(variant), 2)[::5]:
            reason = truth.explain(at)
            assert truth.holds(at, reason), reason
            assert msgspec.msgpack.decode(msgspec.msgpack.encode(reason), type=Reason) == reason
            given[reason.code] += 1
    assert sum(given[code] for code in coach.GENERAL) <= given.total() / 5


def test_the_checker_catches_a_reason_that_is_given_at_another_moment():
    moments = truth.played(Rules(), 1, "easy")
    found = [pair for at in moments for pair in truth.candidates(at)]
    at, reason = next((at, reason) for at, reason in found if reason.code == "duck")
    assert truth.holds(at, reason)
    assert not truth.holds(at, Reason("lead-safe", at.move))
    assert not truth.holds(at, Reason("duck", at.move, at.move))


def test_a_hint_is_the_experts_move_and_says_why():
    move, reason = coach.advise(UNDER_THE_QUEEN, think_s=0.05)
    assert move in (cards("3S"), cards("4S"))
    assert why(reason).endswith("stays under Q♠, so the points in this trick go to someone else.")


def test_a_card_that_loses_the_match_for_certain_is_named():
    hand, plays = "2D 3D 4D 5D 6D 7D 8D 3C 3S QS 2H 3H 4H", "2C AC 4C 3C | 5S 6H 3S AS | 9C 5H KC"
    _, reason = coach.advise(facing(hand, plays, (50, 40, 95, 80)), think_s=0.02)
    assert (reason.code, reason.others) == ("sure-loss", cards("QS"))


def test_a_bad_move_is_not_given_a_good_reason():
    assert coach.explain(UNDER_THE_QUEEN, cards("AS")).code == "outdone"


def test_an_illegal_move_has_no_reason():
    with pytest.raises(IllegalMove) as refused:
        coach.explain(UNDER_THE_QUEEN, cards("2H"))
    assert refused.value.code == "must-follow-suit"


def test_the_hidden_hands_play_no_part():
    at = next(at for at in truth.played(Rules(), 1, "easy")[20:] if len(at.legal) > 3)
    hands = [hand if seat == at.seat else None for seat, hand in enumerate(at.position.hands)]
    blind = replace(at.position, hands=tuple(hands))
    assert coach.explain(at.position, at.move) == coach.explain(blind, at.move)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_reason_has_a_check_and_a_sentence_of_at_most_160_characters(language):
    assert SENTENCES.keys() == truth.CHECKS.keys()
    longest = cards("TC TD TH")
    with i18n.speaking(language):
        for code in SENTENCES:
            sentence = why(Reason(code, longest, longest, Suit.DIAMONDS, 0, (100, 100)))
            assert len(sentence) <= 160, code
            assert "{" not in sentence


@pytest.mark.parametrize("level", bots.LEVELS)
def test_explaining_adds_two_keys_and_leaves_the_move_alone(level):
    line = json.dumps(UNDER_THE_QUEEN.to_dict()).encode()
    options = ("advise", "--level", level, "--think", "0")
    plain, explained = (json.loads(call(*options, *o, stdin=line).out) for o in ([], ["--explain"]))
    reason = coach.explain(UNDER_THE_QUEEN, cards([plain["play"]]))
    assert explained == plain | {"reason": reason.code, "why": why(reason)}


def test_baring_the_queen_is_never_called_shortening_a_suit():
    position = facing("AC JC 5C 2D 4D 6D KD 8S QS 6H JH 2H 3H", "2C AC 3C 6C")
    situation = Situation(Turn.of(position))
    found = [fact.find(situation, cards("8S")) for fact in play_facts.FACTS]
    assert "shorten" not in [reason.code for reason in found if reason]


def test_a_hand_of_winners_is_told_that_it_is_one():
    position = facing("AC KC QC JC AD KD QD JD AH JS QS KS AS", "2C AC 3C 4C")
    assert coach.explain(position, cards("KC")).code == "all-win"
