"""A match record: a finished log as one file, and the check of every byte in it."""

from lanhearts.table.errors import Refused
from lanhearts.table.formats import NEWEST
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.table.view import table_view
from lanhearts.views import TableView

MAGIC = b"lanhearts record "
_HEADERS = {number: MAGIC + b"%d\n" % number for number in range(1, NEWEST + 1)}


class BadRecord(ValueError):
    """The message names the first thing that is wrong."""


def write_record(log: Log) -> bytes:
    """After the header, each event behind its length in two bytes: there is no other encoding."""
    header = _HEADERS[log.state.format if log.state else NEWEST]
    return header + b"".join(len(data).to_bytes(2, "big") + data for data in log.events)


def read_record(data: bytes) -> TableView:
    """The finished match, as a spectator saw it."""
    return table_view(_check(data))


def first_cheat(data: bytes) -> str | None:
    """A sentence about the first event that the audit found wrong, if there is one."""
    state = _check(data)
    if not state.faults:
        return None
    fault = state.faults[0]
    name, cheat = state.names[fault.by.author], fault.cheat.replace("-", " ")
    return f"event {fault.by.index + 1}, signed by {name}, fails the audit: {cheat}"


def _check(data: bytes) -> State:
    if not data.startswith(MAGIC):
        raise BadRecord("it is not a lanhearts match record")
    number = next((n for n, header in _HEADERS.items() if data.startswith(header)), None)
    if number is None:
        raise BadRecord(
            f"it needs a newer version of lanhearts: this one reads formats to {NEWEST}"
        )
    log, offset = Log(), len(_HEADERS[number])
    while offset < len(data):
        start = offset + 2
        offset = start + int.from_bytes(data[offset:start], "big")
        if offset > len(data):
            raise BadRecord(f"event {len(log) + 1} is cut short")
        try:
            log.append(log.read(data[start:offset]))
        except Refused as error:
            raise BadRecord(f"event {len(log) + 1} {error}") from None
    if log.state is None or not log.state.closed:
        raise BadRecord(f"it breaks off after event {len(log)}, before the match was closed")
    if log.state.format != number:
        raise BadRecord(f"its header says format {number}, and its first event {log.state.format}")
    return log.state
