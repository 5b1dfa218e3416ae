"""The fold of the events that arrange a table before its match."""

from dataclasses import replace

from lanhearts.table import events as ev
from lanhearts.table.errors import require
from lanhearts.table.formats import rules_from
from lanhearts.table.seating import NO_PART, own_seat
from lanhearts.table.state import Seat, State


def apply(state: State, author: bytes, event: ev.RoomEvent) -> State:
    require(author in state.present, NO_PART)
    require(not state.started, "comes after the match has started")
    seats = state.seats
    match event:
        case ev.Swap(first, second):
            require(first != second and max(first, second) < len(seats), "names no two seats")
            return state.with_seat(first, seats[second]).with_seat(second, seats[first])
        case ev.SetBot(seat, level):
            require(seat < len(seats), "names no seat")
            return state.with_seat(seat, replace(seats[seat], level=level))
        case ev.SetRules():
            return _set_rules(state, event)
        case ev.Ready():
            number, _ = own_seat(state, author, event.guest)
            require(event.rule_changes == state.rule_changes, "is for other rules")
            require(seats[number].ready != event.on, "changes nothing")
            return state.with_seat(number, replace(seats[number], ready=event.on))
        case ev.Start():
            if state.needs_ready:
                state = replace(state, seats=tuple(s if s.ready else Seat(s.level) for s in seats))
                require(state.anybody_there, "would deal to nobody")
            # Both halves of a room that split may start, and are then two matches.
            return replace(state, started=True, match=state.id if state.format > 1 else state.match)


def _set_rules(state: State, event: ev.SetRules) -> State:
    rules = rules_from(event.rules)
    require(rules != state.rules, "changes nothing")
    require(len(state.people) <= rules.players, "leaves someone without a chair")
    chairs = [replace(seat, ready=False) for seat in state.seats]
    chairs += [Seat(state.opened.bots)] * (rules.players - len(chairs))
    seats, displaced = chairs[: rules.players], [s for s in chairs[rules.players :] if s.person]
    return replace(
        state,
        rules=rules,
        seats=tuple(displaced.pop(0) if displaced and not s.person else s for s in seats),
        scores=(0,) * rules.players,
        rule_changes=state.rule_changes + 1,
    )
