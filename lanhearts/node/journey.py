"""Takes this machine from the lobby to a table, from one table to the next, and back."""

from collections.abc import Callable
from math import inf
from typing import Any

from msgspec.structs import replace

from lanhearts.net import Address
from lanhearts.node import founding, succession
from lanhearts.node.books import Books
from lanhearts.node.lobby import Found, Lobby, seniority
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.search import DISCOVERY_S, SEARCH_S, ByName, Gathering
from lanhearts.node.visit import Ticket, Visit
from lanhearts.table import events as ev
from lanhearts.table.state import State
from lanhearts.views import Notice, intents

REGROUP_S = 1.0  # without a host, before those in a waiting room look again
FAREWELL_S = 4.0  # the longest that we stay for the others' sake
SHUN_S = 5.0
POLL_S = 0.05  # while searching
TURN_S = 0.3  # of those who continue at once, each lets the lower keys go first
_FINAL = ("sent-away", "table-closed", "two-histories", "engines-disagree")


class Journey:
    def __init__(
        self, world: World, people: People, lobby: Lobby, notify: Callable[[Notice], None]
    ) -> None:
        self._world, self._people, self._lobby, self._notify = world, people, lobby, notify
        self.search: ByName | Gathering | None = None
        self.visit: Visit | None = None
        self.failure: Notice | None = None
        self.moved: tuple[bytes, bytes] | None = None
        self.leaving_by: float | None = None
        self.books = Books(world, people)
        self._keep_seat = False
        self._quick: intents.Setup | None = None  # what a quick match asked for
        self._levels: list[ev.SetBot] = []  # for the next table that we open
        self._parent: tuple[Ticket, State] | None = None  # until we are at its successor
        self._continue_at = inf
        self._progress = (0, 0.0)
        self._endings = 0  # so that the same failure twice is news twice

    @property
    def idle(self) -> bool:
        return self.search is None and self.visit is None

    @property
    def state(self) -> State | None:
        """Of the table that we are at, once there is one to show."""
        return self.visit.state if self.visit and self.visit.arrived else None

    def deadline(self, now: float) -> float:
        return min(now + POLL_S if self.search else inf, self.visit.deadline if self.visit else inf)

    def open(self, now: float, setup: intents.Setup, seated: bool) -> None:
        opening = founding.from_setup(setup, self._people.names[OWN], quick=False)
        self._set_out(seated)
        table_id = founding.open_table(self._world, self._people, opening)
        self._enter(now, Ticket(table_id, setup.password))

    def quick_match(self, now: float, setup: intents.Setup) -> None:
        opening = founding.from_setup(setup, self._people.names[OWN], quick=True)
        self._set_out(seated=True)
        self._quick = setup
        self.search = Gathering(opening, setup.rules, setup.password, self._people.id(OWN), now)

    def join(self, now: float, join: intents.Join) -> None:
        self._set_out(not join.watch, join.seat)
        self.search = ByName(join.table.strip(), join.password, now)
        if address := Address.parse(self.search.wanted):
            self._world.network.seek([address])

    def resume(self, now: float, password: str) -> None:
        if self.books.unfinished is None:
            self.end(Notice("nothing-to-resume"))
            return
        table_id, mark, _ = self.books.unfinished
        self._set_out(mark.seated)
        mark.seek_peers(self._world.network)
        self._enter(now, Ticket(table_id, password or mark.password))
        self.books.mark = mark

    def leave(self, now: float, keep_seat: bool) -> None:
        if self.visit is None or self.state is None:
            self.end(None)
        elif self.leaving_by is None:
            # A chair in a waiting room is not kept: it would only hold the others up.
            self._keep_seat = keep_seat and self.state.started
            self.visit.departing = not self._keep_seat
            self.leaving_by = now + FAREWELL_S

    def continue_with_bots(self, now: float) -> Notice | None:
        visit, state = self.visit, self.state
        if not (visit and state and visit.stuck):
            return Notice("not-now")
        if successor := self.successor(now):
            self._follow(now, visit, state, successor)
        elif state.involves(me := self._people.machine):
            ahead = sum(peer < me and state.involves(peer) for peer in visit.replica.peers)
            self._continue_at = min(self._continue_at, now + TURN_S * ahead)
        else:
            return Notice("not-seated")
        return None

    def rematch(self, now: float) -> Notice | None:
        visit, state = self.visit, self.state
        if not (visit and state and state.closed):
            return Notice("not-now")
        self._quick = None
        self._levels = [ev.SetBot(n, seat.level) for n, seat in enumerate(state.seats)]
        self._gather(now, visit, state, founding.rematch(state))
        self._world.disk.drop_table(state.id)
        return None

    def successor(self, now: float) -> Found | None:
        visit, state = self.visit, self.state
        stuck = visit is not None and visit.stuck
        return succession.successor(now, self._lobby, state) if state and stuck else None

    def refused(self, now: float, notice: Notice, peer: bytes | None) -> None:
        """The network would not let us in. Anyone can say so: only our way in is believed."""
        visit, search = self.visit, self.search
        if visit is None:
            if isinstance(search, ByName) and str(Address.parse(search.wanted)) == notice.name:
                self.end(notice)
            return
        ways_in = [visit.ticket.via, *(visit.state.members if visit.state else ())]
        if visit.host is None and peer is not None and peer in ways_in:
            self._turn_back(now, visit, notice, shun_s=inf)

    def step(self, now: float) -> None:
        if self.search and not self.visit:
            self._decide(now, self.search)
        if visit := self.visit:
            visit.step(now)
            state = self.state
            if state and self._parent and not self._commit_to(now, visit, state, self._parent[1]):
                return
            if state:
                self.books.keep(visit, state)
            if visit.failure:
                self.end(visit.failure)
            elif self.leaving_by is not None:
                if visit.may_go or now >= self.leaving_by:
                    self.end(None)
            elif state:
                self._reconsider(now, visit, state)
            else:
                self._await_arrival(now, visit)

    def end(self, failure: Notice | None) -> None:
        """Back to the lobby."""
        self.books.close(self.state, failure.code not in _FINAL if failure else self._keep_seat)
        self._world.network.leave()
        self._world.network.forget()
        self._people.wishes.clear()
        self.search = self.visit = self.leaving_by = self._parent = self._quick = None
        self._keep_seat, self._levels = False, []
        self._endings += 1
        self.failure = failure and replace(failure, serial=self._endings)

    def _set_out(self, seated: bool, seat: int | None = None) -> None:
        self.failure = self.moved = None
        if seated:
            self._people.wish(OWN, seat if seat in range(6) else None)

    def _enter(self, now: float, ticket: Ticket) -> Visit:
        self.visit = Visit(self._world, self._people, ticket, self._notify, now)
        self.visit.requests.start_at = self._quick.wait_for if self._quick else None
        self._world.network.enter(ticket.table_id, ticket.password)
        self._progress, self._continue_at = (0, now), inf
        return self.visit

    def _decide(self, now: float, search: ByName | Gathering) -> None:
        verdict = search.decide(now, self._lobby, self._world.network, now >= DISCOVERY_S)
        if isinstance(verdict, Notice):
            self.end(verdict)
        elif isinstance(verdict, Found):
            password = search.password if verdict.table.private else ""
            self._enter(now, Ticket(verdict.table.id, password, verdict.via))
        elif verdict == "open" and isinstance(search, Gathering):
            table_id = founding.open_table(self._world, self._people, search.opening)
            visit = self._enter(now, Ticket(table_id, search.password))
            for event in self._levels:
                visit.requests.add(event)

    def _await_arrival(self, now: float, visit: Visit) -> None:
        if len(visit.replica.log) != self._progress[0]:
            self._progress = len(visit.replica.log), now
        gone = self.search is not None and visit.ticket.table_id not in self._lobby.tables
        if gone or now > self._progress[1] + SEARCH_S:
            found = self._lobby.tables.get(visit.ticket.table_id)
            notice = Notice("unreachable", found.address) if found else Notice("no-such-table")
            self._turn_back(now, visit, notice, shun_s=0 if gone else SEARCH_S + SHUN_S)

    def _turn_back(self, now: float, visit: Visit, why: Notice, shun_s: float) -> None:
        """We did not get to that table. Go on looking, go back to where we were, or give up."""
        self._lobby.shun(visit.ticket.table_id, now + shun_s)
        if self._parent:
            parent, self._parent = self._parent[0], None
            self._enter(now, parent)
        elif isinstance(self.search, Gathering) or (self.search and not shun_s):
            self.visit = None
            self._world.network.leave()
        else:
            self.end(why)

    def _commit_to(self, now: float, visit: Visit, state: State, parent: State) -> bool:
        """Give up the stuck table for this one, unless it does not carry on our match."""
        if not succession.carries_on(state, parent):
            self._turn_back(now, visit, Notice("no-such-table"), shun_s=inf)
            return False
        self._world.disk.retire(parent.id)
        self._world.disk.drop_table(parent.id)
        self._parent = None
        return True

    def _reconsider(self, now: float, visit: Visit, state: State) -> None:
        """At a table: is it still the right one?"""
        if isinstance(self.search, Gathering) and self.search.after not in (None, state.id):
            same_people = state.match == self.search.opening.match
            if same_people and state.generation:
                self._notify(Notice("regrouped"))
        self.search, self._levels = None, []
        if visit.requests.found_no_seat:
            visit.requests.found_no_seat = False
            self._without_a_seat(now, state)
        elif state.started:
            self._go_on_if_stuck(now, visit, state)
        elif visit.replica.hosting:
            if not visit.replica.starting:
                self._yield_to_a_senior(now, visit, state)
        else:
            card = self._lobby.cards.get(state.creator)
            moved = card and card.moved and card.moved[0] == state.id
            if moved or visit.watch.hostless_s > REGROUP_S:
                # A silent creator's card stays in the lobby until its link is given up.
                self._lobby.shun(state.id, now + SEARCH_S)
                self._gather(now, visit, state, founding.regrouped(state))

    def _without_a_seat(self, now: float, state: State) -> None:
        if setup := self._quick:
            self.end(None)
            self._lobby.shun(state.id, now + SHUN_S)
            self.quick_match(now, setup)
        else:
            self._notify(Notice("table-full"))

    def _go_on_if_stuck(self, now: float, visit: Visit, state: State) -> None:
        if not visit.stuck:
            self._continue_at = inf
        successor = self.successor(now)
        if successor and (self._world.config.follow or self._continue_at < inf):
            self._follow(now, visit, state, successor)
        elif now >= self._continue_at:
            table_id = founding.continue_table(self._world, visit.log_to_continue())
            self._parent = visit.ticket, state
            self._enter(now, Ticket(table_id, visit.ticket.password))

    def _follow(self, now: float, visit: Visit, state: State, successor: Found) -> None:
        self._parent = visit.ticket, state
        self._enter(now, Ticket(successor.table.id, visit.ticket.password, successor.via))

    def _yield_to_a_senior(self, now: float, visit: Visit, state: State) -> None:
        own = seniority(visit.card(state))
        seniors = [f for f in self._lobby.tables.values() if seniority(f.table) < own]
        if not seniors:
            return
        search = self._gathering(now, visit, state, founding.regrouped(state))
        for found in sorted(seniors, key=lambda each: seniority(each.table)):
            newcomers = sum(not found.seats_person(person.id) for person in state.people)
            fits = search.suits(found, newcomers) and not found.table.stuck
            if fits and not self._lobby.is_shunned(now, found):
                self._gather(now, visit, state, search.opening)
                self._world.disk.drop_table(state.id)
                self.moved = state.id, found.table.id
                self._enter(now, Ticket(found.table.id, search.password, found.via))
                return

    def _gathering(self, now: float, visit: Visit, state: State, opening: ev.Open) -> Gathering:
        me = self._people.machine
        # Others sat down for these very rules. Alone, we are held only to what we asked for.
        alone = all(person.machine == me for person in state.people)
        chosen: dict[str, Any] = dict(opening.rules) | {"players": state.rules.players}
        if self._quick and alone:
            chosen = self._quick.rules
        may_open = me in state.members or bool(self._people.wishes)
        person = self._people.id(OWN)
        return Gathering(opening, chosen, visit.ticket.password, person, now, may_open, state.id)

    def _gather(self, now: float, visit: Visit, state: State, opening: ev.Open) -> None:
        """Leave this table to meet again at another, each in the seat that they had."""
        for number, seat in enumerate(state.seats):
            if seat.person and seat.person.machine == self._people.machine and not seat.asleep:
                self._people.wishes[seat.person.guest] = seat.person.name, number
        self.search, self.visit = self._gathering(now, visit, state, opening), None
        self._world.disk.clear_bookmark(state.id)
        if self.books.mark:
            self.books.mark.seek_peers(self._world.network)
        self._world.network.leave()
