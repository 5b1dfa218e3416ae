from dataclasses import replace

from msgspec import structs

from lanhearts import bots, coach
from lanhearts.bots import Mistake
from lanhearts.bots.turn import Turn
from lanhearts.coach.review_item import review_item
from lanhearts.rules import Rules, cards
from lanhearts.ui.words.coach import cost, mistake_kind, verdict
from lanhearts.views import DealResult, Player
from lanhearts.views.advice import MISTAKE_KINDS
from tests.bots.positions import facing, never_late, random_deal
from tests.coach import truth

FINISHED = replace(random_deal(Rules(), 4), scores=(0,) * 4)


def test_each_item_gives_a_true_reason_for_the_better_move():
    items = coach.review(FINISHED, 1, think_s=0.02)
    assert items
    for item in items:
        assert truth.holds(truth.Moment(FINISHED, 1, item.index, item.better), item.reason)


def item_for(position, played, better):
    mistake = Mistake(len(position.plays), cards(played), cards(better), 2.0)
    return review_item(Turn.of(position), mistake)


def test_a_queen_that_could_be_ducked_is_not_called_lost():
    position = facing("3C 4C 5C 2D 3D 7D 8D 3S 4S AS 2H 3H 7H", "2C 3C AC 6C | 5S 6S QS")
    item = item_for(position, "AS", "4S")
    assert (item.kind, item.reason.code, item.aside) == ("queen", "duck-points", None)


def test_leading_a_queen_that_would_have_come_home_is_said_to_have_lost_her_anyway():
    plays = "2C AC 3C 4C | AS 2S 3S 4S | KS 5S 6S 7S | JS 8S 9S TS"
    position = facing("AC KC QC JC AD KD QD JD AH JS QS KS AS", plays)
    item = item_for(position, "QS", "KC")
    assert item.aside is None  # With the moon on, she is wanted.
    plays = "2C AC 3C 4C | AS 2S 3S 4S | 5C 6C 7C 2H | 5S 3H KS 6S"
    item = item_for(facing("AC KC QC JC 5C AD KD QD AH KH QS KS AS", plays), "QS", "KD")
    assert "Q♠ was probably lost anyway" in verdict(item)


def test_a_match_is_summed_up_deal_by_deal_for_one_person():
    players = tuple(Player(name=name, person=name) for name in "abcd")
    result = DealResult(position=FINISHED, players=players, points=(0,) * 4, scores=(0,) * 4)
    spoilt = structs.replace(result, cheat="illegal-play")
    cut_short = structs.replace(result, position=replace(FINISHED, plays=()))
    (found,) = coach.match_mistakes([spoilt, result, cut_short], "b")
    assert (found.deal, found.cost > 5) == (FINISHED.deal, True)
    assert set(found.kinds) <= set(MISTAKE_KINDS)
    assert coach.match_mistakes([result], "nobody") == ()
    assert len(set(map(mistake_kind, MISTAKE_KINDS))) == len(MISTAKE_KINDS)


def test_a_review_names_the_move_that_hint_gives_and_never_faults_it():
    items = coach.review(FINISHED, 2, think_s=0.02)
    assert items
    for item in items:
        position = truth.Moment(FINISHED, 2, item.index).position.seen_by(2)
        assert bots.choose(position, "expert", clock=never_late) == item.better != item.played


def test_leading_a_high_spade_is_blamed_for_catching_the_queen():
    position = facing("AC 4C 5C 2D 3D 7D 8D 3S 4S AS 2H 3H 7H", "2C AC 3C 6C")
    item = item_for(position, "AS", "7D")
    assert (item.kind, item.reason.code) == ("queen", "catches-queen")


def test_a_spade_that_counts_is_blamed_for_its_own_points_and_not_for_the_queens():
    hand = "AC 6C 5C 2D 3D 7D 8D 7S QS AS 2H 3H 7H"
    position = facing(hand, "2C 4C KC 6C | 2S", variant="black-maria")
    assert "A♠ counts 7 points itself" in verdict(item_for(position, "AS", "7S"))


def test_a_cost_that_is_mostly_the_match_is_not_given_in_points():
    hand, plays = "3C 4C 5C 2D 3D 7D 8D 3S 4S AS 2H 3H 7H", "2C 3C AC 6C | 5S 6S QS"
    mistake = Mistake(7, cards("AS"), cards("4S"), 40.0)
    item = review_item(Turn.of(facing(hand, plays, deals=1)), mistake)
    assert (item.reason.code, cost(item)) == ("duck-points", "Could cost the match")
    assert "The match is at stake" in verdict(item)
