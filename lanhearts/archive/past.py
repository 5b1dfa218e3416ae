"""A finished match as the history lists it, and where its record is kept."""

from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from lanhearts.rules import Rules
from lanhearts.views import Player

RECORD_SUFFIX = ".lanhearts"


class Game(NamedTuple):
    """A variant at a table of one size. Each has statistics of its own."""

    variant: str
    players: int

    @property
    def key(self) -> str:
        return self.variant if self.players == 4 else f"{self.variant}-{self.players}"

    @classmethod
    def of(cls, rules: Rules) -> "Game":
        return cls(rules.variant, rules.players)

    @classmethod
    def from_key(cls, key: str) -> "Game":
        variant, _, players = key.rpartition("-")
        return cls(variant, int(players)) if players.isdecimal() else cls(key, 4)


class PastMatch(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    finished_at: float  # seconds since the epoch
    rules: dict[str, Any]  # as a position writes them
    players: tuple[Player, ...]  # as they sat in the last deal
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    deals: int
    you: int | None  # None if this machine's player only watched
    place: int | None

    @property
    def game(self) -> Game:
        return Game(self.rules["variant"], len(self.players))


def record_path(folder: Path, match: str) -> Path:
    # Another machine may have chosen the id, so it never becomes part of a path as it is.
    return folder / "records" / (sha256(match.encode()).hexdigest()[:32] + RECORD_SUFFIX)
