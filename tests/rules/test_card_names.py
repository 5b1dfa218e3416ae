"""Card names do wherever a card does, and impossible hands are refused."""

from dataclasses import replace
from random import Random

import pytest

from lanhearts import bots
from lanhearts.rules import Card, Deal, IllegalMove, Malformed, Position, Rules
from tests.rules.dealer import played_out

PLAYED = played_out(Rules(), Random(2))
HANDS = list(PLAYED.hands)
SPELLINGS = pytest.mark.parametrize("spell", [str, lambda card: card.label.lower()])


@SPELLINGS
def test_a_deal_played_by_name_is_the_deal_played_with_cards(spell):
    hands = [[spell(card) for card in reversed(hand)] for hand in HANDS]
    deal = Deal.start(Rules(), 1, hands, [" ".join(map(spell, gift)) for gift in PLAYED.passes])
    for seat, card in PLAYED.plays:
        assert deal.refusal(seat, spell(card)) is None
        deal = deal.play(seat, spell(card))
    assert deal == PLAYED.replay()
    assert {type(card) for _, card in deal.plays} == {Card}
    assert Deal(Rules(), hands).legal() == (Card.C2,)
    assert Rules().value(spell(Card.SQ)) == 13 and Rules().is_penalty(spell(Card.HT))
    assert spell(Card.H9) < Card.HT < spell(Card.HJ)


@SPELLINGS
@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_bot_takes_a_position_written_with_names(spell, level):
    view = replace(PLAYED, plays=PLAYED.plays[:21]).seen_by(PLAYED.plays[21].seat)
    hands, passes = (
        [hand and list(map(spell, hand)) for hand in each] for each in (view.hands, view.passes)
    )
    plays = [(seat, spell(card)) for seat, card in view.plays]
    named = Position(Rules(), 1, view.scores, hands, passes, plays, view.seat)
    assert named == view
    assert bots.choose(named, level, think_s=0)[0] in view.replay().legal()


def test_a_name_that_is_no_card_is_malformed_and_a_wrong_card_or_seat_is_illegal():
    deal = Deal.start(Rules(), 4, [None] * 4)
    with pytest.raises(Malformed, match="'2X' is not a card"):
        deal.play(0, "2X")
    for seat, card in [(0, "3C"), (-1, "2C"), (4, "2C")]:
        with pytest.raises(IllegalMove):
            deal.play(seat, card)


@pytest.mark.parametrize(
    ("rules", "hands", "reason"),
    [
        (Rules(), [HANDS[0]] * 4, "is dealt twice"),
        (Rules(), [["2C"] * 13, None, None, None], "2C is dealt twice"),
        (Rules(), [None, HANDS[1][1:], None, None], "seat 1 is dealt 12 cards, not 13"),
        (Rules(), HANDS[:3], "4 players, but 3 hold hands"),
        (Rules(players=3), [Rules().deck[:17], None, None], "2D is taken out of the deck"),
    ],
)
def test_impossible_hands_are_refused_with_the_reason(rules, hands, reason):
    with pytest.raises(Malformed, match=reason):
        Deal.start(rules, 1, hands)
    with pytest.raises(Malformed, match=reason):
        replace(PLAYED, rules=rules, hands=hands).replay()
