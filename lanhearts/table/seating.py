"""The fold of the events about who has which seat."""

from dataclasses import replace

from lanhearts.table import events as ev
from lanhearts.table.errors import Stale, require
from lanhearts.table.state import Former, Person, Seat, State, person_id
from lanhearts.text import NAME_LIMIT, PORTRAIT_LIMIT, apart, is_plain

MOST_MACHINES = 256  # that one table remembers
NO_PART = "comes from a machine with no part in the match"
_NO_SEAT = "comes from someone without a seat"
_BOTS = [f"Bot {number}" for number in range(1, 7)]


def apply(state: State, author: bytes, event: ev.SeatEvent) -> State:
    match event:
        case ev.Sit():
            return _sit(state, named(state, Person(author, event.guest, event.name)), event.seat)
        case ev.Stand():
            return _stand(state, author, event.guest)
        case ev.SendAway():
            return _send_away(state, author, event)
    number, person = _own_place(state, author, event.guest)
    if isinstance(event, ev.NewBrowser):
        changed = replace(person, browsers=person.browsers + 1)
    else:
        changed = named(state, replace(person, name=event.name, portrait=event.portrait))
        require((event.name, event.portrait) != (person.given, person.portrait), "changes nothing")
    seat = state.seats[number]
    seat = replace(seat, person=changed) if seat.person else replace(seat, claim=changed)
    return state.with_seat(number, seat)


def named(state: State, person: Person) -> Person:
    """The person as this table will call them."""
    require(is_plain(person.name, NAME_LIMIT), "gives a name that is not plain text")
    fit = not person.portrait or is_plain(person.portrait, PORTRAIT_LIMIT)
    require(fit, "gives a portrait that is not plain text")
    if state.format == 1:
        return replace(person, given=person.name)
    placed = filter(None, (seat.person or seat.claim for seat in state.seats))
    others = {row.person: row.name for row in state.opened.tally} | {p.id: p.name for p in placed}
    others.pop(person.id, None)
    return replace(person, name=apart(person.name, [*others.values(), *_BOTS]), given=person.name)


def own_seat(state: State, author: bytes, guest: bytes) -> tuple[int, Person]:
    number, person = _own_place(state, author, guest)
    require(state.seats[number].person, _NO_SEAT)
    return number, person


def seat_for(state: State, person: str, wish: int | None) -> int | None:
    """Someone who gave up a seat in this match gets it back, and with it their own score."""
    free, former = state.free_seats, {who: was.seat for who, was in state.former_seats.items()}
    unclaimed = [number for number in free if number not in former.values()]
    return next((n for n in (former.get(person), wish, *unclaimed, *free) if n in free), None)


def seat_claimants(state: State) -> State:
    seats = (Seat(seat.level, seat.claim) if seat.claim else seat for seat in state.seats)
    return _after_sitting(replace(state, seats=tuple(seats)))


def forget_strangers(state: State) -> State:
    """Only a member can be away; anyone else starts afresh if they sit again."""
    return replace(state, away=state.away & set(state.members))


def _after_sitting(state: State) -> State:
    if state.seatless_host and state.seat_of(person_id(state.seatless_host)) is not None:
        state = replace(state, seatless_host=None)
    return forget_strangers(state)


def _own_place(state: State, author: bytes, guest: bytes) -> tuple[int, Person]:
    for number, seat in enumerate(state.seats):
        person = seat.person or seat.claim
        if person and (person.machine, person.guest) == (author, guest):
            return number, person
    raise Stale(_NO_SEAT)


def _sit(state: State, person: Person, wish: int | None) -> State:
    require(person.id not in state.sent_away, "comes from someone who was sent away")
    require(person.machine not in state.away, "comes from a machine that is away")
    require(person.machine in state.names or len(state.names) < MOST_MACHINES, "is one too many")
    require(state.claim_of(person.id) is None, "comes from someone who has asked already")
    if person.machine not in state.names or not (person.guest or state.started):
        state = replace(state, names={**state.names, person.machine: person.name})
    if (number := state.seat_of(person.id)) is not None:
        return _follow(state, number, person)
    if (number := seat_for(state, person.id, wish)) is None:
        raise Stale("finds no free seat")
    seat, dealing = state.seats[number], state.live
    if dealing and _gets_the_cards(state, person, number):
        state = state.with_seat(number, Seat(seat.level, person))
        players = (*dealing.players[:number], state.player(number), *dealing.players[number + 1 :])
        return _after_sitting(
            replace(state, dealing=replace(dealing, players=players))
        ).next_epoch()
    state = state.with_seat(number, replace(seat, claim=person))
    return state if dealing else seat_claimants(state).next_epoch()


def _gets_the_cards(state: State, person: Person, number: int) -> bool:
    """The seat's last owner does, or one newcomer in the first deal; nobody sees two hands."""
    dealing = state.live
    if state.format == 1 or dealing is None or dealing.stage == "reveal":
        return False
    holders = [player.person for player in dealing.players]
    holder = holders.pop(number)
    if holder not in (None, person.id) or person.id in holders:
        return False
    # A guest's id is public, so it proves nothing from another machine.
    owners = [(who, was.machine) for who, was in state.former_seats.items() if was.seat == number]
    moved = number in dealing.pass_slots or any(
        play.seat == number for play in dealing.public.plays
    )
    return owners[-1:] == [(person.id, person.machine)] or not (holder or state.results or moved)


def _follow(state: State, number: int, person: Person) -> State:
    """A phone whose laptop is away goes on through another."""
    before = state.seats[number].person
    require(before and before.machine in state.away, "comes from someone who is seated")
    # A token's hash is no secret, so only a machine that plays here is taken at its word.
    require(person.machine in state.present, NO_PART)
    return forget_strangers(state.with_seat(number, Seat(state.seats[number].level, person)))


def _stand(state: State, author: bytes, guest: bytes) -> State:
    if not guest and author == state.seatless_host and not state.has_place(person_id(author)):
        return replace(state, seatless_host=None).next_epoch()
    return _vacate(state, _own_place(state, author, guest)[0])


def _vacate(state: State, number: int) -> State:
    seat = state.seats[number]
    if state.format > 1 and state.started and seat.person:
        former = {who: n for who, n in state.former_seats.items() if who != seat.person.id}
        state = replace(
            state, former_seats=former | {seat.person.id: Former(number, seat.person.machine)}
        )
    return forget_strangers(state.with_seat(number, Seat(seat.level))).next_epoch()


def _send_away(state: State, author: bytes, event: ev.SendAway) -> State:
    require(author in state.present, NO_PART)
    require(state.format > 1 or not state.started, "comes after the match has started")
    number = state.seat_of(event.person)
    if number is None or event.person == person_id(author):
        raise Stale("names nobody who can be sent away")
    # The creator may be a TV that nobody touches, so anyone may free a sleeping phone's chair.
    frees_chair = state.seats[number].asleep and not (state.started or event.for_good)
    require(author == state.owner or frees_chair, "does not come from the table's creator")
    if event.for_good:
        state = replace(state, sent_away=state.sent_away | {event.person})
    if state.format == 1:
        return state.with_seat(number, Seat(state.seats[number].level))
    return _vacate(state, number)
