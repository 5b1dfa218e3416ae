"""A fast rule-based bot. It is the arena's yardstick, so its play must never change."""

from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Hand, Position, Suit, cards


def choose(position: Position) -> Hand:
    """The cards to pass, or one card to play."""
    return move(Turn.of(position))


def move(turn: Turn) -> Hand:
    if turn.deal.passing:
        worst_first = sorted(turn.hand, key=lambda card: -_danger(turn, card))
        return cards(worst_first[: turn.deal.rules.pass_size])
    if not turn.deal.trick:
        return (_lead(turn),)
    if turn.legal[0].suit is turn.deal.trick[0].card.suit:
        return (_follow(turn),)
    return (_discard(turn),)


def _unseen(turn: Turn, suit: Suit) -> list[Card]:
    return [card for card in turn.unseen if card.suit is suit]


def _danger(turn: Turn, card: Card) -> float:
    """How much a seat would like to be rid of this card."""
    rules = turn.deal.rules
    length = sum(held.suit is card.suit for held in turn.hand)
    if rules.value(card) < 0:
        return -100
    if card.suit is Suit.SPADES:
        if card.rank < Card.SQ.rank:
            return card.rank - 14
        if rules.is_penalty(card) or Card.SQ in _unseen(turn, Suit.SPADES):
            return 8 if turn.deal.passing and length > 4 else 30 + rules.value(card)
    return card.rank + 2 * (card.suit is Suit.HEARTS) - 0.7 * length


def _lead(turn: Turn) -> Card:
    rules = turn.deal.rules

    def risk(card: Card) -> float:
        others = _unseen(turn, card.suit)
        if not others:
            return 50 + rules.value(card)
        wins = sum(other.rank < card.rank for other in others) / len(others)
        if card.suit is not Suit.SPADES:
            return 10 * wins + 0.3 * abs(min(rules.value(card), 0))
        if card.rank >= Card.SQ.rank and (rules.is_penalty(card) or Card.SQ in others):
            return 20 + 20 * wins
        guarding = any(held.suit is Suit.SPADES and held >= Card.SQ for held in turn.hand)
        if Card.SQ in others and not guarding:
            return wins - 1  # low spades smoke the queen out
        return 10 * wins + 4 * (Card.SQ in turn.hand)

    return min(turn.legal, key=risk)


def _follow(turn: Turn) -> Card:
    rules, trick = turn.deal.rules, turn.deal.trick
    suit = trick[0].card.suit
    best = max((play for play in trick if play.card.suit is suit), key=lambda play: play.card.rank)
    points = sum(rules.value(play.card) for play in trick)
    last = len(trick) == rules.players - 1
    under = [card for card in turn.legal if card.rank < best.card.rank]
    over = [card for card in turn.legal if card.rank > best.card.rank]
    cheapest = min(reversed(over), key=rules.value, default=None)
    free = last or not turn.deal.tricks
    if cheapest is not None:
        total = points + rules.value(cheapest)
        dumps = any(rules.value(card) > 0 for card in under)
        if (free and total <= 0 and not dumps) or points < 0 or (last and not under):
            return cheapest
    if under:
        sign = -1 if best.seat in rules.side(turn.seat) else 1
        return max(under, key=lambda card: (sign * rules.value(card), card.rank))
    return min(over, key=lambda card: (abs(rules.value(card)), card.rank))


def _discard(turn: Turn) -> Card:
    rules, trick = turn.deal.rules, turn.deal.trick
    followed = (play for play in trick if play.card.suit is trick[0].card.suit)
    ours = max(followed, key=lambda play: play.card.rank).seat in rules.side(turn.seat)
    return max(
        turn.legal,
        key=lambda card: _danger(turn, card) - ours * 5 * max(rules.value(card), 0),
    )
