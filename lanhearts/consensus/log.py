"""The replicated log, and the forms in which it goes to and comes from the disk."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from lanhearts.consensus.limits import BATCH_BYTES, ENTRY_OVERHEAD_BYTES, MAX_VOTERS

# Stands in `voted_for` while a machine may have lost votes or entries that others count on.
FORGOTTEN = b"?"


class Entry(msgspec.Struct, frozen=True, array_like=True):
    term: int
    kind: Literal["noop", "data", "voters"]
    data: bytes


def voters_entry(term: int, voters: Iterable[bytes]) -> Entry:
    return Entry(term, "voters", msgspec.msgpack.encode(sorted(voters)))


def voters_in(entry: Entry) -> frozenset[bytes]:
    """The voters that an entry names; none if it is malformed."""
    try:
        voters = msgspec.msgpack.decode(entry.data, type=frozenset[bytes])
    except msgspec.DecodeError:
        return frozenset()
    return voters if len(voters) <= MAX_VOTERS else frozenset()


@dataclass(frozen=True)
class Saved:
    """All that must outlive a crash. With the defaults, a new voter."""

    term: int = 0
    voted_for: bytes | None = None
    entries: tuple[Entry, ...] = ()
    commit: int = 0

    @classmethod
    def founding(cls, me: bytes, payloads: Sequence[bytes]) -> "Saved":
        """A new log with `me` as its only voter and these payloads committed."""
        entries = (voters_entry(1, [me]), *(Entry(1, "data", data) for data in payloads))
        return cls(1, me, entries, len(entries))

    @property
    def voters(self) -> frozenset[bytes]:
        """All who may be counted on to hold this log."""
        log = RaftLog(self)
        return log.voters | log.committed_voters

    def after(self, changes: "Changes") -> "Saved":
        """What a disk that held this holds once the changes are written."""
        entries = self.entries[: changes.keep] + changes.entries
        return Saved(changes.term, changes.voted_for, entries, changes.commit)


@dataclass(frozen=True)
class Changes:
    """What to write, all or nothing, before any message is sent."""

    term: int
    voted_for: bytes | None
    keep: int  # entries kept from before; the rest are cut
    entries: tuple[Entry, ...]  # appended after those
    commit: int
    durable: bool  # False when only `commit` moved, which can be learned again


class RaftLog:
    """Entries, counted from 1, and how far they are committed."""

    def __init__(self, saved: Saved) -> None:
        self._entries: list[Entry] = []
        self._bytes_through = [0]
        self._voters_since: list[tuple[int, frozenset[bytes]]] = [(0, frozenset())]
        for entry in saved.entries:
            self.append(entry)
        self.commit = min(saved.commit, self.last)
        self.stored = self.last  # the disk agrees with us up to here

    @property
    def last(self) -> int:
        return len(self._entries)

    @property
    def last_term(self) -> int:
        return self.term_at(self.last)

    @property
    def voters(self) -> frozenset[bytes]:
        return self._voters_since[-1][1]

    @property
    def committed_voters(self) -> frozenset[bytes]:
        return next(who for since, who in reversed(self._voters_since) if since <= self.commit)

    @property
    def changing_voters(self) -> bool:
        return self._voters_since[-1][0] > self.commit

    def term_at(self, index: int) -> int:
        return self._entries[index - 1].term if index else 0

    def has(self, index: int, term: int) -> bool:
        return index <= self.last and self.term_at(index) == term

    def between(self, after: int, through: int) -> tuple[Entry, ...]:
        return tuple(self._entries[after:through])

    def payloads(self, after: int, through: int) -> list[bytes]:
        return [entry.data for entry in self._entries[after:through] if entry.kind == "data"]

    def bytes_between(self, after: int, through: int) -> int:
        return self._bytes_through[through] - self._bytes_through[after]

    def batch_end(self, after: int) -> int:
        """The last index that fits in one message with the entry that follows `after`."""
        fits = bisect_right(self._bytes_through, self._bytes_through[after] + BATCH_BYTES) - 1
        return max(fits, after + 1)

    def append(self, entry: Entry) -> None:
        self._entries.append(entry)
        self._bytes_through.append(self._bytes_through[-1] + len(entry.data) + ENTRY_OVERHEAD_BYTES)
        if entry.kind == "voters":
            self._voters_since.append((self.last, voters_in(entry)))

    def merge(self, after: int, entries: Sequence[Entry]) -> None:
        """Take the host's entries, cutting ours only from the first that disagrees."""
        for index, entry in enumerate(entries, after + 1):
            if not self.has(index, entry.term):
                self._cut(index - 1)
                self.append(entry)

    def contradicts_committed(self, after: int, term: int, entries: Sequence[Entry]) -> bool:
        terms = (term, *(entry.term for entry in entries))
        committed = range(after, self.commit + 1)
        return any(self.term_at(i) != each for i, each in zip(committed, terms, strict=False))

    def _cut(self, keep: int) -> None:
        del self._entries[keep:]
        del self._bytes_through[keep + 1 :]
        while self._voters_since[-1][0] > keep:
            self._voters_since.pop()
        self.stored = min(self.stored, keep)
