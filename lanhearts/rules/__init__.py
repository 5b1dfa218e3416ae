"""The rules of Hearts: pure, deterministic, and at ease with hidden hands."""

from lanhearts.rules.cards import Card, Hand, Suit, cards
from lanhearts.rules.deal import Deal, Play, Trick
from lanhearts.rules.errors import IllegalMove, Malformed, RulesError
from lanhearts.rules.house import Rules
from lanhearts.rules.position import Position
from lanhearts.rules.scoring import Outcome, outcome
from lanhearts.rules.variants import VARIANTS

__all__ = [
    "VARIANTS",
    "Card",
    "Deal",
    "Hand",
    "IllegalMove",
    "Malformed",
    "Outcome",
    "Play",
    "Position",
    "Rules",
    "RulesError",
    "Suit",
    "Trick",
    "cards",
    "outcome",
]
