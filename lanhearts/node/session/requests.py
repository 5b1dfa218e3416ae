"""Turns what this machine's people ask for into events, and says why when it cannot."""

from lanhearts.node.people import OWN, People
from lanhearts.node.session.presence import Presence
from lanhearts.node.session.replica import Replica
from lanhearts.rules import Malformed, Rules
from lanhearts.table import events as ev
from lanhearts.table import formats
from lanhearts.table.seating import seat_for
from lanhearts.table.state import State
from lanhearts.views import Notice, intents

MOST_WAITING = 16

Request = (
    intents.Sit
    | intents.SitOut
    | intents.Ready
    | intents.SwapSeats
    | intents.SetBot
    | intents.SetRules
    | intents.SendAway
    | intents.Start
    | intents.Proceed
    | intents.TeaBreak
    | intents.KeepWaiting
    | intents.Autopilot
)


class Requests:
    def __init__(
        self, replica: Replica, people: People, start_at: int | None, always_ready: bool
    ) -> None:
        self._replica, self._people, self._me = replica, people, replica.me
        self._start_at = start_at  # a number of people, in place of the table's own
        self._always_ready = always_ready
        self._waiting: list[ev.Event] = []
        self._found_no_seat = False

    def take_refusal(self) -> bool:
        """Whether this machine's own player has found no seat since we were last asked."""
        refused, self._found_no_seat = self._found_no_seat, False
        return refused

    def add(self, event: ev.Event) -> None:
        if event not in self._waiting:
            self._waiting.append(event)

    def done(self, event: ev.Event) -> None:
        if event in self._waiting:
            self._waiting.remove(event)

    def refusal(self, state: State, guest: bytes, intent: Request) -> Notice | None:
        person = self._people.id(guest)
        placed = state.has_place(person)
        hosts = guest == OWN and self._me in state.members
        if isinstance(intent, intents.Ready) and (state.started or state.format == 1):
            return Notice("not-now")
        if isinstance(intent, intents.Ready) and (
            not intent.on or self._people.only_hosts(state, guest)
        ):
            return None
        if isinstance(intent, intents.Sit | intents.Ready):
            if person in state.sent_away:
                return Notice("sent-away")
            if state.winners or guest not in self._people.names:
                return Notice("not-now")
            return None if placed or state.free_seats else Notice("table-full")
        if isinstance(intent, intents.SitOut):
            return None if guest in self._people.placed(state) else Notice("not-seated")
        if not (placed or hosts):
            return Notice("not-seated")
        if isinstance(intent, intents.SendAway) and not self._may_send_away(state, guest, intent):
            return Notice("not-creator")
        try:
            event = _event(state, guest, intent)
        except Malformed as error:
            return Notice("bad-rules", detail=str(error))
        if isinstance(event, ev.SetRules) and not state.started:
            rules = formats.rules_from(event.rules)
            if len(state.people) > rules.players:
                return Notice("too-few-chairs", str(len(state.people)))
            if rules == state.rules and state.format > 1:
                return None
        if event == ev.Start() and placed and state.needs_ready and not state.started:
            return None  # whoever starts is ready
        if event is None or self._replica.log.objection(self._me, event):
            return Notice("not-now")
        return Notice("too-fast") if len(self._waiting) >= MOST_WAITING else None

    def ask(self, state: State, guest: bytes, intent: Request) -> None:
        """Only what `refusal` lets through."""
        people, placed = self._people, state.has_place(self._people.id(guest))
        if isinstance(intent, intents.Sit):
            seat = intent.seat if intent.seat in range(len(state.seats)) else None
            people.request_seat(guest, seat)
        elif isinstance(intent, intents.SitOut):
            people.stand(guest)
        elif isinstance(intent, intents.Ready):
            people.set_ready(
                guest, intent.on, state.rules, sits=not self._people.only_hosts(state, guest)
            )
        elif event := _event(state, guest, intent):
            if event == ev.Start() and placed and state.needs_ready:
                people.set_ready(guest, True, state.rules, sits=False)
                self.add(ev.Ready(guest, True, state.rule_changes))
            self.add(event)

    def _may_send_away(self, state: State, guest: bytes, intent: intents.SendAway) -> bool:
        sleeps = intent.seat in range(len(state.seats)) and state.seats[intent.seat].asleep
        return (guest == OWN and self._me == state.owner) or (sleeps and not state.started)

    def owed(self, now: float, state: State, presence: Presence) -> list[ev.Event]:
        objection = self._replica.log.objection
        # They wait until the machine is back, and go one at a time to keep their order.
        while (
            self._waiting and self._me not in state.away and objection(self._me, self._waiting[0])
        ):
            del self._waiting[0]
        events = [*self._waiting[:1], *self._sitting(state), *self._about_the_seated(state)]
        return events or ([ev.Start()] if self._should_start(now, state, presence) else [])

    def _sitting(self, state: State) -> list[ev.Event]:
        people = self._people
        events: list[ev.Event] = []
        for guest, (name, seat) in list(people.seat_requests.items()):
            person = people.id(guest)
            if state.has_place(person):
                if guest != OWN:  # a phone may go home, or move to another laptop
                    del people.seat_requests[guest]
            elif seat_for(state, person, seat) is not None and person not in state.sent_away:
                events.append(ev.Sit(guest, people.names.get(guest, name), seat))
            else:
                del people.seat_requests[guest]
                self._found_no_seat |= guest == OWN and person not in state.sent_away
        for stranded in state.people:
            here = stranded.guest and stranded.guest in people.names
            if here and stranded.machine != self._me and stranded.machine in state.away:
                events.append(ev.Sit(stranded.guest, stranded.given))
        return events

    def _about_the_seated(self, state: State) -> list[ev.Event]:
        """What the log has of our people that is no longer so."""
        people, placed = self._people, self._people.placed(state)
        people.standing.intersection_update(placed)
        events: list[ev.Event] = []
        for guest, number in placed.items():
            seat = state.seats[number]
            if guest in people.standing:
                events.append(ev.Stand(guest))
            elif state.format > 1 and (who := seat.person or seat.claim):
                profile = people.names.get(guest), people.portraits.get(guest, "")
                if profile[0] and profile != (who.given, who.portrait):
                    events.append(ev.Profile(guest, profile[0], profile[1]))
                if not state.started and seat.ready != self._is_ready(state, guest):
                    events.append(ev.Ready(guest, not seat.ready, state.rule_changes))
        return events

    def _is_ready(self, state: State, guest: bytes) -> bool:
        always = guest == OWN and self._always_ready and state.needs_ready
        return always or self._people.is_ready(state, guest)

    def _should_start(self, now: float, state: State, presence: Presence) -> bool:
        if state.started or self._me not in state.members:
            return False
        seats = [seat for seat in state.seats if seat.person]
        if state.needs_ready:
            bots_only = state.opened.wait_for == 0 and self._is_ready(state, OWN)
            all_ready = all(seat.ready for seat in seats) and bool(seats or bots_only)
            # After our own sleep, their marks may be for a room that they have long left.
            others = {person.machine for person in state.people} - {self._me}
            all_here = presence.have_seen(others, len(self._replica.log))
            return self._me == state.creator and all_ready and all_here
        enough = state.opened.wait_for
        if enough is None and state.opened.quick:
            enough = self._start_at
        if self._me != state.creator and enough == state.opened.wait_for:
            return False
        machines = [seat.person.machine for seat in seats if seat.person and not seat.asleep]
        if self._me == state.creator:  # only it is sure to have a link to everyone who is here
            machines = [
                machine
                for machine in machines
                if machine == self._me or presence.hears(now, machine)
            ]
        return len(machines) >= min(len(state.seats), 6 if enough is None else enough)


def _event(state: State, guest: bytes, intent: Request) -> ev.Event | None:
    """Raises `Malformed` for rules that cannot be played."""
    seats = range(len(state.seats))
    match intent:
        case intents.SwapSeats(first, second) if first in seats and second in seats:
            return ev.Swap(first, second)
        case intents.SetBot(seat, level) if seat in seats:
            return ev.SetBot(seat, level)
        case intents.SetRules(rules):
            return ev.SetRules(formats.rule_changes(Rules.from_dict(rules)))
        case intents.SendAway(seat) if seat in seats and (person := state.seats[seat].person):
            return ev.SendAway(person.id, not (state.started or state.seats[seat].asleep))
        case intents.Start():
            return ev.Start()
        case intents.Proceed():
            return ev.Proceed(guest, state.attempt)
        case intents.TeaBreak(on):
            return ev.TeaBreak(guest, on)
        case intents.KeepWaiting(on):
            return ev.KeepWaiting(on)
        case intents.Autopilot(on):
            return ev.Autopilot(guest, on)
    return None
