"""Takes this machine from the lobby to a table, from one table to the next, and back."""

from collections.abc import Callable
from math import inf
from typing import Any

from msgspec.structs import replace

from lanhearts.net import Address
from lanhearts.node.lobby import opening, reunion
from lanhearts.node.lobby.directory import Directory, Found, seniority
from lanhearts.node.lobby.matchmaking import DISCOVERY_S, SEARCH_S, ByName, Gathering
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.saved_matches import SavedMatches
from lanhearts.node.session.session import JoinInfo, TableSession
from lanhearts.table import events as ev
from lanhearts.table.state import State
from lanhearts.views import Notice, intents

REGROUP_S = 1.0  # without a host, before those in a waiting room look again
FAREWELL_S = 4.0  # the longest that we stay for the others' sake
SHUN_S = 5.0
POLL_S = 0.05  # while searching
TURN_S = 0.3  # of those who continue at once, each lets the lower keys go first
_FINAL = ("sent-away", "table-closed", "two-histories", "engines-disagree")


class Lifecycle:
    def __init__(
        self, world: World, people: People, lobby: Directory, notify: Callable[[Notice], None]
    ) -> None:
        self._world, self._people, self._lobby, self._notify = world, people, lobby, notify
        self.search: ByName | Gathering | None = None
        self.session: TableSession | None = None
        self.failure: Notice | None = None
        self.moved: tuple[bytes, bytes] | None = None
        self.leaving_by: float | None = None
        self.saved_matches = SavedMatches(world, people)
        self._keep_seat = False
        self._quick: intents.Setup | None = None  # what a quick match asked for
        self._levels: list[ev.SetBot] = []  # for the next table that we open
        self._parent: tuple[JoinInfo, State] | None = None  # until we are at its successor
        self._continue_at = inf
        self._progress = (0, 0.0)
        self._endings = 0  # so that the same failure twice is news twice

    @property
    def idle(self) -> bool:
        return self.search is None and self.session is None

    @property
    def state(self) -> State | None:
        """Of the table that we are at, once there is one to show."""
        return self.session.state if self.session and self.session.arrived else None

    def deadline(self, now: float) -> float:
        return min(
            now + POLL_S if self.search else inf, self.session.deadline if self.session else inf
        )

    def open(self, now: float, setup: intents.Setup, seated: bool) -> None:
        first = opening.from_setup(setup, self._people.names[OWN], quick=False)
        self._set_out(seated)
        table_id = opening.open_table(self._world, self._people, first)
        self._enter(now, JoinInfo(table_id, setup.password))

    def quick_match(self, now: float, setup: intents.Setup) -> None:
        first = opening.from_setup(setup, self._people.names[OWN], quick=True)
        self._set_out(seated=True)
        self._quick = setup
        self.search = Gathering(first, setup.rules, setup.password, self._people.id(OWN), now)

    def join(self, now: float, join: intents.Join) -> None:
        self._set_out(not join.watch, join.seat)
        self.search = ByName(join.table.strip(), join.password, now)
        if address := Address.parse(self.search.wanted):
            self._world.network.seek([address])

    def resume(self, now: float, password: str) -> None:
        if self.saved_matches.unfinished is None:
            self.end(Notice("nothing-to-resume"))
            return
        table_id, mark, _ = self.saved_matches.unfinished
        self._set_out(mark.seated)
        mark.seek_peers(self._world.network)
        self._enter(now, JoinInfo(table_id, password or mark.password))
        self.saved_matches.mark = mark

    def leave(self, now: float, keep_seat: bool) -> None:
        if self.session is None or self.state is None:
            self.end(None)
        elif self.leaving_by is None:
            # A chair in a waiting room is not kept: it would only hold the others up.
            self._keep_seat = keep_seat and self.state.started
            self.session.departing = not self._keep_seat
            self.leaving_by = now + FAREWELL_S

    def continue_with_bots(self, now: float) -> Notice | None:
        session, state = self.session, self.state
        if not (session and state and session.stuck):
            return Notice("not-now")
        if successor := self.successor(now):
            self._follow(now, session, state, successor)
        elif state.involves(me := self._people.machine):
            ahead = sum(peer < me and state.involves(peer) for peer in session.replica.peers)
            self._continue_at = min(self._continue_at, now + TURN_S * ahead)
        else:
            return Notice("not-seated")
        return None

    def rematch(self, now: float) -> Notice | None:
        session, state = self.session, self.state
        if not (session and state and state.closed):
            return Notice("not-now")
        self._quick = None
        self._levels = [ev.SetBot(n, seat.level) for n, seat in enumerate(state.seats)]
        self._gather(now, session, state, opening.rematch(state))
        self._world.disk.drop_table(state.id)
        return None

    def successor(self, now: float) -> Found | None:
        session, state = self.session, self.state
        stuck = session is not None and session.stuck
        return reunion.successor(now, self._lobby, state) if state and stuck else None

    def refused(self, now: float, notice: Notice, peer: bytes | None) -> None:
        """The network would not let us in. Anyone can say so: only our way in is believed."""
        session, search = self.session, self.search
        if session is None:
            if isinstance(search, ByName) and str(Address.parse(search.wanted)) == notice.name:
                self.end(notice)
            return
        ways_in = [session.join_info.via, *(session.state.members if session.state else ())]
        if session.host is None and peer is not None and peer in ways_in:
            self._turn_back(now, session, notice, shun_s=inf)

    def step(self, now: float) -> None:
        if self.search and not self.session:
            self._decide(now, self.search)
        if session := self.session:
            session.step(now)
            state = self.state
            if state and self._parent and not self._commit_to(now, session, state, self._parent[1]):
                return
            if state:
                self.saved_matches.keep(session, state)
            if session.failure:
                self.end(session.failure)
            elif self.leaving_by is not None:
                if session.may_go or now >= self.leaving_by:
                    self.end(None)
            elif state:
                self._reconsider(now, session, state)
            else:
                self._await_arrival(now, session)

    def end(self, failure: Notice | None) -> None:
        """Back to the lobby."""
        self.saved_matches.close(
            self.state, failure.code not in _FINAL if failure else self._keep_seat
        )
        self._world.network.leave()
        self._world.network.forget()
        self._people.seat_requests.clear()
        self.search = self.session = self.leaving_by = self._parent = self._quick = None
        self._keep_seat, self._levels = False, []
        self._endings += 1
        self.failure = failure and replace(failure, serial=self._endings)

    def _set_out(self, seated: bool, seat: int | None = None) -> None:
        self.failure = self.moved = None
        if seated:
            self._people.request_seat(OWN, seat if seat in range(6) else None)

    def _enter(self, now: float, join_info: JoinInfo) -> TableSession:
        self.session = TableSession(self._world, self._people, join_info, self._notify, now)
        self.session.requests.start_at = self._quick.wait_for if self._quick else None
        self._world.network.enter(join_info.table_id, join_info.password)
        self._progress, self._continue_at = (0, now), inf
        return self.session

    def _decide(self, now: float, search: ByName | Gathering) -> None:
        verdict = search.decide(now, self._lobby, self._world.network, now >= DISCOVERY_S)
        if isinstance(verdict, Notice):
            self.end(verdict)
        elif isinstance(verdict, Found):
            password = search.password if verdict.table.private else ""
            self._enter(now, JoinInfo(verdict.table.id, password, verdict.via))
        elif verdict == "open" and isinstance(search, Gathering):
            table_id = opening.open_table(self._world, self._people, search.opening)
            session = self._enter(now, JoinInfo(table_id, search.password))
            for event in self._levels:
                session.requests.add(event)

    def _await_arrival(self, now: float, session: TableSession) -> None:
        if len(session.replica.log) != self._progress[0]:
            self._progress = len(session.replica.log), now
        gone = self.search is not None and session.join_info.table_id not in self._lobby.tables
        if gone or now > self._progress[1] + SEARCH_S:
            found = self._lobby.tables.get(session.join_info.table_id)
            notice = Notice("unreachable", found.address) if found else Notice("no-such-table")
            self._turn_back(now, session, notice, shun_s=0 if gone else SEARCH_S + SHUN_S)

    def _turn_back(self, now: float, session: TableSession, why: Notice, shun_s: float) -> None:
        """We did not get to that table. Go on looking, go back to where we were, or give up."""
        self._lobby.shun(session.join_info.table_id, now + shun_s)
        if self._parent:
            parent, self._parent = self._parent[0], None
            self._enter(now, parent)
        elif isinstance(self.search, Gathering) or (self.search and not shun_s):
            self.session = None
            self._world.network.leave()
        else:
            self.end(why)

    def _commit_to(self, now: float, session: TableSession, state: State, parent: State) -> bool:
        """Give up the stuck table for this one, unless it does not carry on our match."""
        if not reunion.carries_on(state, parent):
            self._turn_back(now, session, Notice("no-such-table"), shun_s=inf)
            return False
        self._world.disk.retire(parent.id)
        self._world.disk.drop_table(parent.id)
        self._parent = None
        return True

    def _reconsider(self, now: float, session: TableSession, state: State) -> None:
        """At a table: is it still the right one?"""
        if isinstance(self.search, Gathering) and self.search.after not in (None, state.id):
            same_people = state.match == self.search.opening.match
            if same_people and state.generation:
                self._notify(Notice("regrouped"))
        self.search, self._levels = None, []
        if session.requests.found_no_seat:
            session.requests.found_no_seat = False
            self._without_a_seat(now, state)
        elif state.started:
            self._go_on_if_stuck(now, session, state)
        elif session.replica.hosting:
            if not session.replica.starting:
                self._yield_to_a_senior(now, session, state)
        else:
            advert = self._lobby.adverts.get(state.creator)
            moved = advert and advert.moved and advert.moved[0] == state.id
            if moved or session.absence.hostless_s > REGROUP_S:
                # A silent creator's advert stays in the lobby until its link is given up.
                self._lobby.shun(state.id, now + SEARCH_S)
                self._gather(now, session, state, opening.regrouped(state))

    def _without_a_seat(self, now: float, state: State) -> None:
        if setup := self._quick:
            self.end(None)
            self._lobby.shun(state.id, now + SHUN_S)
            self.quick_match(now, setup)
        else:
            self._notify(Notice("table-full"))

    def _go_on_if_stuck(self, now: float, session: TableSession, state: State) -> None:
        if not session.stuck:
            self._continue_at = inf
        successor = self.successor(now)
        if successor and (self._world.config.follow or self._continue_at < inf):
            self._follow(now, session, state, successor)
        elif now >= self._continue_at:
            table_id = opening.continue_table(self._world, session.log_to_continue())
            self._parent = session.join_info, state
            self._enter(now, JoinInfo(table_id, session.join_info.password))

    def _follow(self, now: float, session: TableSession, state: State, successor: Found) -> None:
        self._parent = session.join_info, state
        self._enter(now, JoinInfo(successor.table.id, session.join_info.password, successor.via))

    def _yield_to_a_senior(self, now: float, session: TableSession, state: State) -> None:
        own = seniority(session.advert(state))
        seniors = [f for f in self._lobby.tables.values() if seniority(f.table) < own]
        if not seniors:
            return
        search = self._gathering(now, session, state, opening.regrouped(state))
        for found in sorted(seniors, key=lambda each: seniority(each.table)):
            newcomers = sum(not found.seats_person(person.id) for person in state.people)
            fits = search.suits(found, newcomers) and not found.table.stuck
            if fits and not self._lobby.is_shunned(now, found):
                self._gather(now, session, state, search.opening)
                self._world.disk.drop_table(state.id)
                self.moved = state.id, found.table.id
                self._enter(now, JoinInfo(found.table.id, search.password, found.via))
                return

    def _gathering(
        self, now: float, session: TableSession, state: State, first: ev.Open
    ) -> Gathering:
        me = self._people.machine
        # Others sat down for these very rules. Alone, we are held only to what we asked for.
        alone = all(person.machine == me for person in state.people)
        chosen: dict[str, Any] = dict(first.rules) | {"players": state.rules.players}
        if self._quick and alone:
            chosen = self._quick.rules
        may_open = me in state.members or bool(self._people.seat_requests)
        person = self._people.id(OWN)
        return Gathering(first, chosen, session.join_info.password, person, now, may_open, state.id)

    def _gather(self, now: float, session: TableSession, state: State, first: ev.Open) -> None:
        """Leave this table to meet again at another, each in the seat that they had."""
        for number, seat in enumerate(state.seats):
            if seat.person and seat.person.machine == self._people.machine and not seat.asleep:
                self._people.seat_requests[seat.person.guest] = seat.person.name, number
        self.search, self.session = self._gathering(now, session, state, first), None
        self._world.disk.clear_bookmark(state.id)
        if self.saved_matches.mark:
            self.saved_matches.mark.seek_peers(self._world.network)
        self._world.network.leave()
