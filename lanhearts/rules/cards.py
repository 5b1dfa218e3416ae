"""Cards and how they are written."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeGuard

from lanhearts.rules.errors import Malformed

RANKS = "23456789TJQKA"


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def sign(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]


# Emoji keyboards add a variation selector after a suit sign.
_SPELLINGS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f ")


class Card(StrEnum):
    """A card is its own name, such as "QS". Cards sort by suit, then by rank."""

    C2, C3, C4, C5, C6, C7, C8, C9, CT, CJ, CQ, CK, CA = (rank + "C" for rank in RANKS)
    D2, D3, D4, D5, D6, D7, D8, D9, DT, DJ, DQ, DK, DA = (rank + "D" for rank in RANKS)
    H2, H3, H4, H5, H6, H7, H8, H9, HT, HJ, HQ, HK, HA = (rank + "H" for rank in RANKS)
    S2, S3, S4, S5, S6, S7, S8, S9, ST, SJ, SQ, SK, SA = (rank + "S" for rank in RANKS)

    suit: Suit
    rank: int  # 2 to 14, the ace high
    number: int  # 0 to 51, in sorted order

    def __init__(self, name: str) -> None:
        self.suit = Suit(name[1])
        self.rank = RANKS.index(name[0]) + 2
        self.number = "CDHS".index(name[1]) * 13 + self.rank - 2

    @staticmethod
    def parse(text: object) -> "Card":
        """Read a card as people type it: "QS", "10h", "q♠"."""
        if type(text) is Card:
            return text
        if isinstance(text, str):
            try:
                return Card(text.strip().translate(_SPELLINGS).upper().replace("10", "T"))
            except ValueError:
                pass
        raise Malformed(f"{text!r:.40} is not a card; write rank then suit, such as QS or 10H")

    @property
    def label(self) -> str:
        """The card as it is printed: "10♥"."""
        return self[0].replace("T", "10") + self.suit.sign

    def __repr__(self) -> str:
        return str(self)

    def __lt__(self, other: str) -> bool:
        return self.number < Card.parse(other).number

    def __le__(self, other: str) -> bool:
        return self.number <= Card.parse(other).number

    def __gt__(self, other: str) -> bool:
        return self.number > Card.parse(other).number

    def __ge__(self, other: str) -> bool:
        return self.number >= Card.parse(other).number


Hand = tuple[Card, ...]
Named = str | Iterable[str]  # "QS 4H", or any cards or card names


def cards(names: Named) -> Hand:
    """A sorted hand from "QS 4H 9H", or from any cards or card names."""
    given = names.replace(",", " ").split() if isinstance(names, str) else names
    return tuple(sorted(map(Card.parse, given), key=lambda card: card.number))


def by_seat(hands: Iterable[Named | None]) -> tuple[Hand | None, ...]:
    """A hand or None for each seat. What is a hand already keeps its order."""
    return tuple(
        None if hand is None else hand if _is_hand(hand) else cards(hand) for hand in hands
    )


def _is_hand(given: Named) -> TypeGuard[Hand]:
    return type(given) is tuple and set(map(type, given)) <= {Card}
