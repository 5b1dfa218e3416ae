"""The casual level: sound habits, but it counts no cards and plans no moon."""

from lanhearts.bots import blunders
from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Hand, Suit, cards


def choose(turn: Turn) -> Hand:
    deal = turn.deal
    if deal.passing:
        return cards(sorted(turn.hand, key=lambda c: -_burden(turn, c))[: deal.rules.pass_size])
    if not deal.trick:
        habit = _lead
    else:
        habit = _follow if turn.legal[0].suit is deal.trick[0].card.suit else _burden
    return (max(turn.legal, key=lambda c: (-blunders.handicap(turn, c, False), habit(turn, c))),)


def _queen_is_out(turn: Turn) -> bool:
    return Card.SQ not in turn.hand and all(card is not Card.SQ for _, card in turn.deal.plays)


def _burden(turn: Turn, card: Card) -> float:
    """How much it would like to be rid of this card."""
    catches_the_queen = card > Card.SQ and _queen_is_out(turn)
    low_spade = card.suit is Suit.SPADES and card < Card.SQ
    return card.rank + 2 * turn.deal.rules.value(card) + 10 * catches_the_queen - 8 * low_spade


def _lead(turn: Turn, card: Card) -> float:
    catches_the_queen = card > Card.SQ and _queen_is_out(turn)
    return -card.rank - 2 * abs(turn.deal.rules.value(card)) - 20 * catches_the_queen


def _follow(turn: Turn, card: Card) -> float:
    rules, trick = turn.deal.rules, turn.deal.trick
    if card < max(played for _, played in trick if played.suit is card.suit):
        return card.rank + 2 * rules.value(card)
    points = sum(rules.value(played) for _, played in trick) + rules.value(card)
    if len(trick) == rules.players - 1 or not turn.deal.tricks:
        return card.rank - 20 * points
    return -card.rank - 20 * points
