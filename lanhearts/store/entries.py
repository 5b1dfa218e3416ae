"""A log's entries as rows, each with a checksum, since SQLite does not notice a changed byte."""

import sqlite3
import zlib
from collections.abc import Sequence

from lanhearts.consensus import Entry


def _checksum(term: int, kind: str, data: bytes) -> int:
    return zlib.crc32(data, zlib.crc32(f"{term} {kind}".encode()))


def write_entries(
    db: sqlite3.Connection, table_id: bytes, keep: int, entries: Sequence[Entry]
) -> None:
    db.execute("DELETE FROM entries WHERE table_id = ? AND number > ?", (table_id, keep))
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
        (
            (table_id, number, e.term, e.kind, e.data, _checksum(e.term, e.kind, e.data))
            for number, e in enumerate(entries, keep + 1)
        ),
    )


def read_entries(db: sqlite3.Connection, table_id: bytes) -> tuple[Entry, ...]:
    """The entries before the first that is missing or damaged."""
    rows = db.execute(
        "SELECT number, term, CAST(kind AS BLOB), CAST(data AS BLOB), checksum FROM entries "
        "WHERE table_id = ? ORDER BY number",
        (table_id,),
    )
    entries: list[Entry] = []
    for number, term, raw_kind, data, checksum in rows.fetchall():
        kind = raw_kind.decode(errors="replace")
        if number != len(entries) + 1 or checksum != _checksum(term, kind, data):
            break
        entries.append(Entry(term, kind, data))
    return tuple(entries)


def spoiled_logs(db: sqlite3.Connection) -> list[tuple[bytes, int]]:
    """Each log that is not whole, with the number of entries at its start that are."""
    lengths = db.execute(
        "SELECT table_id, max(committed, "
        "(SELECT count(*) FROM entries WHERE entries.table_id = logs.table_id)) FROM logs"
    ).fetchall()
    counted = ((table_id, len(read_entries(db, table_id)), n) for table_id, n in lengths)
    return [(table_id, sound) for table_id, sound, length in counted if sound != length]
