"""Reads the history and statistics without the lock, so it works beside a running node."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count
from pathlib import Path

import msgspec

from lanhearts.archive.past import RECORD_SUFFIX, Game, PastMatch, record_path
from lanhearts.archive.statistics import Statistics, statistics
from lanhearts.i18n import _
from lanhearts.store import StoreError, profiles_in_use, read_profile

_decode_summary = msgspec.json.Decoder(PastMatch).decode


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    guest: bool


class Archive:
    """One profile's finished matches. Every method raises only `StoreError`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def of(cls, home: Path, person: str) -> "Archive":
        """The archive of this player, who may be a second instance with a profile of its own."""
        for folder in profiles_in_use(home)[1:]:
            with suppress(StoreError):
                if any(p.id == person and not p.guest for p in cls(folder).people()):
                    return cls(folder)
        return cls(home)

    def people(self) -> list[Person]:
        """This machine's player, then the guests who played through it, the latest first."""
        with read_profile(self.folder) as db:
            rows = db.execute(
                "SELECT person, name, role = 'guest' AS guest FROM people "
                "WHERE role != 'other' ORDER BY guest, seen_at DESC"
            )
            return [Person(person, name, bool(guest)) for person, name, guest in rows]

    def statistics(self, person: Person | None = None) -> dict[Game, Statistics]:
        """By default, those of this machine's player."""
        person = person or next((each for each in self.people() if not each.guest), None)
        with read_profile(self.folder) as db:
            return statistics(db, person.id) if person else {}

    def count(self) -> int:
        with read_profile(self.folder) as db:
            return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])

    def matches(self, skip: int = 0, limit: int | None = None) -> list[PastMatch]:
        """The latest first."""
        with read_profile(self.folder) as db:
            rows = db.execute(
                "SELECT CAST(summary AS BLOB) FROM matches ORDER BY serial DESC LIMIT ? OFFSET ?",
                (-1 if limit is None else limit, skip),
            ).fetchall()
        found = []
        for (summary,) in rows:
            # One spoilt row must not hide the rest of the history.
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                found.append(_decode_summary(summary))
        return found

    def record(self, match: PastMatch) -> bytes:
        path = record_path(self.folder, match.id)
        try:
            return path.read_bytes()
        except OSError as error:
            sentence = _(
                "The record {file} cannot be read ({cause}); another player of that match can "
                "export theirs."
            )
            raise StoreError(sentence.format(file=path, cause=error.strerror)) from error

    def export(self, match: PastMatch, target: Path) -> Path:
        """Copy a record to a file, or under a fresh name into a folder. Overwrites nothing."""
        record = self.record(match)
        try:
            path = _free_name(target, match) if target.is_dir() else target
            _write_new(path, record)
        except FileExistsError as error:
            sentence = _("{file} already exists; choose another name.")
            raise StoreError(sentence.format(file=target)) from error
        except OSError as error:
            sentence = _("{file} cannot be written ({cause}); choose another place.")
            raise StoreError(sentence.format(file=target, cause=error.strerror)) from error
        return path


def _free_name(folder: Path, match: PastMatch) -> Path:
    stem = f"hearts-{datetime.fromtimestamp(match.finished_at):%Y-%m-%d-%H%M}"
    endings = chain([""], (f"-{number}" for number in count(2)))
    paths = (folder / f"{stem}{ending}{RECORD_SUFFIX}" for ending in endings)
    return next(path for path in paths if not path.exists())


def _write_new(path: Path, data: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(data)
    except OSError:
        path.unlink()
        raise
