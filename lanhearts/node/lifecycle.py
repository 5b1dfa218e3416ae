"""Takes this machine from the lobby to a table, from one table to the next, and back."""

import logging
from contextlib import suppress
from dataclasses import replace
from math import inf

import msgspec

from lanhearts.net import Address, pack
from lanhearts.node.evening import Evening
from lanhearts.node.lobby import opening, reunion
from lanhearts.node.lobby.directory import Directory, Found
from lanhearts.node.lobby.matchmaking import SEARCH_S, ByName, Gathering, regathering
from lanhearts.node.lobby.reunion import Destination, Reunion
from lanhearts.node.messages import Invite
from lanhearts.node.people import OWN
from lanhearts.node.ports import World
from lanhearts.node.saved_matches import SavedMatches
from lanhearts.node.session import actions, farewell
from lanhearts.node.session.session import Company, JoinInfo, TableSession
from lanhearts.node.session.view import TableViews
from lanhearts.node.states import (
    TRANSITIONS,
    AtTable,
    Idle,
    Joining,
    Leaving,
    Searching,
    SettingOut,
    Stage,
)
from lanhearts.rules import Malformed
from lanhearts.table.state import State
from lanhearts.views import Notice, intents

REGROUP_S = 1.0  # without a host, before those in a waiting room look again
FAREWELL_S = 4.0  # the longest that we stay for the others' sake
SHUN_S = 5.0
POLL_S = 0.05  # while searching
_FINAL = ("sent-away", "table-closed", "two-histories", "engines-disagree")

logger = logging.getLogger(__name__)


