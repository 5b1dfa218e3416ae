"""The fold: a state and an event give the next state, or `Stale`."""

from dataclasses import replace

from lanhearts.rules import Malformed, Rules
from lanhearts.table import absence, play, seating
from lanhearts.table import events as ev
from lanhearts.table.dealing import Signed
from lanhearts.table.errors import Stale, require
from lanhearts.table.settling import give_up, settle
from lanhearts.table.state import Person, Seat, State
from lanhearts.text import NAME_LIMIT, TABLE_NAME_LIMIT, is_plain


def opening(table_id: bytes, author: bytes, event: ev.Open) -> State:
    plain = is_plain(event.name, TABLE_NAME_LIMIT) and is_plain(event.creator_name, NAME_LIMIT)
    require(plain, "gives a name that is not plain text")
    try:
        rules = Rules.from_dict(dict(event.rules))
    except Malformed as error:
        raise Stale(f"has rules that cannot be played: {error}") from None
    first = Seat(event.bots, Person(author, b"", event.creator_name) if event.seated else None)
    return State(
        id=table_id,
        match=event.match or table_id,
        generation=event.generation,
        opened=event,
        rules=rules,
        creator=author,
        seatless_host=None if event.seated else author,
        names={author: event.creator_name},
        seats=(first, *[Seat(event.bots)] * (rules.players - 1)),
        scores=(0,) * rules.players,
        founders=frozenset([author]),
    )


def continuing(state: State, table_id: bytes, author: bytes) -> State:
    """The first state of a table that goes on with only its author present."""
    require(
        state.started and not (state.closed or state.halted),
        "continues a match that is not under way",
    )
    require(state.involves(author), "comes from a machine with no part in the match")
    if dealing := state.live:
        revealing = dealing.stage == "reveal"
        state = settle(state, dealing) if revealing else give_up(state, ())
    state = replace(
        state,
        id=table_id,
        generation=state.generation + 1,
        creator=author,
        founders=state.founders | {author},
        inherited=len(state.results),
        away=frozenset(state.members) - {author},
        break_by="",
        keep_waiting=False,
    )
    return state.next_epoch()


def apply(state: State, by: Signed, event: ev.Event) -> State:
    require(not state.closed, "comes after the end of the match")
    require(not state.halted, "comes after the engines disagreed")
    if isinstance(event, ev.Open | ev.Continue):
        raise Stale("begins another table")
    if isinstance(event, ev.Close):
        require(state.winners, "closes a match that is not over")
        require(by.author in state.names, "comes from a machine with no part in the match")
        return replace(state, closed=True)
    require(not state.winners, "comes after the last deal")
    if isinstance(event, ev.DealEvent):
        return play.apply(state, by, event)
    if isinstance(event, ev.AbsenceEvent):
        return absence.apply(state, by, event)
    return seating.apply(state, by.author, event)
