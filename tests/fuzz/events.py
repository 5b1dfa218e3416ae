"""Validly signed junk, folded onto a table in any situation, and match records."""

from contextlib import suppress
from itertools import islice

import msgspec

from lanhearts.table import BadRecord, first_cheat, read_record
from lanhearts.table.errors import Refused
from lanhearts.table.record import write_record
from lanhearts.table.state import person_id
from lanhearts.table.view import table_view
from lanhearts.views import TableView
from tests.fuzz.specimens import (
    AT_ANY_TIME,
    FORMATS,
    KEYS,
    OPENINGS,
    finished,
    next_opening,
    of_the_moment,
    read_script,
    read_step,
    situations,
)

MOST_STEPS = 12
HONEST_STEPS = 4  # enough for every seed to be revealed, and so for an audit


def event_samples():
    """Each is [situation, [author, event], ...]. Any other step lets the honest go on."""
    seen = set()
    for number, table in enumerate(situations()):
        state, table = table.log.state, table.copy()
        steps = [*table.owed()] if state else [(0, e) for e in (*OPENINGS.values(), next_opening())]
        kind = state and (
            state.format,
            state.needs_ready,
            bool(state.live and state.live.loans),
            table_view(state).phase,
            len(state.people),
            state.away,
            not state.absence_vote,
        )
        if state and kind not in seen:
            seen.add(kind)
            steps += [*table.absences(), (3, AT_ANY_TIME[0])]
            steps += [(author, event) for event in of_the_moment(state) for author in (0, 2)]
            steps += [(0, event) for event in AT_ANY_TIME]
        yield from (msgspec.msgpack.encode([number, step]) for step in steps)


def check_events(data):
    """Only `Refused` may be raised, and the honest machines must be able to go on."""
    if (script := read_script(data)) is None:
        return
    situation, steps = script
    table = situations()[situation % len(situations())].copy()
    length = len(table.log)
    for step in map(read_step, steps[:MOST_STEPS]):
        if step is None:
            _go_on(table, 1)
            continue
        with suppress(Refused):
            table.append(*step)
            _look(table)
    if len(table.log) > length:
        _go_on(table, HONEST_STEPS)


def _go_on(table, steps):
    for _ in range(steps if table.log.state else 0):
        for author, event in list(islice(table.owed(), 1)):
            table.append(author, event)
            _look(table)


def _look(table):
    state = table.log.state
    for key in KEYS:
        view = table_view(state, person_id(key), table.knowledge(key))
        msgspec.msgpack.decode(msgspec.msgpack.encode(view), type=TableView)
    list(table.absences())


def record_samples():
    return [whole[:length] for whole in _records() for length in (400, 1500, 6000, None)]


def _records():
    return [write_record(finished(table_format)) for table_format in FORMATS]


def check_record(data):
    """Nobody without the keys can make any record but those that there are."""
    try:
        read_record(data)
    except BadRecord as error:
        assert str(error).isprintable()
        return
    assert data in _records()
    assert first_cheat(data) is None