class Lifecycle:
    def __init__(
        self, world: World, company: Company, directory: Directory, evening: Evening
    ) -> None:
        self._world, self._company, self._people = world, company, company.people
        self._directory, self._evening = directory, evening
        self.stage: Stage = Idle()
        self.saved_matches = SavedMatches(world)
        self.moved: tuple[bytes, bytes] | None = None  # our waiting room gave way to another
        self._quick: intents.Setup | None = None  # what a quick match asked for
        self._branched: set[tuple[bytes, int]] = set()  # from which table, in which deal's audit
        self._distrusted: set[bytes] = set()  # tables that we left though everyone was there
        self._seatless_times = 0
        self._endings = 0  # so that the same failure twice is news twice

    @property
    def table(self) -> AtTable | None:
        """The one whose room we are in."""
        stage = self.stage
        if isinstance(stage, Joining | Leaving):
            return stage.table
        return stage if isinstance(stage, AtTable) else None

    @property
    def session(self) -> TableSession | None:
        return self.table.session if self.table else None

    @property
    def shown(self) -> AtTable | None:
        """The table on the screens. While we move to another, that is the one we came from."""
        return self.stage.behind if isinstance(self.stage, Searching | Joining) else self.table

    @property
    def state(self) -> State | None:
        return self.shown.session.state if self.shown else None

    def deadline(self, now: float) -> float:
        polling = now + POLL_S if isinstance(self.stage, Searching) else inf
        return self.session.deadline if self.session else polling

    def _go(self, stage: Stage) -> None:
        before, after = type(self.stage), type(stage)
        assert after in TRANSITIONS[before], f"{before.__name__} cannot lead to {after.__name__}"
        self.stage = stage
        table = self.session.replica.table_id.hex()[:8] if self.session else "-"
        logger.info("%s -> %s, table %s", before.__name__, after.__name__, table)

    # What people ask for

    def set_out(self, now: float, intent: SettingOut) -> None:
        if isinstance(intent, intents.Invite) and isinstance(self.stage, Joining | AtTable):
            self._invite(intent.person)
            return
        if not isinstance(self.stage, Idle):
            self.leave(now, intents.Leave(keep_seat=True))
        if isinstance(self.stage, Leaving):
            self._go(replace(self.stage, then=intent))
            return
        self.moved = None
        try:
            self._start(now, intent)
        except Malformed as error:
            self.end(Notice("bad-rules", detail=str(error)))

    def _start(self, now: float, intent: SettingOut) -> None:
        people, name = self._people, self._people.names[OWN]
        match intent:
            case intents.QuickMatch(setup):
                first = opening.from_setup(setup, name, quick=True)
                people.request_seat(OWN)
                self._quick = setup
                self._go(
                    Searching(Gathering(first, setup.rules, setup.password, people.id(OWN), now))
                )
            case intents.OpenTable(setup, seated):
                first = opening.from_setup(setup, name, quick=False, seatless=not seated)
                if seated:
                    people.request_seat(OWN)
                table_id = opening.open_table(self._world, people, first)
                self._go(Joining(self._enter(now, JoinInfo(table_id, setup.password))))
            case intents.Invite(person, setup):
                # Whatever the last table did, this one waits for whoever is invited.
                self._start(now, intents.OpenTable(msgspec.structs.replace(setup, wait_for=None)))
                self._invite(person)
            case intents.Join(table, password, watch, seat):
                self._directory.decline(table)
                if not watch:
                    people.request_seat(OWN, seat if seat in range(6) else None)
                self._go(Searching(ByName(table.strip(), password, now)))
                if address := Address.parse(table.strip()):
                    self._world.network.seek([address])
            case intents.Resume(password, wanted):
                self._resume(now, wanted, password)

    def _resume(self, now: float, wanted: str, password: str) -> None:
        saved = self.saved_matches.find(wanted)
        if isinstance(saved, Notice):
            self.end(saved)
            return
        mark = saved.mark
        if mark.seated:
            self._people.request_seat(OWN)
        mark.seek_peers(self._world.network)
        info = JoinInfo(saved.table_id, password or mark.password, frozenset(mark.peers), mark.seen)
        self._go(Joining(self._enter(now, info)))

    def _invite(self, person: str) -> None:
        if self.session:
            with suppress(ValueError):
                note = pack(Invite(self.session.replica.table_id))
                self._world.network.tell(bytes.fromhex(person), note)

    def leave(self, now: float, leave: intents.Leave) -> None:
        stage, state = self.stage, self.state
        if isinstance(stage, Leaving):
            self._go(replace(stage, then=None))
        elif isinstance(stage, AtTable) and state:
            may = actions.leaving(stage.session, state, OWN)
            stage.session.leave(farewell.chosen(state, self._people.machine, leave, may))
            self._go(Leaving(stage, now + FAREWELL_S))
        else:
            self.end(None)

    def go_on(self, now: float, table: AtTable, state: State) -> None:
        """Start a branch. We keep the parent's log, vote and seed, so we can always go back."""
        session = table.session
        audit = state.id, state.attempt
        needed = set(state.live.holders.values() if state.live else state.present)
        all_there = all(session.presence.answers(now, m) for m in needed - {session.me})
        if audit in self._branched or all_there:
            self._distrusted.add(state.id)
        if state.live and state.live.stage == "reveal":
            self._branched.add(audit)
        table_id = opening.branch(self._world, session.log_to_continue())
        self._go(
            Joining(self._enter(now, JoinInfo(table_id, session.join_info.password)), behind=table)
        )

    def refused(self, now: float, notice: Notice, peer: bytes | None) -> None:
        """The network would not let us in. Anyone can say so: only our way in is believed."""
        stage, session = self.stage, self.session
        if isinstance(stage, Searching) and isinstance(stage.search, ByName):
            if str(Address.parse(stage.search.wanted)) == notice.name:
                self.end(notice)
        elif session and session.host is None and not isinstance(stage, Leaving):
            members = session.state.members if session.state else ()
            if peer in (*session.join_info.via, *members):
                self._turn_back(now, session, notice, shun_s=inf)

    def end(self, failure: Notice | None) -> None:
        """Back to the lobby."""
        if failure:
            logger.warning("back to the lobby: %s", failure.code)
        if session := self.session:
            how, state = session.farewell, session.state
            kept = not (how and state) or farewell.keeps_match(state, session.me, how)
            self.saved_matches.close(session, failure.code not in _FINAL if failure else kept)
        self._world.network.leave()
        self._world.network.forget()
        self._people.forget_wishes()
        self._evening.end()
        self._quick, self._endings = None, self._endings + 1
        self._go(Idle(failure and msgspec.structs.replace(failure, serial=self._endings)))

    # What the time, the neighbours and the log bring about

    def step(self, now: float) -> None:
        if isinstance(self.stage, Idle):
            self.saved_matches.sweep()
        if isinstance(self.stage, Searching):
            self._search(now, self.stage)
        if not (session := self.session):
            return
        session.step(now)
        if isinstance(self.stage, Joining) and not session.failure:
            self._join(now, self.stage)
        stage, state = self.stage, session.state
        if (
            state
            and session is self.session
            and not (isinstance(stage, Joining) or session.failure)
        ):
            self._note_progress(now, session, state)
        if session.failure:
            self.end(session.failure)
        elif isinstance(stage, Leaving) and (session.may_go or now >= stage.by):
            self.end(None)
            if stage.then:
                self.set_out(now, stage.then)
        elif isinstance(stage, AtTable) and state:
            self._reconsider(now, stage, state)

    def _enter(self, now: float, info: JoinInfo) -> AtTable:
        info = replace(info, start_at=self._quick.wait_for if self._quick else None)
        session = TableSession(self._world, self._company, info, now)
        self._world.network.enter(info.table_id, info.password)
        self._seatless_times = 0
        return AtTable(
            session, TableViews(session), Reunion(session.me, self._directory, self._distrusted)
        )

    def _search(self, now: float, stage: Searching) -> None:
        search = stage.search
        verdict = search.decide(now, self._directory, self._world.network)
        if isinstance(verdict, Notice):
            self.end(verdict)
        elif isinstance(verdict, Found):
            self._go(
                Joining(self._enter(now, _way_to(verdict, search.password)), search, stage.behind)
            )
        elif verdict == "open" and isinstance(search, Gathering):
            table_id = opening.open_table(self._world, self._people, search.opening)
            self._go(
                Joining(self._enter(now, JoinInfo(table_id, search.password)), search, stage.behind)
            )

    def _join(self, now: float, stage: Joining) -> None:
        session, state = stage.table.session, stage.table.session.state
        if session.final_log.fetched:
            self._take_up_the_ending(now, stage)
            return
        # Our match may have gone on elsewhere, and then no host will come to this table.
        waits = not (session.arrived or session.host or stage.behind)
        if (
            state
            and state.started
            and waits
            and stage.table.reunion.has_news(now, stage.table.views.advert(state))
        ):
            session.arrive()
        table_id = session.replica.table_id
        gone = stage.search is not None and table_id not in self._directory.tables
        if state and session.arrived:
            self._arrive(now, stage, state)
        elif (gone and not session.replica.hosting) or now > session.progress_at + SEARCH_S:
            found = self._directory.tables.get(table_id)
            notice = Notice("unreachable", found.address) if found else Notice("no-such-table")
            self._turn_back(now, session, notice, shun_s=0 if gone else SEARCH_S + SHUN_S)

    def _arrive(self, now: float, stage: Joining, state: State) -> None:
        behind, search = stage.behind, stage.search
        before = behind.session.state if behind else None
        if behind and before and stage.destination:
            if not reunion.carries_on(state, before, stage.destination.at_any_cost):
                self._turn_back(now, stage.table.session, Notice("no-such-table"), shun_s=inf)
                return
            other = behind.reunion.other_table
            self._company.notify(Notice("reunited", ", ".join(other.names if other else ())))
        self._go(stage.table)
        self._evening.begin_match()
        if behind and before:
            self.saved_matches.keep(stage.table.session, state)
            if before.id != state.id and before.id not in [each.id for each in state.ancestors]:
                self.saved_matches.release(behind.session)
            if search and before.match == state.match and state.generation > before.generation:
                self._company.notify(Notice("regrouped"))

    def _take_up_the_ending(self, now: float, stage: Joining) -> None:
        session, behind = stage.table.session, stage.behind
        log, ours = session.final_log.fetched, behind.session.state if behind else None
        at_any_cost = stage.destination is not None and stage.destination.at_any_cost
        if not (log and log.state and ours and reunion.carries_on(log.state, ours, at_any_cost)):
            self._turn_back(now, session, Notice("no-such-table"), shun_s=inf)
            return
        table = self._enter(now, JoinInfo(log.state.id, session.join_info.password))
        table.session.replica.adopt(log)
        self._go(Joining(table, behind=behind))

    def _turn_back(self, now: float, session: TableSession, why: Notice, shun_s: float) -> None:
        """We did not get to that table. Go on looking, go back to where we were, or give up."""
        logger.info("turned back: %s", why.code)
        self._directory.shun(session.replica.table_id, now + shun_s)
        stage = self.stage
        search, behind = (
            (stage.search, stage.behind) if isinstance(stage, Joining) else (None, None)
        )
        if search and (isinstance(search, Gathering) or not shun_s):
            self._world.network.leave()
            self._go(Searching(search, behind))
        elif behind:
            table = self._enter(now, replace(behind.session.join_info, seen=None))
            if behind.session.state and behind.session.state.closed:
                table.session.replica.adopt(behind.session.replica.log)
            self._go(Joining(table, behind=behind))
        else:
            self.end(why)

    def _note_progress(self, now: float, session: TableSession, state: State) -> None:
        if not state.closed:
            self.saved_matches.keep(session, state)
        elif self.table and not self._evening.has_filed(state):
            self._evening.file(now, session, state, self.table.views)
            self.saved_matches.finish(state)

    def _reconsider(self, now: float, table: AtTable, state: State) -> None:
        """At a table: is it still the right one?"""
        session = table.session
        if session.requests.times_without_a_seat > self._seatless_times:
            self._seatless_times = session.requests.times_without_a_seat
            self._without_a_seat(now, state)
        elif state.closed:
            self._move_to_the_next_room(now, table, state)
        elif state.started:
            config = self._world.config
            asks = state.has_place(self._people.id(OWN)) and not (config.follow or config.auto)
            if to := table.reunion.consider(now, state, table.views.advert(state), asks):
                self._reunite(now, table, state, to)
        elif not session.replica.starting:
            self._regroup_if_need_be(now, table, state)

    def _without_a_seat(self, now: float, state: State) -> None:
        if (setup := self._quick) and not state.involves(self._people.machine):
            self.end(None)
            self._directory.shun(state.id, now + SHUN_S)
            self.set_out(now, intents.QuickMatch(setup))
        else:
            self._company.notify(Notice("table-full"))

    def _reunite(self, now: float, table: AtTable, state: State, to: Destination) -> None:
        self._people.take_seats_along(state)
        asks_for = state.match if to.finished else None
        info = JoinInfo(to.table_id, table.session.join_info.password, to.via, asks_for=asks_for)
        self._go(Joining(self._enter(now, info), behind=table, destination=to))

    def _move_to_the_next_room(self, now: float, table: AtTable, state: State) -> None:
        room = self._evening.next_room(now, table.session, state, self._directory)
        if room is None:
            return
        self._quick, password = None, table.session.join_info.password
        self._people.take_seats_along(state)
        if isinstance(room, Found):
            if room.table.started and not room.seats_person(self._people.id(OWN)):
                self._people.forget_wishes()
            info = _way_to(room, password)
        else:
            info = JoinInfo(opening.open_table(self._world, self._people, room), password)
        self._go(Joining(self._enter(now, info), behind=table))

    def _regroup_if_need_be(self, now: float, table: AtTable, state: State) -> None:
        """A waiting room gives way to a senior one, and its people meet again if its host goes."""
        session, directory = table.session, self._directory
        advert = directory.adverts.get(state.creator)
        creator_moved = advert and advert.moved and advert.moved[0] == state.id
        hostless = creator_moved or session.absence.hostless_s > REGROUP_S
        if not (directory.tables if session.replica.hosting else hostless):
            return
        asked_for = self._quick.rules if self._quick else None
        search = regathering(now, self._people, state, session.join_info.password, asked_for)
        if not session.replica.hosting:
            # A silent creator's advert stays in the lobby until its link is given up.
            directory.shun(state.id, now + SEARCH_S)
            self._people.take_seats_along(state)
            self._world.network.leave()
            self._go(Searching(search, table))
        elif senior := search.senior_room(now, directory, table.views.advert(state)):
            self._people.take_seats_along(state)
            self.moved = state.id, senior.table.id
            self._go(Joining(self._enter(now, _way_to(senior, search.password)), search, table))


def _way_to(found: Found, password: str) -> JoinInfo:
    return JoinInfo(found.table.id, password if found.table.private else "", frozenset([found.via]))
