"""Gives each instance that runs on one home a folder of its own."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import inf
from pathlib import Path

from lanhearts.i18n import _
from lanhearts.store import schema
from lanhearts.store.errors import StoreError, explained
from lanhearts.store.files import make_private_folder

MAX_PROFILES = 64
BOOKMARKS = "SELECT table_id, data, saved_at FROM bookmarks ORDER BY serial DESC"

Wanted = Callable[[bytes, bytes], bool]  # given a table's id and its bookmark


def _profile_folders(home: Path) -> list[Path]:
    """Every folder that an instance may use, in the order in which they are taken."""
    return [home, *(home / "profiles" / str(n) for n in range(2, MAX_PROFILES + 1))]


def profiles_in_use(home: Path) -> list[Path]:
    """The home itself, then the folders that further instances have made in it."""
    with explained(home):
        return [folder for folder in _profile_folders(home) if folder == home or folder.is_dir()]


@contextmanager
def read_profile(folder: Path) -> Iterator[sqlite3.Connection]:
    """A profile's database, read-only and without its lock. Raises only `StoreError`."""
    with explained(folder), schema.reading(folder) as db:
        yield db


def stored_bookmarks(folder: Path) -> list[tuple[bytes, bytes, float]]:
    """As `Store.bookmarks`, but without the lock."""
    with read_profile(folder) as db:
        return db.execute(BOOKMARKS).fetchall()


def claim_profile(home: Path, resuming: bool, wanted: Wanted | None, held: ExitStack) -> Path:
    """Lock a free profile until `held` is closed."""
    folders = _profile_folders(home)
    if resuming:
        folders.sort(key=lambda folder: _bookmarked_at(folder, wanted), reverse=True)
    for folder in folders:
        make_private_folder(folder)
        if try_lock(folder, held):
            return folder
    sentence = _("Too many copies of lanhearts are using {folder}; close one and try again.")
    raise StoreError(sentence.format(folder=home))


def try_lock(folder: Path, held: ExitStack) -> bool:
    from filelock import FileLock, Timeout  # slow to import, and readers take no lock

    lock = FileLock(folder / "lock", mode=0o600, thread_local=False)
    with suppress(Timeout):
        lock.acquire(blocking=False)
        held.callback(lock.release)
    return lock.is_locked


def _bookmarked_at(folder: Path, wanted: Wanted | None) -> float:
    if (folder / schema.DATABASE).exists():
        with suppress(StoreError):
            for table_id, data, latest in stored_bookmarks(folder):
                if wanted and not wanted(table_id, data):
                    continue
                # A time that has not come yet says only that the clock was wrong.
                return latest if isinstance(latest, float) and latest <= time.time() else 0.0
    return -inf
