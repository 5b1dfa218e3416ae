"""Opens a profile's database for writing, and puts it back if it is deleted while open."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Literal

from lanhearts.atomic_file import put_in_place
from lanhearts.store import identity, schema
from lanhearts.store.errors import Damaged, explained, in_use
from lanhearts.store.files import make_private_folder
from lanhearts.store.salvage import is_sound, salvage

StoreNotice = tuple[Literal["second-instance", "database-set-aside", "database-missing"], str]


def open_locked(folder: Path) -> tuple[sqlite3.Connection, list[StoreNotice]]:
    """For the holder of the profile's lock, who alone may create, rescue or migrate it."""
    path = folder / schema.DATABASE
    lost = (folder / identity.FILE).exists() and not path.exists()
    try:
        return _checked(folder), [("database-missing", "")] if lost else []
    except Damaged:
        aside = salvage(path)
        return _checked(folder), [("database-set-aside", str(aside))]


def open_unlocked(folder: Path) -> sqlite3.Connection:
    path = folder / schema.DATABASE
    with closing(schema.connect_read_only(path)) as reader:
        if schema.version_of(reader, folder) != len(schema.MIGRATIONS):
            raise in_use(folder)
    return schema.connect(path)


def put_back(folder: Path, db: sqlite3.Connection) -> sqlite3.Connection:
    """Copy a deleted database from the connection that still has it, and swap connections."""
    path = folder / schema.DATABASE
    draft = path.with_name(path.name + ".new")
    make_private_folder(folder)
    draft.unlink(missing_ok=True)
    with closing(schema.connect(draft)) as copy:
        db.backup(copy)
    db.close()
    for suffix in ("-wal", "-shm"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    put_in_place(draft, path)
    db = _checked(folder)
    identity.secret_key(folder, db)
    return db


def _checked(folder: Path) -> sqlite3.Connection:
    path = folder / schema.DATABASE
    with explained(folder), ExitStack() as on_failure:
        # Checked read-only, because closing a writer would fold the WAL into a damaged file.
        version = 0
        if path.exists():
            with closing(schema.connect_read_only(path)) as reader:
                version = schema.version_of(reader, folder)
                if not is_sound(reader, version):
                    raise Damaged(folder)
        db = on_failure.enter_context(closing(schema.connect(path)))
        db.execute("PRAGMA journal_mode = WAL")
        # On macOS a plain fsync stops at the drive's cache. Elsewhere this changes nothing.
        db.execute("PRAGMA fullfsync = ON")
        schema.migrate(db, version)
        db.executescript("BEGIN IMMEDIATE; ROLLBACK;")  # a read-only file fails now, not mid-deal
        on_failure.pop_all()
        return db
