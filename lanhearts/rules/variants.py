"""The variants, and what changes with the number of players."""

from collections.abc import Mapping
from dataclasses import dataclass

from lanhearts.rules.cards import Card, Hand, Suit, cards

HEARTS = [card for card in Card if card.suit is Suit.HEARTS]
CLASSIC = dict.fromkeys(HEARTS, 1) | {Card.SQ: 13}


@dataclass(frozen=True)
class Variant:
    values: Mapping[Card, int]
    target: int = 100
    partners: bool = False  # those who sit opposite share one score


VARIANTS: Mapping[str, Variant] = {
    "classic": Variant(CLASSIC),
    "omnibus": Variant(CLASSIC | {Card.DJ: -10}),
    "spot": Variant({heart: heart.rank for heart in HEARTS} | {Card.SQ: 25}, target=500),
    "black-maria": Variant(CLASSIC | {Card.SK: 10, Card.SA: 7}),
    "teams": Variant(CLASSIC, target=200, partners=True),
}


@dataclass(frozen=True)
class Seating:
    taken_out: Hand
    pass_size: int
    rotation: tuple[int, ...]  # seats to the left; below zero, to the right


SEATINGS: Mapping[int, Seating] = {
    3: Seating(cards("2D"), 3, (1, -1)),
    4: Seating((), 3, (1, -1, 2)),
    5: Seating(cards("2D 2C"), 3, (1, -1, 2, -2)),
    6: Seating(cards("2D 3D 3C 4C"), 2, (1, -1, 2, -2, 3)),
}
