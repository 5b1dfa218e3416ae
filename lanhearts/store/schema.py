"""The database's layout, version by version, and how a connection to it is made."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lanhearts.store.errors import Damaged, newer_version

DATABASE = "lanhearts.db"
_LAST_PLAUSIBLE_VERSION = 999

# Step n takes a database from version n to n + 1. A released step never changes.
MIGRATIONS = [
    """
    CREATE TABLE identity (secret_key BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE logs (
        table_id BLOB PRIMARY KEY, term INTEGER NOT NULL, voted_for BLOB,
        committed INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE entries (
        table_id BLOB, number INTEGER, term INTEGER NOT NULL, kind TEXT NOT NULL,
        data BLOB NOT NULL, checksum INTEGER NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE seeds (
        table_id BLOB, attempt INTEGER, seed BLOB NOT NULL, PRIMARY KEY (table_id, attempt)
    ) WITHOUT ROWID;
    CREATE TABLE bookmarks (
        table_id BLOB PRIMARY KEY, data BLOB NOT NULL, saved_at REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE retired (table_id BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE people (
        person TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, seen_at REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE matches (
        match TEXT PRIMARY KEY, finished_at REAL NOT NULL, game TEXT NOT NULL,
        summary TEXT NOT NULL
    );
    CREATE INDEX matches_by_time ON matches (finished_at, match);
    CREATE TABLE results (
        person TEXT, game TEXT, finished_at REAL, match TEXT,
        place INTEGER NOT NULL, won INTEGER NOT NULL, deals INTEGER NOT NULL,
        points INTEGER NOT NULL, queens INTEGER NOT NULL, moons INTEGER NOT NULL,
        clean_deals INTEGER NOT NULL,
        PRIMARY KEY (person, game, finished_at, match)
    ) WITHOUT ROWID;
    CREATE TABLE meetings (
        person TEXT, game TEXT, rival TEXT, match TEXT, seat INTEGER, outcome INTEGER NOT NULL,
        PRIMARY KEY (person, game, rival, match, seat)
    ) WITHOUT ROWID;
    """,
    # A serial orders rows as they were written, which a wrong clock cannot disturb.
    """
    ALTER TABLE bookmarks ADD COLUMN serial INTEGER NOT NULL DEFAULT 0;
    UPDATE bookmarks SET serial =
        (SELECT count(*) FROM bookmarks AS other WHERE other.saved_at <= bookmarks.saved_at);
    ALTER TABLE matches ADD COLUMN serial INTEGER NOT NULL DEFAULT 0;
    UPDATE matches SET serial = rowid;
    CREATE INDEX matches_by_serial ON matches (serial);
    CREATE TABLE cut (table_id BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE guest_list (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE read_records (file TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE reviews (
        person TEXT, match TEXT, summary TEXT NOT NULL, PRIMARY KEY (person, match)
    ) WITHOUT ROWID;
    """,
]


def version_of(db: sqlite3.Connection, folder: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if not 0 <= version <= _LAST_PLAUSIBLE_VERSION:
        raise Damaged(folder)
    if version > len(MIGRATIONS):
        raise newer_version(folder)
    return version


def migrate(db: sqlite3.Connection, version: int, goal: int | None = None) -> None:
    for reached, step in enumerate(MIGRATIONS[version:goal], version + 1):
        db.executescript(f"BEGIN; {step}; PRAGMA user_version = {reached}; COMMIT;")


def connect(path: Path) -> sqlite3.Connection:
    """A connection for writing. The file is made first so that it, and its WAL, are private."""
    if not path.exists():
        path.touch(mode=0o600)
    return sqlite3.connect(path, isolation_level=None, timeout=2, check_same_thread=False)


def in_memory(version: int | None = None) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    migrate(db, 0, version)
    return db


def read_only_uri(path: Path) -> str:
    # SQLite refuses a server's name where a URI has it, so a Windows share goes in as a path.
    place = path.resolve().as_uri().removeprefix("file://")
    return f"file://{place if place.startswith('/') else '//' + place}?mode=ro"


def connect_read_only(path: Path) -> sqlite3.Connection:
    address = read_only_uri(path)
    db = sqlite3.connect(address, uri=True, isolation_level=None)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.OperationalError:
        # A read-only folder has no room for the WAL's index, and no writer either.
        db.close()
        return sqlite3.connect(f"{address}&immutable=1", uri=True, isolation_level=None)
    except sqlite3.Error:
        db.close()
        raise
    return db


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """One consistent look at a profile, beside a running node. A missing database is empty."""
    path = folder / DATABASE
    with closing(connect_read_only(path) if path.exists() else in_memory()) as db:
        db.execute("BEGIN")
        version = version_of(db, folder)
        if version == len(MIGRATIONS):
            yield db
            return
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            db.backup(copy)
            migrate(copy, version)
            yield copy
