"""The people at this machine: its own player, and the guests on phones."""

import hashlib
from dataclasses import dataclass, field

from lanhearts.node.messages import Browsers
from lanhearts.rules import Rules
from lanhearts.table.state import State, person_id

OWN = b""  # the guest id of the machine's own player


def guest_id(token: str) -> bytes:
    return hashlib.sha256(b"lanhearts seat token" + token.encode()).digest()[:16]


@dataclass
class People:
    """Who is here and what they want. It outlives a table, so that all move on together."""

    machine: bytes
    names: dict[bytes, str]  # of those who are here now, by guest id
    portraits: dict[bytes, str] = field(default_factory=dict)
    seat_requests: dict[bytes, tuple[str, int | None]] = field(default_factory=dict)  # name, seat
    standing: set[bytes] = field(default_factory=set)  # they want to give up their seats
    ready: set[bytes] = field(default_factory=set)
    unseated: set[bytes] = field(default_factory=set)  # their seats were given up for them
    last_seats: dict[bytes, int] = field(default_factory=dict)
    browsers: dict[bytes, bytes] = field(default_factory=dict)  # that hold our guests' seats
    browsers_elsewhere: dict[bytes, Browsers] = field(default_factory=dict)  # by machine
    phone_page: str = ""
    _ready_for: Rules | None = None

    def id(self, guest: bytes) -> str:
        return person_id(self.machine, guest)

    def set_guests(self, here: dict[bytes, tuple[str, str]]) -> None:
        """By guest id, the names and portraits of those whose pages are open."""
        self.names = {OWN: self.names[OWN]} | {id: name for id, (name, _) in here.items()}
        own = {OWN: self.portraits.get(OWN, "")}
        self.portraits = own | {id: portrait for id, (_, portrait) in here.items()}

    def request_seat(self, guest: bytes, seat: int | None = None) -> None:
        """The laptop's own player asks again whenever their chair is freed in their absence."""
        self.seat_requests[guest] = self.names[guest], seat
        self.standing.discard(guest)
        self.unseated.discard(guest)

    def stand(self, guest: bytes) -> None:
        self.seat_requests.pop(guest, None)
        self.ready.discard(guest)
        self.standing.add(guest)

    def set_ready(self, guest: bytes, ready: bool, rules: Rules, *, sits: bool) -> None:
        self._ready_for = rules
        (self.ready.add if ready else self.ready.discard)(guest)
        if ready and sits and guest in self.names:
            self.request_seat(guest, self.last_seats.get(guest))

    def lose_seat(self, guest: bytes) -> None:
        self.seat_requests.pop(guest, None)
        self.ready.discard(guest)
        self.unseated.add(guest)

    def placed(self, state: State) -> dict[bytes, int]:
        """The seat that each of ours has, or waits for."""
        sitters = enumerate(seat.person or seat.claim for seat in state.seats)
        return {who.guest: n for n, who in sitters if who and who.machine == self.machine}

    def changed_browsers(self, state: State) -> Browsers:
        held = ((guest, self.browsers.get(guest, guest)) for guest in self.placed(state))
        return tuple((guest, browser) for guest, browser in held if browser != guest)

    def guest_elsewhere(self, state: State, browser: bytes) -> bytes | None:
        """Whose seat this browser holds at another machine, by that machine's word."""
        for person in state.people:
            if (person.guest, browser) in self.browsers_elsewhere.get(person.machine, ()):
                return person.guest
        return None

    def only_hosts(self, state: State, guest: bytes) -> bool:
        return guest == OWN and state.seatless_host == self.machine

    def is_ready(self, state: State, guest: bytes) -> bool:
        """Nobody is ready for other rules than those that they saw."""
        if self._ready_for != state.rules:
            self.ready.clear()
        return guest in self.ready

    def follow(self, before: State | None, state: State) -> None:
        """Drop the wishes that the table has overtaken."""
        placed = self.placed(state)
        self.last_seats |= placed
        if before is None:
            return
        if state.started != before.started:
            self.ready.clear()
        for guest in self.placed(before).keys() - self.standing:
            person = self.id(guest)
            for_good = state.needs_ready or person in state.former_seats
            if not state.has_place(person) and (guest != OWN or (state.started and for_good)):
                self.lose_seat(guest)

    def take_seats_along(self, state: State) -> None:
        """Ask for the same seats at the table that we are moving to."""
        for guest, number in self.placed(state).items():
            seat = state.seats[number]
            gone = guest in self.standing or (seat.asleep and state.started)
            if (who := seat.person or seat.claim) and not gone:
                self.seat_requests[guest] = who.given, number

    def sit_only_if_ready(self) -> None:
        """The next match has started without us. Nobody is dealt in who did not ask for it."""
        self.seat_requests = {g: seat for g, seat in self.seat_requests.items() if g in self.ready}

    def forget_wishes(self) -> None:
        for wishes in (self.seat_requests, self.standing, self.ready, self.unseated):
            wishes.clear()
        self.last_seats.clear()
