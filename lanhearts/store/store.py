"""One profile's database, as the node that has locked it writes and reads it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from lanhearts.consensus import Changes, Saved
from lanhearts.store import identity, schema
from lanhearts.store.entries import read_entries, write_entries
from lanhearts.store.errors import Damaged, explained, in_use
from lanhearts.store.files import make_private_folder, write_private
from lanhearts.store.opening import StoreNotice, open_locked, open_unlocked, put_back
from lanhearts.store.profiles import BOOKMARKS, Wanted, claim_profile, try_lock

_OF_A_TABLE = ("logs", "entries", "seeds", "bookmarks", "cut")


class Store:
    """Every method raises only `StoreError`, and a write that fails changes nothing."""

    def __init__(self, db: sqlite3.Connection, folder: Path | None, secret_key: bytes) -> None:
        self.folder = folder  # None when nothing is kept
        self.secret_key = secret_key
        self.notices: list[StoreNotice] = []
        self._db = db
        self._place = folder or Path()
        self._durable: bool | None = None
        self._lock: ExitStack | None = None

    @classmethod
    def open(cls, home: Path, *, resuming: bool = False, wanted: Wanted | None = None) -> "Store":
        """Lock the first free profile; if `resuming`, the one with the latest `wanted` match."""
        with explained(home), ExitStack() as held:
            folder = claim_profile(home, resuming, wanted, held)
            store = cls._locked(folder)
            if folder != home:
                store.notices.insert(0, ("second-instance", str(folder)))
            store._lock = held.pop_all()
            return store

    @classmethod
    def beside(cls, folder: Path) -> "Store":
        """A second writer, for the history. It keeps no lock, so a game can start meanwhile."""
        with explained(folder), ExitStack() as held:
            if try_lock(folder, held):
                return cls._locked(folder)
            db = held.enter_context(closing(open_unlocked(folder)))
            (key,) = db.execute("SELECT secret_key FROM identity").fetchone() or (None,)
            if key is None:  # the game is only just making it
                raise in_use(folder)
            held.pop_all()
            return cls(db, folder, key)

    @classmethod
    def _locked(cls, folder: Path) -> "Store":
        db, notices = open_locked(folder)
        try:
            store = cls(db, folder, identity.secret_key(folder, db))
        except BaseException:
            db.close()
            raise
        store.notices = notices
        return store

    @classmethod
    def in_memory(cls, secret_key: bytes | None = None) -> "Store":
        """A store that keeps nothing once it is closed."""
        return cls(schema.in_memory(), None, secret_key or identity.new_key())

    def close(self) -> None:
        lock = self._lock or ExitStack()
        with explained(self._place), lock:
            try:
                self._stay_on_disk()
            finally:
                self._lock = None
                self._db.close()

    def _stay_on_disk(self) -> None:
        """Outside Windows an open file can be deleted, and writes to it still seem to succeed."""
        if self._lock and not (self._place / schema.DATABASE).exists():
            self._db, self._durable = put_back(self._place, self._db), None

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. Unless `durable` there is no fsync, and a power cut may undo it."""
        with explained(self._place):
            self._stay_on_disk()
            db = self._db
            if durable != self._durable:
                db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.execute("COMMIT")
            except BaseException:
                with suppress(sqlite3.Error):
                    db.rollback()
                raise

    def keep_file(self, path: Path, data: bytes) -> None:
        """Durably write something too big for the database, unless it is there already."""
        with explained(self._place):
            if not path.exists():
                make_private_folder(path.parent)
                write_private(path, data)

    def add_table(self, table_id: bytes, saved: Saved) -> None:
        """Store a table's whole log, in place of any that it had."""
        self.save(
            table_id, Changes(saved.term, saved.voted_for, 0, saved.entries, saved.commit, True)
        )

    def save(self, table_id: bytes, changes: Changes) -> None:
        with self.transaction(durable=changes.durable) as db:
            state = table_id, changes.term, changes.voted_for, changes.commit
            db.execute("INSERT OR REPLACE INTO logs VALUES (?, ?, ?, ?)", state)
            write_entries(db, table_id, changes.keep, changes.entries)

    def load(self, table_id: bytes) -> Saved | None:
        state = self._row(
            "SELECT term, voted_for, committed FROM logs WHERE table_id = ?", table_id
        )
        if state is None:
            return None
        term, voted_for, commit = state
        with explained(self._place):
            entries = read_entries(self._db, table_id)
        if len(entries) < commit:
            raise Damaged(self._place)
        return Saved(term, voted_for, entries, commit)

    def seed(self, table_id: bytes, attempt: int) -> bytes | None:
        query = "SELECT seed FROM seeds WHERE table_id = ? AND attempt = ?"
        row = self._row(query, table_id, attempt)
        return row[0] if row else None

    def put_seed(self, table_id: bytes, attempt: int, seed: bytes) -> None:
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO seeds VALUES (?, ?, ?)", (table_id, attempt, seed))

    def set_bookmark(self, table_id: bytes, data: bytes, at: float) -> None:
        """Mark a match as unfinished, with whatever is needed to offer it and return to it."""
        with self.transaction(durable=False) as db:
            db.execute(
                "INSERT OR REPLACE INTO bookmarks "
                "SELECT ?, ?, ?, coalesce(max(serial), 0) + 1 FROM bookmarks",
                (table_id, data, at),
            )

    def clear_bookmark(self, table_id: bytes) -> None:
        with self.transaction(durable=False) as db:
            db.execute("DELETE FROM bookmarks WHERE table_id = ?", (table_id,))

    def bookmarks(self) -> list[tuple[bytes, bytes, float]]:
        """The table id, data and time of each unfinished match, the last written first."""
        return self._rows(BOOKMARKS)

    def table_ids(self) -> list[bytes]:
        """Every table with a stored log or seed."""
        rows = self._rows("SELECT table_id FROM logs UNION SELECT table_id FROM seeds")
        return [table_id for (table_id,) in rows]

    def is_cut(self, table_id: bytes) -> bool:
        """Whether a rescue may have lost part of this table's log, or its vote."""
        return self._row("SELECT 1 FROM cut WHERE table_id = ?", table_id) is not None

    def mark_whole(self, table_id: bytes) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM cut WHERE table_id = ?", (table_id,))

    def guest_list(self) -> bytes | None:
        row = self._row("SELECT data FROM guest_list")
        return row[0] if row else None

    def put_guest_list(self, data: bytes) -> None:
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO guest_list VALUES (1, ?)", (data,))

    def renew_identity(self) -> None:
        """Take a new `secret_key`. The history stays this player's; unfinished tables go."""
        key = identity.new_key()
        with self.transaction() as db:
            for table in _OF_A_TABLE:
                db.execute(f"DELETE FROM {table}")
            identity.pass_history_on(self.folder, db, self.secret_key, key)
        if self.folder is not None:
            with explained(self.folder):
                identity.write_key(self.folder, key)
        self.secret_key = key

    def drop_table(self, table_id: bytes) -> None:
        """Remove a table's log, seeds and bookmark."""
        with self.transaction(durable=False) as db:
            for table in _OF_A_TABLE:
                db.execute(f"DELETE FROM {table} WHERE table_id = ?", (table_id,))

    def _row(self, query: str, *values: object) -> tuple[Any, ...] | None:
        return next(iter(self._rows(f"{query} LIMIT 1", *values)), None)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with explained(self._place):
            return self._db.execute(query, values).fetchall()
