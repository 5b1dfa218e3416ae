"""Finds damage in a database, and rebuilds it from the rows that can still be read."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lanhearts.atomic_file import put_in_place
from lanhearts.store import schema
from lanhearts.store.entries import spoiled_logs, write_entries
from lanhearts.store.files import name_for_damaged, sync_folder

_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
_PAGE_COUNT = slice(28, 32)  # in the header of an SQLite file
_LAYOUT = "SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name"
# Without an argument: an older SQLite takes a number there for a limit, a newer one for a table.
_VERDICT = "SELECT CAST(integrity_check AS BLOB) FROM pragma_integrity_check LIMIT 1"


def is_sound(db: sqlite3.Connection, version: int) -> bool:
    with closing(sqlite3.connect(":memory:")) as model:
        for step in schema.MIGRATIONS[:version]:
            model.executescript(step)
        if db.execute(_LAYOUT).fetchall() != model.execute(_LAYOUT).fetchall():
            return False
    return db.execute(_VERDICT).fetchall() == [(b"ok",)] and (version == 0 or not spoiled_logs(db))


def salvage(path: Path) -> Path:
    """Replace a damaged database by what it still holds. Returns where the original is kept.

    The original stays in place until its replacement is whole, so a crash or a full disk on the
    way only means doing this again.
    """
    aside, draft = name_for_damaged(path), path.with_name(path.name + ".new")
    draft.unlink(missing_ok=True)
    with closing(schema.connect(draft)) as new:
        schema.migrate(new, 0)
        rescued = _rescue(path, new) or _rescue_beneath_first_page(path, draft, new)
        new.execute("BEGIN")
        for table, rows in rescued.items():
            _insert(new, table, rows)
        _trim_logs(new)
        new.execute("COMMIT")
    shutil.copy2(path, aside)
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").replace(f"{aside}{suffix}")
    put_in_place(draft, path)
    sync_folder(path.parent)
    return aside


def _rescue(path: Path, new: sqlite3.Connection) -> dict[str, list[Any]]:
    """The readable rows of each table that has any."""
    with closing(sqlite3.connect(schema.read_only_uri(path), uri=True)) as old:
        with suppress(*_UNREADABLE):
            old.execute("PRAGMA writable_schema = ON")  # reads on in a file that was cut short
        return {table: rows for table in _tables(new) if (rows := list(_rows(old, new, table)))}


def _rescue_beneath_first_page(
    path: Path, fresh: Path, new: sqlite3.Connection
) -> dict[str, list[Any]]:
    """The first page says only where the tables start, and a fresh database's says the same."""
    (page_bytes,) = new.execute("PRAGMA page_size").fetchone()
    mended = bytearray(fresh.read_bytes()[:page_bytes] + path.read_bytes()[page_bytes:])
    mended[_PAGE_COUNT] = bytes(4)  # so that the file's length is trusted instead
    with TemporaryDirectory(dir=path.parent) as folder:
        copy = Path(folder, path.name)
        copy.write_bytes(mended)
        return _rescue(copy, new)


def _tables(db: sqlite3.Connection) -> list[str]:
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def _rows(old: sqlite3.Connection, new: sqlite3.Connection, table: str) -> Iterator[Any]:
    """A table's rows from both ends, as far as the damage, without those of a wrong shape."""
    columns = new.execute(f"PRAGMA table_info({table})").fetchall()
    names = ", ".join(column[1] for column in columns)
    shaped = " AND ".join(f"typeof({c[1]}) IN ('{c[2].lower()}', 'null')" for c in columns)
    key = [column[1] for column in sorted(columns, key=lambda column: column[5]) if column[5]]
    backwards = ", ".join(f"{name} DESC" for name in key)
    for order in ("", f"ORDER BY {backwards}"):
        with suppress(*_UNREADABLE):
            yield from old.execute(f"SELECT {names} FROM {table} WHERE {shaped} {order}")
            return


def _insert(db: sqlite3.Connection, table: str, rows: list[Any]) -> None:
    if rows:
        marks = ", ".join("?" * len(rows[0]))
        db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", rows)


def _trim_logs(db: sqlite3.Connection) -> None:
    """A log is of use only up to its first gap; the table's other machines have the rest."""
    for table_id, sound in spoiled_logs(db):
        write_entries(db, table_id, sound, ())
        db.execute(
            "UPDATE logs SET committed = min(committed, ?) WHERE table_id = ?", (sound, table_id)
        )
