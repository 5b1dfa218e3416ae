"""Reads the history and statistics without the lock, so it works beside a running node."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path

import msgspec

from lanhearts.archive.past import RECORD_SUFFIX, Game, PastMatch, past_matches, record_path
from lanhearts.archive.people import Merges, Person, everyone, keys_of, undecided
from lanhearts.archive.rebuilding import as_ours
from lanhearts.archive.reviews import Mistakes, mistakes, reviews
from lanhearts.archive.standings import Standing, standings
from lanhearts.archive.statistics import Statistics, statistics
from lanhearts.i18n import _
from lanhearts.store import Store, StoreError, person_of, profiles_in_use, read_profile
from lanhearts.views import DealResult, TallyRow
from lanhearts.views.advice import DealMistakes
from lanhearts.views.table import Level

EVENING_GAP_S = 3 * 3600  # after so long without a match, the evening is over

Reviewer = Callable[[Sequence[DealResult], str], Sequence[DealMistakes]]


class Archive:
    """One profile's finished matches. Every method raises only `StoreError`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @classmethod
    def of(cls, home: Path, person: str) -> "Archive":
        """The archive of this player, who may be a second instance with a profile of its own."""
        for folder in profiles_in_use(home)[1:]:
            with suppress(StoreError):
                if any(p.own and person in p.ids for p in cls(folder).people()):
                    return cls(folder)
        return cls(home)

    def people(self) -> list[Person]:
        """This computer's player, then everyone else who has played, the latest first."""
        with read_profile(self.folder) as db:
            return everyone(db, Merges.load(self.folder))

    def namesakes(self) -> list[list[Person]]:
        """The records that may be one person's, and that nobody has decided about."""
        return undecided(self.people(), Merges.load(self.folder))

    def merge(self, people: Sequence[Person]) -> None:
        merges = Merges.load(self.folder)
        merges.join(keys_of(people))
        merges.save(self.folder)

    def separate(self, person: Person) -> None:
        """Undo every merge that made this person."""
        merges = Merges.load(self.folder)
        merges.part(person.keys)
        merges.save(self.folder)

    def keep_apart(self, people: Sequence[Person]) -> None:
        merges = Merges.load(self.folder)
        merges.different.append(keys_of(people))
        merges.save(self.folder)

    def statistics(self, *chosen: Person) -> dict[Game, Statistics]:
        """By default, those of this computer's player. Several people's are added up."""
        people = self.people()
        ids = [each for one in chosen or [p for p in people if p.own] for each in one.ids]
        with read_profile(self.folder) as db:
            return statistics(db, ids, people)

    def games(self) -> list[Game]:
        """The most played first."""
        return [game for game, _times in Counter(m.game for m in self.matches()).most_common()]

    def standings(self, game: Game | None = None) -> list[Standing]:
        """In one game, or over all of them."""
        played = (match for match in reversed(self.matches()) if game in (None, match.game))
        return standings(played, self.people())

    def against_bots(self, latest: int = 20) -> list[tuple[Level, int, int]]:
        """Level, own place and sides of each match alone with one level, the oldest first."""
        played = []
        for match in reversed(self.matches(limit=latest)):
            bots = [player.level for player in match.players if player.person is None]
            if match.place and len(bots) == len(match.players) - 1 and len(set(bots)) == 1:
                played.append((bots[0], match.place, match.game.sides))
        return played

    def tonight(self, now: float) -> tuple[TallyRow, ...]:
        """The tally so far, if people have lately finished a match together."""
        lately = (m for m in self.matches(limit=20) if 0 <= now - m.finished_at < EVENING_GAP_S)
        return next((match.tally for match in lately if match.tally), ())

    def mistakes(self, person: Person, game: Game) -> Mistakes:
        with read_profile(self.folder) as db:
            return mistakes(db, person, game)

    def review_next(self, person: Person, game: Game, reviewer: Reviewer) -> bool:
        """Have one more of the latest matches reviewed. False if none was left."""
        from lanhearts.table import BadRecord, read_record  # the lists open sooner without it

        with read_profile(self.folder) as db:
            due = [(used, match) for used, match, done in reviews(db, person, game) if done is None]
        if not due:
            return False
        used, match = due[0]
        with closing(Store.beside(self.folder)) as store:
            deals: Sequence[DealMistakes] = ()
            with suppress(OSError, BadRecord):  # A match without its record has no deals to judge.
                view = read_record(record_path(self.folder, match).read_bytes())
                view = as_ours(view, self.folder, person_of(store.secret_key))
                deals = reviewer(view.results, used)
            with store.transaction(durable=False) as db:
                row = used, match, msgspec.json.encode(deals).decode()
                db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)", row)
        return True

    def count(self) -> int:
        with read_profile(self.folder) as db:
            return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])

    def matches(self, skip: int = 0, limit: int | None = None) -> list[PastMatch]:
        """The latest first."""
        with read_profile(self.folder) as db:
            page = "ORDER BY serial DESC LIMIT ? OFFSET ?"
            return past_matches(db, page, -1 if limit is None else limit, skip)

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
