"""Sets of cards as 64-bit masks, sixteen bits to a suit, so numpy handles thousands at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lanhearts.rules import Card, Hand, Rules, Suit

Array = NDArray[Any]

SUIT = 0x1FFF
SHIFTS = np.array([[0], [16], [32], [48]])
count = np.bitwise_count


def place(card: Card) -> int:
    """Which bit stands for this card."""
    return card.number // 13 * 16 + card.rank - 2


CARD_AT = {place(card): card for card in Card}


def mask_of(hand: Iterable[Card]) -> int:
    return sum(1 << place(card) for card in hand)


def hand_of(mask: int) -> Hand:
    return tuple(card for bit, card in CARD_AT.items() if int(mask) >> bit & 1)


HEARTS = mask_of(card for card in Card if card.suit is Suit.HEARTS)


def by_suit(masks: Array) -> Array:
    """Masks of shape (..., N) as thirteen-bit masks of shape (..., 4, N)."""
    suits: Array = masks[..., None, :] >> SHIFTS & SUIT
    return suits


def members(masks: Array) -> tuple[Array, Array]:
    """For every card in every mask, in order: the mask's index and the card's place."""
    flags = np.unpackbits(masks.astype("<i8").view(np.uint8), bitorder="little")
    found = np.flatnonzero(flags.view(np.bool_))
    return found >> 6, found & 63


def lowest(masks: Array) -> Array:
    """The place of each mask's lowest card."""
    places: Array = count((masks & -masks) - 1).astype(np.int64)
    return places


@dataclass(frozen=True)
class Pack:
    """What a variant and a seat count say about the cards."""

    deck: int
    opener: int
    penalties: int
    counting: int  # the cards worth anything but 0
    plain: int  # the cards that differ from their suit's others by rank alone
    values: Array  # by place
    sums: Array  # at suit << 13 | thirteen-bit mask: what those cards are worth together
    total: int  # of the penalty cards

    def worth(self, suits: Array) -> Array:
        """The value of each suit's cards, given masks split `by_suit`."""
        sums: Array = self.sums.take(suits + (SHIFTS << 9))
        return sums


def pack_of(rules: Rules) -> Pack:
    return _pack(Rules(rules.variant, rules.players))


@cache
def _pack(rules: Rules) -> Pack:
    values = np.zeros(64, np.int16)
    for card, value in rules.values.items():
        values[place(card)] = value
    sums = np.zeros((4, 1), np.int16)
    for rank in range(13):
        sums = np.hstack([sums, sums + values[SHIFTS + rank]])
    plain = (card for card in rules.deck if values[place(card)] == values[place(card) & 48])
    return Pack(
        deck=mask_of(rules.deck),
        opener=mask_of([rules.opener]),
        penalties=mask_of(filter(rules.is_penalty, rules.deck)),
        counting=mask_of(rules.values),
        plain=mask_of(plain) & ~mask_of([rules.opener]),
        values=values,
        sums=sums.ravel(),
        total=int(values[values > 0].sum()),
    )
