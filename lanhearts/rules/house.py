"""One table's rules: a variant, a number of players and the house rules."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import Any

from lanhearts.rules.cards import Card, Hand
from lanhearts.rules.errors import Malformed
from lanhearts.rules.variants import SEATINGS, VARIANTS

CHOICES: Mapping[str, tuple[str, ...]] = {
    "variant": tuple(VARIANTS),
    "passing": ("rotation-hold", "none", "left", "rotation"),
    "moon": ("add", "subtract", "safe"),
    "ties": ("share", "play-on"),
}
SWITCHES = ("queen_breaks_hearts", "first_trick_points", "sun", "exact_reset", "no_tricks_bonus")
LARGEST = 1_000_000
NO_TRICKS_POINTS = -5
# The first release refuses a key that it does not know, so a later rule is written only when set.
_ALWAYS_WRITTEN = (
    *("variant", "passing", "target", "moon", "ties"),
    *("queen_breaks_hearts", "first_trick_points", "sun", "exact_reset"),
)


@dataclass(frozen=True)
class Rules:
    """Raises `Malformed` for a value, or a combination, that cannot be played."""

    variant: str = "classic"
    players: int = 4
    queen_breaks_hearts: bool = False
    first_trick_points: bool = False
    passing: str = "rotation-hold"
    target: int | None = None  # None is the variant's own; `goal` has the number
    deals: int | None = None
    moon: str = "add"
    sun: bool = False
    exact_reset: bool = False
    ties: str = "share"
    no_tricks_bonus: bool = False

    def __post_init__(self) -> None:
        for key, choices in CHOICES.items():
            if (value := getattr(self, key)) not in choices:
                raise Malformed(f"{key} must be one of {', '.join(choices)}, not {value!r:.40}")
        for key in SWITCHES:
            if not isinstance(getattr(self, key), bool):
                raise Malformed(f"{key} must be true or false")
        for key in ("target", "deals"):
            value = getattr(self, key)
            if value is not None and not (type(value) is int and 1 <= value <= LARGEST):
                raise Malformed(f"{key} must be a whole number from 1 to {LARGEST}")
        if type(self.players) is not int or self.players not in SEATINGS:
            raise Malformed(f"a table seats 3 to 6 players, not {self.players!r:.40}")
        if self.partners and self.players != 4:
            raise Malformed(f"{self.variant} needs four players, because partners sit opposite")
        if self.target == VARIANTS[self.variant].target:
            object.__setattr__(self, "target", None)

    @classmethod
    def from_dict(cls, given: Mapping[str, Any]) -> "Rules":
        known = [field.name for field in fields(cls)]
        for key in given:
            if key not in known:
                raise Malformed(f"{key!r:.40} is not a rule; the rules are {', '.join(known)}")
        return cls(**{key: value for key, value in given.items() if value is not None})

    def to_dict(self) -> dict[str, Any]:
        """The rules as a position writes them."""
        values, chosen = asdict(self) | {"target": self.goal}, self.chosen()
        return {key: value for key, value in values.items() if key in (*_ALWAYS_WRITTEN, *chosen)}

    def chosen(self) -> dict[str, Any]:
        """Only the rules that differ from the usual ones."""
        values = ((rule, getattr(self, rule.name)) for rule in fields(self))
        return {rule.name: value for rule, value in values if value != rule.default}

    @property
    def goal(self) -> int:
        """The score that ends the match, unless `deals` is set."""
        return self.target or VARIANTS[self.variant].target

    @property
    def partners(self) -> bool:
        return VARIANTS[self.variant].partners

    @property
    def deck(self) -> Hand:
        return _deck(self.players)

    @property
    def opener(self) -> Card:
        """The lowest club, which leads the first trick."""
        return self.deck[0]

    @property
    def hand_size(self) -> int:
        return len(self.deck) // self.players

    @property
    def pass_size(self) -> int:
        return SEATINGS[self.players].pass_size

    @property
    def values(self) -> Mapping[Card, int]:
        """Every card that counts, and what it counts."""
        return VARIANTS[self.variant].values

    def value(self, card: str) -> int:
        return self.values.get(Card.parse(card), 0)

    def is_penalty(self, card: str) -> bool:
        return self.value(card) > 0

    @property
    def moon_points(self) -> int:
        """What a moon adds to each other side's score."""
        return sum(value for value in self.values.values() if value > 0) * len(self.side(0))

    def side(self, seat: int) -> tuple[int, ...]:
        """The seats that share this seat's score, itself among them."""
        return (seat % 2, seat % 2 + 2) if self.partners else (seat,)

    def pass_offset(self, deal: int) -> int:
        """How many seats to the left the pass goes: below zero to the right, zero for no pass."""
        rotation = SEATINGS[self.players].rotation
        schedule = {
            "rotation-hold": (*rotation, 0),
            "rotation": rotation,
            "left": (1,),
            "none": (0,),
        }[self.passing]
        return schedule[(deal - 1) % len(schedule)]


@cache
def _deck(players: int) -> Hand:
    return tuple(card for card in Card if card not in SEATINGS[players].taken_out)
