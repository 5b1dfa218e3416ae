"""The fold: a state and an event give the next state, or `Stale`."""

from dataclasses import replace

from msgspec.structs import asdict

from lanhearts.table import absence, formats, pauses, play, seating, waiting_room
from lanhearts.table import events as ev
from lanhearts.table.dealing import Signed
from lanhearts.table.errors import Stale, Unknown, require
from lanhearts.table.seating import NO_PART
from lanhearts.table.settling import give_up, settle
from lanhearts.table.state import Ancestor, Person, Seat, State
from lanhearts.text import NAME_LIMIT, PORTRAIT_LIMIT, TABLE_NAME_LIMIT, is_plain


def opening(table_id: bytes, author: bytes, event: ev.Open) -> State:
    if not isinstance(event, ev.Open2):
        event = ev.Open2(**asdict(event), format=1, seatless=not event.seated)
    elif not 2 <= event.format <= formats.NEWEST:
        raise Unknown(f"it opens a table of format {event.format}")
    texts = [(event.name, TABLE_NAME_LIMIT), (event.creator_name, NAME_LIMIT)]
    for row in event.tally:
        texts += [(row.person, 64), (row.name, NAME_LIMIT), (row.portrait or "-", PORTRAIT_LIMIT)]
    require(all(is_plain(*text) for text in texts), "gives a name that is not plain text")
    rules = formats.rules_from(event.rules)
    levels = (*event.levels, *[event.bots] * rules.players)[: rules.players]
    state = State(
        id=table_id,
        match=event.match or table_id,
        generation=event.generation,
        opened=event,
        rules=rules,
        creator=author,
        seatless_host=author if event.seatless else None,
        names={author: event.creator_name},
        seats=tuple(map(Seat, levels)),
        scores=(0,) * rules.players,
        founders=frozenset([author]),
    )
    own = [ev.Kept(0, author, b"", event.creator_name, "")] if event.seated else []
    # Anyone could write another's name here, so a kept seat counts only once its owner is ready.
    require(state.needs_ready or not event.kept, "keeps seats at a first table")
    for kept in (*own, *event.kept):
        state = _keep_seat(state, kept)
    return state


def _keep_seat(state: State, kept: ev.Kept) -> State:
    person = seating.named(
        state, Person(kept.machine, kept.guest, kept.name, portrait=kept.portrait)
    )
    require(kept.seat in state.free_seats and not state.has_place(person.id), "seats someone twice")
    if kept.machine not in state.names or not kept.guest:
        state = replace(state, names={**state.names, kept.machine: person.name})
    return state.with_seat(kept.seat, replace(state.seats[kept.seat], person=person))


def continuing(state: State, table_id: bytes, author: bytes) -> State:
    """The first state of a branch: a table that goes on with only its author present."""
    require(
        state.started and not (state.closed or state.halted),
        "continues a match that is not under way",
    )
    require(state.involves(author), NO_PART)
    parent = Ancestor(state.id, len(state.results), state.present)
    if dealing := state.live:
        missing = [keeper for keeper in state.present if keeper != author]
        state = settle(state, dealing) if dealing.stage == "reveal" else give_up(state, missing)
    state = replace(
        state,
        id=table_id,
        generation=state.generation + 1,
        creator=author,
        founders=state.founders | {author},
        ancestors=(*state.ancestors, parent),
        inherited=len(state.results),
        away=frozenset(state.members) - {author},
        break_by="",
        adjourned_by=None,
        keep_waiting=False,
    )
    return state.next_epoch()


def apply(state: State, by: Signed, event: ev.Event) -> State:
    require(not state.closed, "comes after the end of the match")
    require(not state.halted, "comes after the engines disagreed")
    require(formats.format_for(event) <= state.format, "is not in this table's format")
    if isinstance(event, ev.Open | ev.Continue):
        raise Stale("begins another table")
    if isinstance(event, ev.Close):
        require(state.winners, "closes a match that is not over")
        require(by.author in state.names, NO_PART)
        return replace(state, closed=True)
    require(not state.winners, "comes after the last deal")
    if isinstance(event, ev.DealEvent):
        return play.apply(state, by, event)
    if isinstance(event, ev.AbsenceEvent):
        return absence.apply(state, by, event)
    if isinstance(event, ev.RoomEvent):
        return waiting_room.apply(state, by.author, event)
    if isinstance(event, ev.PauseEvent):
        return pauses.apply(state, by.author, event)
    return seating.apply(state, by.author, event)
