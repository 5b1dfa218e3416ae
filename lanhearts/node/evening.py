"""From one match to the next: its result stays on each screen while the table moves on."""

from collections.abc import Callable
from functools import partial
from math import inf

from lanhearts.node.lobby import opening
from lanhearts.node.lobby.directory import Directory, Found, seniority
from lanhearts.node.lobby.matchmaking import DEFER_S, SEARCH_S
from lanhearts.node.people import OWN
from lanhearts.node.ports import World
from lanhearts.node.session.chat import Backlog
from lanhearts.node.session.session import Company, TableSession
from lanhearts.node.session.view import TableViews
from lanhearts.table import events as ev
from lanhearts.table.record import write_record
from lanhearts.table.state import State
from lanhearts.views import NextMatch, TableView

LINGER_S = 4.0  # the longest that we stay at a finished table for those who lack its end


class Evening:
    def __init__(self, world: World, company: Company, guests: Callable[[], set[str]]) -> None:
        self._world, self._company, self._people = world, company, company.people
        self._guests = guests  # the ids of all who have played on a phone here
        self._played = 0
        self._results: dict[bytes, TableView] = {}  # by guest, until each moves on
        self._moved_on: set[bytes] = set()
        self._finished: State | None = None
        self._finished_at = inf
        self._staying: list[bytes] = []  # in the order in which they would open the next room
        self.deserted = False  # nobody is left who would open the next room
        self._count()

    def _count(self) -> None:
        most = self._world.config.matches
        self._company.staying = most is None or self._played + 1 < most

    @property
    def goes_on(self) -> bool:
        most = self._world.config.matches
        return most is None or self._played < most

    def has_filed(self, state: State) -> bool:
        return self._finished is not None and self._finished.id == state.id

    def file(self, now: float, session: TableSession, state: State, views: TableViews) -> None:
        view = partial(views.view, state)
        people, me = self._people, self._people.machine
        ours = self._guests() | {people.id(guest) for guest in people.placed(state) if guest}
        players = (player for result in state.results for player in result.players)
        names = {player.person: player.name for player in players if player.person in ours}
        names |= {person.id: person.name for person in state.people if person.id in ours}
        here = [(people.id(OWN), people.names[OWN]), *((id, n) for id, n in names.items() if id)]
        self._world.file_match(view(OWN), write_record(session.replica.log), here)
        self._results = {guest: view(guest) for guest in {*people.names, *people.placed(state)}}
        self._finished, self._finished_at, self._moved_on = state, now, set()
        people.ready.clear()
        pings = session.presence.pings
        heard = [me, *(machine for machine, ping in pings.items() if ping.staying)]
        stay = [m for m in heard if state.involves(m)]
        self._staying = sorted(stay, key=lambda machine: (machine != state.creator, machine))
        self._played, self.deserted = self._played + 1, False

    def next_room(
        self, now: float, session: TableSession, state: State, directory: Directory
    ) -> Found | ev.Open2 | None:
        """The room to move to, or to open. The others open it if its creator does not."""
        me, waited_s = self._people.machine, now - self._finished_at
        if not self.goes_on or not (session.may_go or waited_s > LINGER_S):
            return None
        rooms = [
            found
            for found in directory.tables.values()
            if found.table.evening == state.evening and found.table.number > state.opened.number
            if found.rules and not found.table.over
            if found.table.private == state.opened.private and not directory.is_shunned(now, found)
        ]
        rooms = [found for found in rooms if found.via in state.names or me not in self._staying]
        self.deserted = not (rooms or me in self._staying) and waited_s > SEARCH_S + DEFER_S * len(
            self._staying
        )
        if rooms:
            return min(rooms, key=lambda found: seniority(found.table))
        if me in self._staying and waited_s >= DEFER_S * self._staying.index(me):
            return opening.next_room(state, me, self._staying)
        return None

    def begin_match(self) -> None:
        self._count()

    def move_on(self, guest: bytes) -> None:
        self._moved_on.add(guest)

    def result(self, guest: bytes, state: State) -> TableView | None:
        """What this viewer still looks at, though the laptop has gone on to another table."""
        if state.closed or guest in self._moved_on:
            return None
        if state.started and state.has_place(self._people.id(guest)):
            return None
        return self._results.get(guest)

    def next_match(self, guest: bytes, state: State) -> NextMatch | None:
        if self.deserted or not self.goes_on:
            return None
        ready, placed = self._people.ready, self._people.placed(state)
        # Until the next room is open, only this laptop knows who of its people is ready.
        marks = {
            seat.person.name: (seat.ready and not state.closed)
            or (seat.person.guest in ready and placed.get(seat.person.guest) == n)
            for n, seat in enumerate(state.seats)
            if seat.person
        }
        started = state.started and not state.closed
        return NextMatch(
            ready=tuple(name for name, is_ready in marks.items() if is_ready and not started),
            awaited=tuple(name for name, is_ready in marks.items() if not (is_ready or started)),
            you_ready=guest in ready,
            started=started,
            rules=None if state.closed else state.rules,
        )

    def end(self) -> None:
        """Back in the lobby."""
        self._results, self._finished = {}, None
        self._company.backlog = Backlog()
