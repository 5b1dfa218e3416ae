"""This profile's secret key, kept in a file and in the database so that either restores it."""

import secrets
import sqlite3
import zlib
from pathlib import Path

from lanhearts.store.files import RECORDS, name_for_damaged, write_private

FILE = "identity.key"
_FORMER = "former-identities.txt"
_KEY_BYTES = 32
_HEADER = b"lanhearts key 1\n"


def new_key() -> bytes:
    return secrets.token_bytes(_KEY_BYTES)


def _framed(key: bytes) -> bytes:
    return _HEADER + key + zlib.crc32(key).to_bytes(4)


def _unframed(stored: bytes) -> bytes | None:
    key = stored[len(_HEADER) : len(_HEADER) + _KEY_BYTES]
    return key if len(key) == _KEY_BYTES and stored == _framed(key) else None


def stored_key(folder: Path) -> bytes | None:
    """The key in the file, if it is whole. Creates and repairs nothing."""
    try:
        return _unframed((folder / FILE).read_bytes())
    except OSError:
        return None


def write_key(folder: Path, key: bytes) -> None:
    write_private(folder / FILE, _framed(key))


def person_of(key: bytes) -> str:
    """The id that a table gives the player who has this secret key."""
    from lanhearts.fair import Signer  # slow to import, and most readers need no key

    return Signer(key).key.hex()


def secret_key(folder: Path, db: sqlite3.Connection) -> bytes:
    path = folder / FILE
    copies: list[bytes] = [key for (key,) in db.execute("SELECT secret_key FROM identity")]
    stored = path.read_bytes() if path.exists() else b""
    if (key := _unframed(stored)) is None:
        if stored:
            path.replace(name_for_damaged(path))
        key = next((copy for copy in copies if len(copy) == _KEY_BYTES), None) or new_key()
        write_key(folder, key)
    if copies != [key]:
        _put_key(db, key)
    return key


def _put_key(db: sqlite3.Connection, key: bytes) -> None:
    db.execute("DELETE FROM identity")
    db.execute("INSERT INTO identity VALUES (?)", (key,))


def pass_history_on(folder: Path | None, db: sqlite3.Connection, old: bytes, new: bytes) -> None:
    """The old key lives on at another computer, so from now on its id is someone else's."""
    ids = {"old": person_of(old), "new": person_of(new)}
    if folder is not None:
        owners = {path.name: ids["old"] for path in (folder / RECORDS).glob("*")}
        lines = (f"{name} {person}\n" for name, person in (owners | former_ids(folder)).items())
        write_private(folder / _FORMER, "".join(lines).encode(errors="replace"))
    for table in ("people", "results", "meetings", "reviews"):
        db.execute(f"UPDATE {table} SET person = :new WHERE person = :old", ids)
    db.execute("UPDATE meetings SET rival = :new WHERE rival = :old", ids)
    db.execute("UPDATE matches SET summary = replace(summary, :old, :new)", ids)
    _put_key(db, new)


def former_ids(folder: Path) -> dict[str, str]:
    """For each record from before a new identity, by file name, the id that its owner had."""
    path = folder / _FORMER
    lines = path.read_text("utf-8", "replace").splitlines() if path.exists() else []
    return {name: person for name, _, person in (line.rpartition(" ") for line in lines)}
