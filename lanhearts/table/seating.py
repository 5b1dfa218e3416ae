"""The fold of the events about seats: sitting, standing, starting and taking a break."""

from dataclasses import replace

from lanhearts.table import events as ev
from lanhearts.table.errors import Stale, require
from lanhearts.table.state import Person, Seat, State, person_id
from lanhearts.text import NAME_LIMIT, is_plain

MOST_MACHINES = 256  # that one table remembers


def apply(state: State, author: bytes, event: ev.SeatEvent) -> State:
    match event:
        case ev.Sit():
            return _sit(state, Person(author, event.guest, event.name), event.seat)
        case ev.Stand():
            return _stand(state, author, event.guest)
        case ev.TeaBreak(on=False):
            # Also one who waits for a seat: all who were seated may have gone.
            require(state.involves(author), "comes from a machine with no part in the match")
            require(state.break_by, "changes nothing")
            return replace(state, break_by="")
        case ev.TeaBreak() | ev.Autopilot() | ev.Asleep():
            return _switch(state, author, event)
        case ev.KeepWaiting():
            require(author in state.present, "comes from a machine with no part in the match")
            require(state.keep_waiting != event.on, "changes nothing")
            return replace(state, keep_waiting=event.on)
    require(author in state.present, "comes from a machine with no part in the match")
    require(not state.started, "comes after the match has started")
    return _arrange(state, author, event)


def seat_claimants(state: State) -> State:
    seats = (Seat(seat.level, seat.claim) if seat.claim else seat for seat in state.seats)
    state = replace(state, seats=tuple(seats))
    if state.seatless_host and state.seat_of(person_id(state.seatless_host)) is not None:
        state = replace(state, seatless_host=None)
    return forget_strangers(state)


def forget_strangers(state: State) -> State:
    """Only a member can be away; anyone else starts afresh if they sit again."""
    return replace(state, away=state.away & set(state.members))


def _sit(state: State, person: Person, wish: int | None) -> State:
    require(is_plain(person.name, NAME_LIMIT), "gives a name that is not plain text")
    require(person.id not in state.sent_away, "comes from someone who was sent away")
    require(person.machine not in state.away, "comes from a machine that is away")
    require(person.machine in state.names or len(state.names) < MOST_MACHINES, "is one too many")
    require(state.claim_of(person.id) is None, "comes from someone who has asked already")
    if person.machine not in state.names or not (person.guest or state.started):
        state = replace(state, names={**state.names, person.machine: person.name})
    if (number := state.seat_of(person.id)) is not None:
        return _follow(state, number, person)
    free = state.free_seats
    require(free, "finds no free seat")
    number = wish if wish is not None and wish in free else free[0]
    state = state.with_seat(number, replace(state.seats[number], claim=person))
    return state if state.live else seat_claimants(state).next_epoch()


def _follow(state: State, number: int, person: Person) -> State:
    """A phone whose laptop is away goes on through another."""
    before = state.seats[number].person
    require(before and before.machine in state.away, "comes from someone who is seated")
    # A token's hash is no secret, so only a machine that plays here is taken at its word.
    require(person.machine in state.present, "comes from a machine with no part in the match")
    return forget_strangers(state.with_seat(number, Seat(state.seats[number].level, person)))


def _stand(state: State, author: bytes, guest: bytes) -> State:
    if not guest and author == state.seatless_host and not state.has_place(person_id(author)):
        return replace(state, seatless_host=None).next_epoch()
    for number, seat in enumerate(state.seats):
        person = seat.person or seat.claim
        if person and (person.machine, person.guest) == (author, guest):
            return forget_strangers(state.with_seat(number, Seat(seat.level))).next_epoch()
    raise Stale("comes from someone without a seat")


def _switch(state: State, author: bytes, event: ev.TeaBreak | ev.Autopilot | ev.Asleep) -> State:
    number = state.seat_of(person_id(author, event.guest))
    seat = None if number is None else state.seats[number]
    if number is None or seat is None or seat.person is None or seat.person.machine != author:
        raise Stale("comes from someone without a seat")
    require(state.started, "comes before the match has started")
    if isinstance(event, ev.TeaBreak):
        require(not state.break_by, "changes nothing")
        return replace(state, break_by=seat.person.name)
    if isinstance(event, ev.Autopilot):
        changed = replace(seat, autopilot=event.on)
    else:
        changed = replace(seat, asleep=event.on)
    require(changed != seat, "changes nothing")
    return state.with_seat(number, changed)


def _arrange(
    state: State, author: bytes, event: ev.Swap | ev.SetBot | ev.SendAway | ev.Start
) -> State:
    seats = state.seats
    match event:
        case ev.Swap(first, second):
            require(first != second and max(first, second) < len(seats), "names no two seats")
            return state.with_seat(first, seats[second]).with_seat(second, seats[first])
        case ev.SetBot(seat, level):
            require(seat < len(seats), "names no seat")
            return state.with_seat(seat, replace(seats[seat], level=level))
        case ev.SendAway(person, for_good):
            number = state.seat_of(person)
            require(author == state.creator, "does not come from the table's creator")
            if number is None or person == person_id(author):
                raise Stale("names nobody who can be sent away")
            barred = state.sent_away | {person} if for_good else state.sent_away
            return replace(state.with_seat(number, Seat(seats[number].level)), sent_away=barred)
        case ev.Start():
            return replace(state, started=True)
