"""This profile's secret key, kept in a file and in the database so that either restores it."""

import secrets
import sqlite3
import zlib
from pathlib import Path

from lanhearts.store.files import name_for_damaged, write_private

_FILE = "identity.key"
_KEY_BYTES = 32
_HEADER = b"lanhearts key 1\n"


def new_key() -> bytes:
    return secrets.token_bytes(_KEY_BYTES)


def _framed(key: bytes) -> bytes:
    return _HEADER + key + zlib.crc32(key).to_bytes(4)


def secret_key(folder: Path, db: sqlite3.Connection) -> bytes:
    path = folder / _FILE
    copies: list[bytes] = [key for (key,) in db.execute("SELECT secret_key FROM identity")]
    stored = path.read_bytes() if path.exists() else b""
    key = stored[len(_HEADER) : len(_HEADER) + _KEY_BYTES]
    if len(key) != _KEY_BYTES or stored != _framed(key):
        if stored:
            path.replace(name_for_damaged(path))
        key = next((copy for copy in copies if len(copy) == _KEY_BYTES), None) or new_key()
        write_private(path, _framed(key))
    if copies != [key]:
        db.execute("DELETE FROM identity")
        db.execute("INSERT INTO identity VALUES (?)", (key,))
    return key
