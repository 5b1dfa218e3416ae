"""Who has played here. One person may have had several ids, and two people one name."""

import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from lanhearts.store import explained, name_for_damaged, write_private
from lanhearts.text import NAME_LIMIT, plain

_FILE = "people.json"
_OWN = "own"  # stands for every id that this computer's player has had, or will have
_NUMBER = re.compile(r" \(\d+\)$")  # that a table gave to tell namesakes apart for one match


@dataclass(frozen=True)
class Person:
    ids: tuple[str, ...]  # the one in use first
    name: str  # numbered if another has it too: "Ani (2)"
    given_name: str
    own: bool  # this computer's player
    seen_at: float
    keys: frozenset[str]  # as the file of merges knows them

    def __hash__(self) -> int:
        return hash(self.keys)

    @property
    def merged(self) -> bool:
        return len(self.keys) > 1


class Merges(msgspec.Struct):
    """What the family has said. No record holds it, so it is kept apart from the database."""

    version: int = 1
    same: list[frozenset[str]] = []
    different: list[frozenset[str]] = []

    @classmethod
    def load(cls, folder: Path) -> "Merges":
        with explained(folder):
            try:
                return msgspec.json.decode((folder / _FILE).read_bytes(), type=cls)
            except (FileNotFoundError, NotADirectoryError):
                return cls()
            except (msgspec.DecodeError, UnicodeDecodeError):
                return cls(version=0)

    def save(self, folder: Path) -> None:
        with explained(folder):
            if self.version == 0:
                (folder / _FILE).replace(name_for_damaged(folder / _FILE))
            kept = msgspec.structs.replace(self, version=self.version or 1)
            write_private(folder / _FILE, msgspec.json.encode(kept, order="deterministic"))

    def join(self, keys: frozenset[str]) -> None:
        keys = keys.union(*(group for group in self.same if group & keys))
        self.same = [*(group for group in self.same if not group & keys), keys]

    def part(self, keys: frozenset[str]) -> None:
        self.same = [group for group in self.same if not group & keys]


def keys_of(people: Iterable[Person]) -> frozenset[str]:
    return frozenset(key for person in people for key in person.keys)


def folded(name: str) -> str:
    return plain(name, 2 * NAME_LIMIT).casefold()


def everyone(db: sqlite3.Connection, merges: Merges) -> list[Person]:
    """This computer's player, then the others, the latest seen first."""
    group_of = {key: group for group in merges.same for key in group}
    groups: dict[frozenset[str], list[tuple[str, str, float]]] = {}
    for person, name, own, seen_at in db.execute(
        "SELECT person, name, role = 'own' AS own, seen_at FROM people "
        "ORDER BY own DESC, seen_at DESC, name, person"
    ):
        key, name = _OWN if own else person, _NUMBER.sub("", name)
        groups.setdefault(group_of.get(key, frozenset([key])), []).append((person, name, seen_at))
    namesakes: dict[str, list[frozenset[str]]] = {}
    for keys, rows in groups.items():
        namesakes.setdefault(folded(rows[0][1]), []).append(keys)
    numbers: dict[frozenset[str], str] = {}
    for alike in (each for each in namesakes.values() if len(each) > 1):
        # By their first match, so that a number stays with its person.
        alike.sort(key=lambda keys: (_OWN not in keys, _first_match(db, groups[keys])))
        numbers |= {keys: f" ({number})" for number, keys in enumerate(alike, 1)}
    return [
        Person(
            ids=tuple(row[0] for row in rows),
            name=rows[0][1] + numbers.get(keys, ""),
            given_name=rows[0][1],
            own=_OWN in keys,
            seen_at=max(row[2] for row in rows),
            keys=keys,
        )
        for keys, rows in groups.items()
    ]


def _first_match(db: sqlite3.Connection, rows: list[tuple[str, str, float]]) -> tuple[int, str]:
    query = "SELECT coalesce(min(serial), 0) FROM matches WHERE instr(summary, ?)"
    return min((db.execute(query, (f'"{row[0]}"',)).fetchone()[0], row[0]) for row in rows)


def undecided(people: list[Person], merges: Merges) -> list[list[Person]]:
    """Those who share a name, unless the family has said that they are different people."""
    by_name: dict[str, list[Person]] = {}
    for person in people:
        by_name.setdefault(folded(person.given_name), []).append(person)
    return [
        sorted(alike, key=lambda person: person.name)
        for alike in by_name.values()
        if len(alike) > 1
        and not any(all(each.keys & known for each in alike) for known in merges.different)
    ]
