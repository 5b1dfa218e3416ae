"""What can be said for a pass, the weightiest first."""

from lanhearts.coach.facts import Fact
from lanhearts.coach.situation import Situation, high_spades, low_spades, of_suit
from lanhearts.rules import Hand, Suit
from lanhearts.views.advice import Reason

ENOUGH_GUARDS = 4  # low spades; with fewer, a high one is soon forced out
HIGH_RANK = 10


def _kept(s: Situation, move: Hand) -> Hand:
    return tuple(card for card in s.hand if card not in move)


def _all_high_spades(s: Situation, move: Hand) -> Reason | None:
    return None if high_spades(_kept(s, move)) else _some_high_spades(s, move)


def _some_high_spades(s: Situation, move: Hand) -> Reason | None:
    guards, passed = len(low_spades(s.hand)), high_spades(move)
    if passed and guards < ENOUGH_GUARDS:
        return Reason("pass-spades", passed, numbers=(guards,))
    return None


def _void(s: Situation, move: Hand) -> Reason | None:
    for suit in (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS):
        if s.held(suit) and not of_suit(_kept(s, move), suit):
            return Reason("pass-void", s.held(suit), suit=suit)
    return None


def _guarded_spades(s: Situation, move: Hand) -> Reason | None:
    kept = _kept(s, move)
    guards = len(low_spades(kept))
    if high_spades(kept) and not high_spades(move) and guards >= ENOUGH_GUARDS - 1:
        return Reason("keep-spades", move, high_spades(kept), numbers=(guards,))
    return None


def _high_hearts(_s: Situation, move: Hand) -> Reason | None:
    high = tuple(card for card in of_suit(move, Suit.HEARTS) if card.rank >= HIGH_RANK)
    return Reason("pass-hearts", high) if high else None


def _high_diamonds(s: Situation, move: Hand) -> Reason | None:
    if s.jack is None:
        return None
    high = tuple(card for card in s.held(s.jack.suit) if card >= s.jack)
    if high and not set(high) & set(move):
        return Reason("keep-diamonds", high, (s.jack,), numbers=(-s.rules.value(s.jack),))
    return None


def _short(s: Situation, move: Hand) -> Reason | None:
    for suit in (Suit.CLUBS, Suit.DIAMONDS):
        if of_suit(move, suit) and len(kept := of_suit(_kept(s, move), suit)) == 1:
            return Reason("pass-short", of_suit(move, suit), kept, suit)
    return None


def _high(_s: Situation, move: Hand) -> Reason | None:
    high = tuple(card for card in move if card.rank >= HIGH_RANK)
    return Reason("pass-high", high) if len(high) > 1 else None


def _tops(s: Situation, move: Hand) -> Reason | None:
    kept = _kept(s, move)
    if all(card > other for card in move for other in of_suit(kept, card.suit)):
        return Reason("pass-tops", move)
    return None


def _keep_low_spades(s: Situation, move: Hand) -> Reason | None:
    if low_spades(s.hand) and not low_spades(move):
        return Reason("keep-low-spades", move)
    return None


FACTS = (
    Fact(_all_high_spades),
    Fact(_some_high_spades),
    Fact(_void),
    Fact(_guarded_spades),
    Fact(_high_hearts),
    Fact(_high_diamonds, "jack"),
    Fact(_short),
    Fact(_high),
    Fact(_tops),
    Fact(_keep_low_spades, "queen", minor=True),
)
