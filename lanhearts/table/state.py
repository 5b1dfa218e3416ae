"""A table's state: what every machine knows after folding the same events."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from lanhearts.rules import Rules
from lanhearts.table.dealing import Dealing, Part, Signed
from lanhearts.table.events import Open2
from lanhearts.views import DealResult, Player, VoidDeal
from lanhearts.views.table import Cheat, Level


def person_id(machine: bytes, guest: bytes = b"") -> str:
    """A guest's id is shorter than a laptop's, so that neither can pose as the other."""
    return (guest or machine).hex()


@dataclass(frozen=True)
class Person:
    machine: bytes
    guest: bytes
    name: str  # unlike any other at the table
    given: str = ""  # as they wrote it
    portrait: str = ""
    browsers: int = 0  # how often a guest has moved to another

    @cached_property
    def id(self) -> str:
        return person_id(self.machine, self.guest)


@dataclass(frozen=True)
class Seat:
    level: Level
    person: Person | None = None
    claim: Person | None = None  # takes over from the bot at the next deal
    autopilot: bool = False
    asleep: bool = False
    ready: bool = False


@dataclass(frozen=True)
class AbsenceVote:
    """A move to go on without some machines. It carries once all the others have joined it."""

    who: tuple[bytes, ...]
    votes: Mapping[bytes, Part]


@dataclass(frozen=True)
class Fault:
    by: Signed
    cheat: Cheat


@dataclass(frozen=True)
class Former:
    """A seat that someone gave up, and the machine that they had played it from."""

    seat: int
    machine: bytes


@dataclass(frozen=True)
class Ancestor:
    """A table that this one branched from, as it was then."""

    id: bytes
    scored: int
    keepers: tuple[bytes, ...]  # the machines that were playing there


@dataclass(frozen=True)
class State:
    id: bytes
    match: bytes
    generation: int  # how many tables this match has had before
    opened: Open2
    rules: Rules
    creator: bytes
    seatless_host: bytes | None  # a host without a seat
    names: Mapping[bytes, str]  # of every machine that has taken part
    seats: tuple[Seat, ...]
    scores: tuple[int, ...]
    founders: frozenset[bytes]  # who opened this table and those that it continues
    ancestors: tuple[Ancestor, ...] = ()  # the parent last
    inherited: int = 0  # how many of the results come from those
    counters: Mapping[bytes, int] = field(default_factory=dict)
    sent_away: frozenset[str] = frozenset()
    former_seats: Mapping[str, Former] = field(default_factory=dict)  # by person, the latest last
    rule_changes: int = 0
    started: bool = False
    away: frozenset[bytes] = frozenset()
    absence_vote: AbsenceVote | None = None
    epoch: int = 0  # rises whenever an absence event written earlier could mean something else
    break_by: str = ""
    adjourned_by: bytes | None = None
    proceeded: frozenset[str] = frozenset()  # the people who have seen enough of the last deal
    keep_waiting: bool = False
    attempt: int = 0  # of the deal under way, or else of the next
    dealing: Dealing | None = None  # a finished one stays until the next begins
    dropped: tuple[int, tuple[str, ...]] = (-1, ())  # the last attempt given up, and for whom
    results: tuple[DealResult, ...] = ()
    voids: tuple[VoidDeal, ...] = ()
    faults: tuple[Fault, ...] = ()
    winners: tuple[int, ...] = ()
    disagreeing: bytes | None = None  # whose engine reached another state
    closed: bool = False

    @property
    def format(self) -> int:
        return self.opened.format

    @property
    def evening(self) -> bytes:
        return self.opened.evening or self.match

    @property
    def needs_ready(self) -> bool:
        return self.opened.previous is not None

    @cached_property
    def live(self) -> Dealing | None:
        """The deal under way."""
        return self.dealing if self.dealing and self.dealing.stage != "done" else None

    @property
    def halted(self) -> bool:
        """The audit comes first: a cheat must not get out of it by claiming to disagree."""
        return self.disagreeing is not None and self.live is None

    @cached_property
    def people(self) -> list[Person]:
        return [seat.person for seat in self.seats if seat.person]

    @cached_property
    def members(self) -> tuple[bytes, ...]:
        """The machines with a part in the match, whether away or not."""
        machines = [person.machine for person in self.people]
        machines += [self.seatless_host] if self.seatless_host else []
        machines += [self.creator] if self.format > 1 and not self.started else []
        machines += self.live.holders.values() if self.live else []
        return tuple(dict.fromkeys(machines))

    @cached_property
    def present(self) -> tuple[bytes, ...]:
        return tuple(machine for machine in self.members if machine not in self.away)

    @cached_property
    def anybody_there(self) -> bool:
        """Bots play only for people, unless the table was opened to deal with none."""
        return self.opened.wait_for == 0 or any(
            seat.claim or (seat.person and not self.is_away(seat)) for seat in self.seats
        )

    @property
    def owner(self) -> bytes:
        """Who may free seats: the creator, or in its absence the first machine present."""
        stands_in = self.format > 1 and self.present and self.creator not in self.present
        return self.present[0] if stands_in else self.creator

    def involves(self, machine: bytes) -> bool:
        """A member, or about to be one."""
        claims = (seat.claim.machine for seat in self.seats if seat.claim)
        return machine in self.members or machine in claims

    def is_away(self, seat: Seat) -> bool:
        return seat.person is not None and (seat.asleep or seat.person.machine in self.away)

    def seat_of(self, person: str) -> int | None:
        sitting = (
            n for n, seat in enumerate(self.seats) if seat.person and seat.person.id == person
        )
        return next(sitting, None)

    def claim_of(self, person: str) -> int | None:
        queued = (n for n, seat in enumerate(self.seats) if seat.claim and seat.claim.id == person)
        return next(queued, None)

    def has_place(self, person: str) -> bool:
        return self.seat_of(person) is not None or self.claim_of(person) is not None

    def person(self, person: str) -> Person | None:
        """Seated, or waiting for a seat."""
        placed = (seat.person or seat.claim for seat in self.seats)
        return next((each for each in placed if each and each.id == person), None)

    @property
    def free_seats(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if not (seat.person or seat.claim)]

    def bot_plays(self, number: int) -> bool:
        seat = self.seats[number]
        if seat.person is None or seat.autopilot or self.is_away(seat):
            return True
        return self.live is not None and self.mover(number) != seat.person.machine

    def borrower(self, number: int) -> bytes | None:
        """The machine that plays this seat with cards that another keeps."""
        dealing, person = self.live, self.seats[number].person
        if self.format < 2 or not (dealing and person) or person.machine in self.away:
            return None
        loan = dealing.loans.get(number)
        declined = loan is not None and (loan.machine, loan.key) == (person.machine, None)
        kept_elsewhere = dealing.holder_of(number) not in (None, person.machine)
        entitled = dealing.players[number].person == person.id
        return person.machine if kept_elsewhere and entitled and not declined else None

    def mover(self, number: int) -> bytes | None:
        """The machine that signs this seat's moves."""
        return self.borrower(number) or (self.live.holder_of(number) if self.live else None)

    @property
    def reading(self) -> tuple[int, ...]:
        """The seats whose people the next deal waits for."""
        if self.format < 2 or not self.dealing or self.live or self.winners:
            return ()
        return tuple(
            number
            for number, seat in enumerate(self.seats)
            if seat.person and not self.bot_plays(number) and seat.person.id not in self.proceeded
        )

    def player(self, number: int) -> Player:
        seat = self.seats[number]
        if who := seat.person:
            return Player(name=who.name, person=who.id, level=seat.level, portrait=who.portrait)
        return Player(name=f"Bot {number + 1}", level=seat.level)

    def with_seat(self, number: int, seat: Seat) -> "State":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def next_epoch(self) -> "State":
        return replace(self, epoch=self.epoch + 1, absence_vote=None)

    def next_keepers(self) -> tuple[bytes, ...]:
        """Who would keep each seat if a deal began now. Empty if no machine is present."""
        present = self.present
        if not present:
            return ()
        keepers = [
            seat.person.machine if seat.person and seat.person.machine in present else b""
            for seat in self.seats
        ]
        for number, keeper in enumerate(keepers):
            if not keeper:
                keepers[number] = self.least_burdened(present, keepers)
        return tuple(keepers)

    def least_burdened(self, machines: tuple[bytes, ...], keepers: list[bytes]) -> bytes:
        """Who gets a seat that its owner cannot keep: the one who learns least from it."""
        if self.seatless_host is not None and self.seatless_host in machines:
            return self.seatless_host
        return min(machines, key=keepers.count)
