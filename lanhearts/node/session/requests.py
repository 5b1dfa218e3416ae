"""Turns the wishes of this machine's people into events, and says why when it cannot."""

from collections.abc import Callable

from lanhearts.node.people import OWN, People
from lanhearts.node.session.replica import Replica
from lanhearts.table import events as ev
from lanhearts.table.state import State
from lanhearts.views import Notice, intents

MOST_WAITING = 16

Request = (
    intents.Sit
    | intents.SwapSeats
    | intents.SetBot
    | intents.SendAway
    | intents.Start
    | intents.TeaBreak
    | intents.KeepWaiting
    | intents.Autopilot
)


class Requests:
    def __init__(self, replica: Replica, people: People) -> None:
        self._replica, self._people, self._me = replica, people, replica.me
        self._waiting: list[ev.Event] = []
        self.found_no_seat = False  # this machine's own player
        self.start_at: int | None = None  # a number of people, in place of the table's own

    def add(self, event: ev.Event) -> None:
        if event not in self._waiting:
            self._waiting.append(event)

    def done(self, event: ev.Event) -> None:
        if event in self._waiting:
            self._waiting.remove(event)

    def ask(self, state: State, guest: bytes, intent: Request) -> Notice | None:
        person = self._people.id(guest)
        if isinstance(intent, intents.Sit):
            return self._sit(state, guest, intent.seat)
        creator = guest == OWN and self._me == state.creator
        if not state.has_place(person) and not (guest == OWN and self._me in state.members):
            return Notice("not-seated")
        if isinstance(intent, intents.SendAway) and not creator:
            return Notice("not-creator")
        event = _event(state, guest, intent)
        if event is None or self._replica.log.objection(self._me, event):
            return Notice("not-now")
        if len(self._waiting) >= MOST_WAITING:
            return Notice("too-fast")
        self.add(event)
        return None

    def _sit(self, state: State, guest: bytes, seat: int | None) -> Notice | None:
        person = self._people.id(guest)
        if person in state.sent_away:
            return Notice("sent-away")
        if state.winners or guest not in self._people.names:
            return Notice("not-now")
        if not state.has_place(person) and not state.free_seats:
            return Notice("table-full")
        self._people.request_seat(guest, seat if seat in range(len(state.seats)) else None)
        return None

    def stand(self, guest: bytes) -> None:
        self._people.seat_requests.pop(guest, None)
        self.add(ev.Stand(guest))

    def owed(self, state: State, hears: Callable[[bytes], bool]) -> list[ev.Event]:
        objection = self._replica.log.objection
        if self._me not in state.away:  # else they wait until the machine is back
            self._waiting = [event for event in self._waiting if not objection(self._me, event)]
        events = [*self._waiting[:1], *self._sitting(state)]  # one at a time keeps their order
        return events or ([ev.Start()] if self._should_start(state, hears) else [])

    def _sitting(self, state: State) -> list[ev.Event]:
        people = self._people
        events: list[ev.Event] = []
        for guest, (name, seat) in list(people.seat_requests.items()):
            person = people.id(guest)
            if state.has_place(person):
                if guest != OWN:  # a phone may go home, or move to another laptop
                    del people.seat_requests[guest]
            elif state.free_seats and person not in state.sent_away:
                events.append(ev.Sit(guest, name, seat))
            else:
                del people.seat_requests[guest]
                self.found_no_seat |= guest == OWN and person not in state.sent_away
        for stranded in state.people:
            here = stranded.guest and stranded.guest in people.names
            if here and stranded.machine != self._me and stranded.machine in state.away:
                events.append(ev.Sit(stranded.guest, stranded.name))
        return events

    def _should_start(self, state: State, hears: Callable[[bytes], bool]) -> bool:
        if state.started or self._me not in state.members:
            return False
        enough = state.opened.wait_for
        if enough is None and state.opened.quick:
            enough = self.start_at
        if self._me != state.creator and enough == state.opened.wait_for:
            return False
        machines = [person.machine for person in state.people]
        if self._me == state.creator:  # only it is sure to have a link to everyone who is here
            machines = [machine for machine in machines if machine == self._me or hears(machine)]
        return len(machines) >= min(len(state.seats), 6 if enough is None else enough)


def _event(state: State, guest: bytes, intent: Request) -> ev.Event | None:
    seats = range(len(state.seats))
    match intent:
        case intents.SwapSeats(first, second) if first in seats and second in seats:
            return ev.Swap(first, second)
        case intents.SetBot(seat, level) if seat in seats:
            return ev.SetBot(seat, level)
        case intents.SendAway(seat) if seat in seats and (person := state.seats[seat].person):
            return ev.SendAway(person.id, True)
        case intents.Start():
            return ev.Start()
        case intents.TeaBreak(on):
            return ev.TeaBreak(guest, on)
        case intents.KeepWaiting(on):
            return ev.KeepWaiting(on)
        case intents.Autopilot(on):
            return ev.Autopilot(guest, on)
    return None
