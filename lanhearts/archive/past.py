"""A finished match as the history lists it, and where its record is kept."""

import sqlite3
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from lanhearts.rules import VARIANTS, Rules
from lanhearts.store import RECORDS
from lanhearts.views import Player, TallyRow

# In this order, and by the whole key, SQLite can walk the history and stop early.
MATCH_RESULTS = "matches CROSS JOIN results USING (game, finished_at, match)"
RECORD_SUFFIX = ".lanhearts"


class Game(NamedTuple):
    """A variant at a table of one size. Each has statistics of its own."""

    variant: str
    players: int

    @property
    def key(self) -> str:
        return self.variant if self.players == 4 else f"{self.variant}-{self.players}"

    @property
    def sides(self) -> int:
        partners = self.variant in VARIANTS and VARIANTS[self.variant].partners
        return 2 if partners else self.players

    @classmethod
    def of(cls, rules: Rules) -> "Game":
        return cls(rules.variant, rules.players)

    @classmethod
    def from_key(cls, key: str) -> "Game":
        variant, _, players = key.rpartition("-")
        return cls(variant, int(players)) if players.isdecimal() else cls(key, 4)


class PastMatch(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    name: str
    finished_at: float  # seconds since the epoch
    rules: dict[str, Any]  # as a position writes them
    players: tuple[Player, ...]  # as they sat in the last deal
    left: tuple[tuple[int, Player], ...] = ()  # those who had gone by then, with their last seat
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    deals: int
    you: int | None  # None if this machine's player only watched
    place: int | None
    tally: tuple[TallyRow, ...] = ()  # of its evening, with this match; none for one person

    @property
    def game(self) -> Game:
        return Game(self.rules["variant"], len(self.players))

    def side(self, seat: int) -> tuple[int, ...]:
        sides = self.game.sides
        return tuple(range(seat % sides, len(self.players), sides))


_decode = msgspec.json.Decoder(PastMatch).decode


def past_matches(db: sqlite3.Connection, clauses: str = "", *values: object) -> list[PastMatch]:
    found = []
    for (summary,) in db.execute(f"SELECT CAST(summary AS BLOB) FROM matches {clauses}", values):
        # One spoilt row must not hide the rest of the history.
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            found.append(_decode(summary))
    return found


def record_path(folder: Path, match: str) -> Path:
    # Another machine may have chosen the id, so it never becomes part of a path as it is.
    return folder / RECORDS / (sha256(match.encode()).hexdigest()[:32] + RECORD_SUFFIX)
