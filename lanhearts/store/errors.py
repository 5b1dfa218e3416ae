"""Turns whatever the disk or SQLite raises into one sentence with the cause and the cure."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lanhearts.i18n import _

_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_READ_ONLY = (errno.EROFS, errno.EACCES, errno.EPERM)


class StoreError(Exception):
    """Something could not be stored or read. What was stored before is still there."""


class Damaged(StoreError):
    def __init__(self, folder: Path) -> None:
        sentence = _(
            "The database in {folder} is damaged; start lanhearts again and it will rescue "
            "what can be read."
        )
        super().__init__(sentence.format(folder=folder))


def newer_version(folder: Path) -> StoreError:
    sentence = _("The files in {folder} were saved by a newer lanhearts; update this one.")
    return StoreError(sentence.format(folder=folder))


def in_use(folder: Path) -> StoreError:
    sentence = _("Another program is using the database in {folder}; close it and try again.")
    return StoreError(sentence.format(folder=folder))


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise _explain(error, folder) from error
    except UnicodeDecodeError as error:  # SQLite quoted damaged bytes in its own message
        raise Damaged(folder) from error


def _explain(error: OSError | sqlite3.Error, folder: Path) -> StoreError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    number = getattr(error, "errno", None)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "file format" in str(error):
        return Damaged(folder)
    if code == sqlite3.SQLITE_FULL or number in _FULL:
        sentence = _("The disk that holds {folder} is full; free some space and try again.")
    elif code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number in _READ_ONLY:
        sentence = _(
            "The folder {folder} is read-only; allow writing to it, or set LANHEARTS_HOME to "
            "another folder."
        )
    elif code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return in_use(folder)
    else:
        sentence = _(
            "The folder {folder} cannot be used ({cause}); check the disk and its free space, or "
            "set LANHEARTS_HOME to another folder."
        )
    cause = getattr(error, "strerror", None) or error
    return StoreError(sentence.format(folder=folder, cause=cause))
