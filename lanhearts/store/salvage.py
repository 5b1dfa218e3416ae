"""Finds damage in a database, and rebuilds it from the rows that can still be read."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from lanhearts.atomic_file import put_in_place
from lanhearts.store import schema
from lanhearts.store.entries import spoiled_logs, write_entries
from lanhearts.store.files import name_for_damaged, sync_folder

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
_PAGE_COUNT = slice(28, 32)  # in the header of an SQLite file
_LAYOUT = "SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"
# Without an argument: an older SQLite takes a number there for a limit, a newer one for a table.
_VERDICT = "SELECT CAST(integrity_check AS BLOB) FROM pragma_integrity_check LIMIT 1"
_KNOWN_TABLES = " UNION ".join(
    f"SELECT table_id FROM {table}" for table in ("logs", "entries", "seeds", "bookmarks")
)


class _Rescued(NamedTuple):
    version: int
    rows: dict[str, list[Any]]  # of each table that has any
    logs_read_whole: bool


def is_sound(db: sqlite3.Connection, version: int) -> bool:
    with closing(schema.in_memory(version)) as model:
        if db.execute(_LAYOUT).fetchall() != model.execute(_LAYOUT).fetchall():
            return False
    return db.execute(_VERDICT).fetchall() == [(b"ok",)] and (version == 0 or not spoiled_logs(db))


def salvage(path: Path) -> Path:
    """Replace a damaged database by what it still holds. Returns where the original is kept.

    The original stays in place until its replacement is whole, so a crash or a full disk on the
    way only means doing this again.
    """
    aside, draft = name_for_damaged(path), path.with_name(path.name + ".new")
    versions = range(len(schema.MIGRATIONS), 0, -1)
    rescued = _fullest([_rescue(path, version) for version in versions])
    if not rescued.rows:
        rescued = _fullest([_rescue_beneath_first_page(path, version) for version in versions])
    draft.unlink(missing_ok=True)
    with closing(schema.connect(draft)) as new:
        schema.migrate(new, 0, rescued.version)
        new.execute("BEGIN")
        for table, rows in rescued.rows.items():
            marks = ", ".join("?" * len(rows[0]))
            new.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)
        new.execute("COMMIT")
        schema.migrate(new, rescued.version)
        new.execute("DELETE FROM read_records")  # so that every record is read again
        _trim_logs(new, rescued.logs_read_whole)
    shutil.copy2(path, aside)
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
    put_in_place(draft, path)
    sync_folder(path.parent)
    return aside


def _fullest(attempts: list[_Rescued]) -> _Rescued:
    """The header may be what is damaged, so the version is the one that yields the most tables."""
    return max(attempts, key=lambda rescued: len(rescued.rows))


def _rescue(path: Path, version: int) -> _Rescued:
    found, broken = {}, set()
    with (
        closing(sqlite3.connect(schema.read_only_uri(path), uri=True)) as old,
        closing(schema.in_memory(version)) as model,
    ):
        with suppress(*_UNREADABLE):
            old.execute("PRAGMA writable_schema = ON")  # reads on in a file that was cut short
        for (table,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            rows, whole = _rows(old, model, table)
            if rows:
                found[table] = rows
            if not whole:
                broken.add(table)
    return _Rescued(version, found, not broken & {"logs", "entries"})


def _rescue_beneath_first_page(path: Path, version: int) -> _Rescued:
    """The first page says only where the tables start, and a fresh database's says the same."""
    with TemporaryDirectory(dir=path.parent) as folder:
        copy = Path(folder, path.name)
        with closing(schema.connect(copy)) as fresh:
            schema.migrate(fresh, 0, version)
            (page_bytes,) = fresh.execute("PRAGMA page_size").fetchone()
        mended = bytearray(copy.read_bytes()[:page_bytes] + path.read_bytes()[page_bytes:])
        mended[_PAGE_COUNT] = bytes(4)  # so that the file's length is trusted instead
        copy.write_bytes(mended)
        # Whatever was still in the write-ahead log is missing from this copy.
        return _rescue(copy, version)._replace(logs_read_whole=False)


def _rows(old: sqlite3.Connection, model: sqlite3.Connection, table: str) -> tuple[list[Any], bool]:
    """A table's well-shaped rows, from both ends as far as the damage, and whether that is all."""
    columns = model.execute(f"PRAGMA table_info({table})").fetchall()
    names = ", ".join(column[1] for column in columns)
    shaped = " AND ".join(f"typeof({c[1]}) IN ('{c[2].lower()}', 'null')" for c in columns)
    key = [column[1] for column in sorted(columns, key=lambda column: column[5]) if column[5]]
    backwards = ", ".join(f"{name} DESC" for name in key)
    rows: list[Any] = []
    for order in ("", f"ORDER BY {backwards}"):
        with suppress(*_UNREADABLE):
            rows.extend(old.execute(f"SELECT {names} FROM {table} WHERE {shaped} {order}"))
            (count,) = old.execute(f"SELECT count(*) FROM {table}").fetchone()
            return rows, not order and count == len(rows)
    return rows, False


def _trim_logs(db: sqlite3.Connection, read_whole: bool) -> None:
    """A log is of use only up to its first gap; the table's other machines have the rest."""
    db.execute("BEGIN")
    spared = "EXCEPT SELECT table_id FROM logs" if read_whole else ""
    db.execute(f"INSERT OR IGNORE INTO cut {_KNOWN_TABLES} {spared}")
    for table_id, sound in spoiled_logs(db):
        write_entries(db, table_id, sound, ())
        db.execute("INSERT OR IGNORE INTO cut VALUES (?)", (table_id,))
        db.execute(
            "UPDATE logs SET committed = min(committed, ?) WHERE table_id = ?", (sound, table_id)
        )
    db.execute("COMMIT")
