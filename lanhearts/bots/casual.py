"""The casual level: sound habits, but it counts no cards and plans no moon.

Of what has been played it remembers the court cards, how often each suit was led, and whether
everyone followed in the last trick. Each habit scores a card, and the highest score is played.
"""

from lanhearts.bots import blunders, endings
from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Hand, Suit, cards


def choose(turn: Turn) -> Hand:
    deal = turn.deal
    if deal.passing:
        return cards(sorted(turn.hand, key=lambda c: -_burden(turn, c))[: deal.rules.pass_size])
    if not deal.trick:
        habit = _lead
    else:
        habit = _follow if turn.legal[0].suit is deal.trick[0].card.suit else _discard
    handicaps = blunders.handicaps(turn, endings.near(turn))
    return (max(turn.legal, key=lambda card: (-handicaps[card], habit(turn, card))),)


def _lead(turn: Turn, card: Card) -> float:
    """Low, in a suit that the others still hold; low spades draw the queen out."""
    value, last = _value(turn, card), turn.deal.tricks[-1].plays
    risk = (value if _is_top(turn, card) else abs(value)) + max(_may_catch(turn, card), 0)
    if card.suit is last[0].card.suit:
        risk += 2 * sum(played.suit is not card.suit for _, played in last)
    if card.suit is Suit.HEARTS:
        risk -= 1
    if card.suit is Suit.SPADES and card < Card.SQ:
        risk += 2 if max(turn.hand) >= Card.SQ else -3 * (Card.SQ in turn.unseen)
    return -card.rank - 2 * risk - 1.5 * _rounds(turn, card.suit)


def _follow(turn: Turn, card: Card) -> float:
    """Duck as high as it can, but take a trick that looks free with a high card."""
    deal, value = turn.deal, _value(turn, card)
    if card < max(played for _, played in deal.trick if played.suit is card.suit):
        return card.rank + 2 * (-value if _partner_takes(turn) else value)
    last = len(deal.trick) == deal.rules.players - 1
    if not last and not _is_top(turn, card):
        value = abs(value)
    points = sum(_value(turn, played) for _, played in deal.trick) + value
    if deal.rules.no_tricks_bonus and len(deal.tricks) > 2 and turn.seat in deal.trickless:
        points += 1
    high_is_safe = last or points < 0 or not deal.tricks
    return (card.rank if high_is_safe else -card.rank) - 100 * points


def _discard(turn: Turn, card: Card) -> float:
    return _burden(turn, card) - 20 * _value(turn, card) * _partner_takes(turn)


def _burden(turn: Turn, card: Card) -> float:
    """How much it would like to be rid of this card."""
    low_spade = card.suit is Suit.SPADES and card < Card.SQ and not _queen_is_gone(turn)
    length = sum(held.suit is card.suit for held in turn.hand)
    costs = 2 * _value(turn, card) + 0.8 * _may_catch(turn, card)
    return card.rank + costs - 8 * low_spade - 0.7 * length


def _value(turn: Turn, card: Card) -> float:
    """What the card counts, where Q♠ counts 13. Of hearts it thinks alike, whatever they count."""
    values = turn.deal.rules.values
    return 1 if card.suit is Suit.HEARTS else 13 * values.get(card, 0) / values[Card.SQ]


def _may_catch(turn: Turn, card: Card) -> float:
    """What the court cards count that others could play under this one."""
    under = (c for c in turn.deal.rules.values if c.suit is card.suit and 10 < c.rank < card.rank)
    return sum(_value(turn, other) for other in under if other in turn.unseen)


def _is_top(turn: Turn, card: Card) -> bool:
    """Whether it knows that no higher card is out."""
    higher = (other for other in turn.unseen if other.suit is card.suit and other.rank > card.rank)
    return card.rank >= 10 and not any(higher)


def _queen_is_gone(turn: Turn) -> bool:
    return Card.SQ not in turn.unseen and Card.SQ not in turn.hand


def _rounds(turn: Turn, suit: Suit) -> int:
    return sum(trick.plays[0].card.suit is suit for trick in turn.deal.tricks)


def _partner_takes(turn: Turn) -> bool:
    taking = turn.deal.taking
    return taking is not None and taking.seat in turn.deal.rules.side(turn.seat)
