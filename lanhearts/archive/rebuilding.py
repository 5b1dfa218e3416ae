"""The records are the truth: whatever the database lacks is read back from them."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from lanhearts import __version__
from lanhearts.archive.filing import add_match, note_person, sitters
from lanhearts.archive.past import RECORD_SUFFIX, past_matches, record_path
from lanhearts.store import RECORDS, Damaged, Store, explained, former_ids, person_of, read_profile
from lanhearts.views import Notice, Player, TableView

_LARGEST_RECORD = 64 * 2**20


def rebuild(folder: Path, *, thorough: bool = True) -> list[Notice]:
    """Repair a profile's history, also beside its running node, and say what was done.

    Unless `thorough`, a match that is listed is not read again for what a rescue lost of its
    statistics, or an older release left out. Raises `StoreError`.
    """
    with suppress(Damaged):
        if not _unread(folder, thorough):
            return []
    with closing(Store.beside(folder)) as store:
        notices = [Notice(code, name) for code, name in store.notices]
        files = _unread(folder, thorough or bool(notices))
        found = sum(_read_back(store, folder, file) for file in files)
    return [*notices, Notice("history-rebuilt", str(found))] if found else notices


def as_ours(view: TableView, folder: Path, own: str) -> TableView:
    """A match from before this computer took a new identity, with its player under today's id."""
    former = former_ids(folder).get(record_path(folder, view.match).name)
    if former is None:
        return view

    def renamed(player: Player) -> Player:
        return replace(player, person=own) if player.person == former else player

    results = (replace(each, players=tuple(map(renamed, each.players))) for each in view.results)
    return replace(view, results=tuple(results))


def _unread(folder: Path, thorough: bool) -> list[Path]:
    """The oldest first."""
    with read_profile(folder) as db:
        listed = {record_path(folder, match.id).name for match in past_matches(db)}
        stamps = dict(db.execute("SELECT file, stamp FROM read_records"))
        files = [
            file
            for file in (folder / RECORDS).glob(f"*{RECORD_SUFFIX}")
            if (
                thorough and file.name not in stamps
                if file.name in listed
                else file.is_file() and stamps.get(_storable(file)) != _stamp(file)
            )
        ]
        return sorted(files, key=lambda file: file.stat().st_mtime)


def _stamp(file: Path) -> str:
    """A file that gave nothing is tried again once it, or the game, has changed."""
    status = file.stat()
    return f"{status.st_size} {status.st_mtime_ns} {__version__}"


def _storable(file: Path) -> str:
    return file.name.encode(errors="replace").decode()


def _read_back(store: Store, folder: Path, file: Path) -> bool:
    """Whether the history, or this player's statistics, lacked this record's match."""
    from lanhearts.table import BadRecord, read_record  # slow to import, and seldom needed

    view, own = None, person_of(store.secret_key)
    with explained(folder):
        stamp, written_at = _stamp(file), file.stat().st_mtime
        with suppress(BadRecord, OSError):
            if file.stat().st_size <= _LARGEST_RECORD:
                view = as_ours(read_record(data := file.read_bytes()), folder, own)
    lacked = False
    if view and view.results:
        # A record that someone copied in has another name, and may be a second ending.
        usual = record_path(folder, view.match)
        if usual == file or not usual.exists():
            store.keep_file(usual, data)
            with store.transaction(durable=False) as db:
                lacked = _refile(db, view, own, written_at)
    with store.transaction(durable=False) as db:
        if not (view and view.results and file == record_path(folder, view.match)):
            db.execute(
                "INSERT OR REPLACE INTO read_records VALUES (?, ?)", (_storable(file), stamp)
            )
    return lacked


def _refile(db: sqlite3.Connection, view: TableView, own: str, written_at: float) -> bool:
    match, names = (view.match,), sitters(view)
    owns = [person for (person,) in db.execute("SELECT person FROM people WHERE role = 'own'")]
    own = next((person for person in (own, *owns) if person in names), own)
    rows = db.execute("SELECT finished_at, serial FROM matches WHERE match = ?", match).fetchall()
    counted = dict(db.execute("SELECT person, finished_at FROM results WHERE match = ?", match))
    lacked = not past_matches(db, "WHERE match = ?", *match) or own in names.keys() - counted
    at, serial = rows[0] if rows else _make_room(db, next(iter(counted.values()), written_at))
    db.execute("DELETE FROM results WHERE match = ?", match)
    add_match(db, view, own, at, serial)
    for person, name in names.items():
        known = db.execute("SELECT name, seen_at FROM people WHERE person = ?", (person,))
        name, seen_at = next((row for row in known.fetchall() if row[1] >= at), (name, at))
        note_person(db, person, name, "own" if person == own else "other", seen_at)
    return lacked


def _make_room(db: sqlite3.Connection, at: float) -> tuple[float, int]:
    """A place in the history just after the last match that is no later than this time."""
    query = "SELECT coalesce(max(serial), 0) + 1 FROM matches WHERE finished_at <= ?"
    (serial,) = db.execute(query, (at,)).fetchone()
    db.execute("UPDATE matches SET serial = serial + 1 WHERE serial >= ?", (serial,))
    return at, serial
