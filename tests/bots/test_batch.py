from random import Random

import numpy as np
import pytest

from lanhearts.bots import policy, utility, worlds
from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import hand_of, mask_of, place
from lanhearts.bots.features import Sight
from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Deal, Rules, cards, outcome
from tests.bots.positions import TABLES, before, facing, name, random_deal, with_house_rules


def after_the_pass(position):
    hands = np.array([[mask_of(hand)] for hand in position.hands])
    batch = Batch(position.rules, position.deal, np.array(position.scores)[:, None], hands)
    for gift in position.passes:
        for card in gift or ():
            batch.move(np.array([place(card)]))
    return batch


@pytest.mark.parametrize("table", TABLES, ids=name)
def test_a_batch_agrees_with_the_engine_on_turns_legal_cards_and_scores(table):
    for seed in range(8):
        rules = with_house_rules(table, Random(seed))
        position = random_deal(rules, seed, lopsided=seed > 1)
        batch = after_the_pass(position)
        deal = Deal.start(rules, position.deal, position.hands, position.passes)
        for seat, card in position.plays:
            assert (batch.turn[0], hand_of(batch.legal()[0])) == (seat, deal.legal())
            batch.move(np.array([place(card)]))
            deal = deal.play(seat, card)
        assert batch.over
        expected = outcome(deal, position.deal, position.scores).scores
        assert tuple(utility.scores_after(batch)[:, 0]) == expected


@pytest.mark.parametrize("table", TABLES, ids=name)
def test_the_network_reads_the_same_numbers_whether_the_other_hands_are_open_or_not(table):
    position = random_deal(table, 3)
    batch = after_the_pass(position)
    for index, (_, card) in enumerate(position.plays):
        if index % 7 == 1:
            blind = worlds.seen(Turn.of(before(position, index)))
            sights = [Sight(each, worlds.ONLY) for each in (batch, blind)]
            offers = [sight.offers(worlds.ONLY, np.array([place(card)])) for sight in sights]
            assert np.array_equal(sights[0].situation(), sights[1].situation())
            assert np.array_equal(*offers)
        batch.move(np.array([place(card)]))


def test_cards_with_only_gone_cards_between_them_are_one_choice_unless_their_values_differ():
    position = facing("AC 4C 7C 9C 2D 3D 4D JS QS KS AS 2H 3H", "2C AC 5C 6C")
    seen = worlds.seen(Turn.of(position))
    assert hand_of(policy.choices(seen)[0][0]) == cards("4C 9C 2D JS QS KS")
    assert hand_of(seen.equals(np.array([place(Card.C4)]))[0]) == cards("4C 7C")


def worth_to_seat_0(scores, penalties, **rules):
    batch = Batch(Rules(**rules), 1, np.array(scores)[:, None], np.zeros((4, 1), np.int64))
    batch.penalty[:, 0] = penalties
    return utility.worth(batch)[0, 0]


def test_at_the_start_of_a_match_a_deal_is_worth_its_margin_in_points():
    assert worth_to_seat_0([0, 0, 0, 0], [2, 13, 11, 0]) == 8 - 2
    assert worth_to_seat_0([0, 0, 0, 0], [26, 0, 0, 0]) == 26


def test_near_the_end_points_are_worth_more_on_the_leader_than_on_a_seat_about_to_go_out():
    scores = [60, 50, 90, 70]
    assert worth_to_seat_0(scores, [0, 20, 0, 6]) > worth_to_seat_0(scores, [0, 0, 20, 6]) + 20


def test_a_moon_that_ends_a_lost_match_is_worth_less_than_a_quiet_deal():
    scores = [75, 45, 80, 80]
    assert worth_to_seat_0(scores, [26, 0, 0, 0]) < worth_to_seat_0(scores, [6, 6, 7, 7])


def test_a_partners_points_cost_as_much_as_ones_own():
    own = worth_to_seat_0([0] * 4, [13, 13, 0, 0], variant="teams")
    assert own == worth_to_seat_0([0] * 4, [0, 13, 13, 0], variant="teams")
