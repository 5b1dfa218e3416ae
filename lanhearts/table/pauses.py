"""The fold of the events that stop a table for a while, or lend a seat to a bot."""

from dataclasses import replace

from lanhearts.table import events as ev
from lanhearts.table.errors import require
from lanhearts.table.seating import NO_PART, own_seat
from lanhearts.table.state import State


def apply(state: State, author: bytes, event: ev.PauseEvent) -> State:
    match event:
        case ev.TeaBreak(on=False):
            # Also one who waits for a seat: all who were seated may have gone.
            require(state.involves(author), NO_PART)
            require(state.break_by, "changes nothing")
            return replace(state, break_by="", adjourned_by=None)
        case ev.KeepWaiting():
            require(author in state.present, NO_PART)
            require(state.keep_waiting != event.on, "changes nothing")
            return replace(state, keep_waiting=event.on)
        case ev.Adjourn():
            require(author in state.present, NO_PART)
            require(state.started and not state.adjourned_by, "changes nothing")
            return replace(state, break_by=state.names[author], adjourned_by=author)
    number, person = own_seat(state, author, event.guest)
    seat = state.seats[number]
    keeps_chair = isinstance(event, ev.Asleep) and state.format > 1
    require(state.started or keeps_chair, "comes before the match has started")
    match event:
        case ev.TeaBreak():
            require(not state.break_by, "changes nothing")
            return replace(state, break_by=person.name)
        case ev.Proceed():
            require(event.attempt == state.attempt and number in state.reading, "changes nothing")
            return replace(state, proceeded=state.proceeded | {person.id})
        case ev.Autopilot():
            changed = replace(seat, autopilot=event.on)
        case ev.Asleep():
            changed = replace(seat, asleep=event.on)
    require(changed != seat, "changes nothing")
    return state.with_seat(number, changed)
