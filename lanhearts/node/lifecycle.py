"""Takes this machine from the lobby to a table, from one table to the next, and back.

Every change of state is made here, through `_go`. `routes` decides where to.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from math import inf

import msgspec

from lanhearts.net import Address, pack
from lanhearts.node.evening import Evening
from lanhearts.node.lobby.directory import Directory
from lanhearts.node.lobby.last_match import LastMatch
from lanhearts.node.lobby.matchmaking import SEARCH_S, ByName, Gathering
from lanhearts.node.lobby.reunion import carries_on
from lanhearts.node.messages import Invite
from lanhearts.node.people import OWN
from lanhearts.node.ports import World
from lanhearts.node.routes import Route, Routes
from lanhearts.node.saved_matches import SavedMatches
from lanhearts.node.session import actions, farewell
from lanhearts.node.session.session import Company, TableSession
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
from lanhearts.table.state import State
from lanhearts.views import Notice, intents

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
        self.last_match = LastMatch(world.network)
        self.routes = Routes(world, company.people, directory, evening, self.last_match)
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

    def _take(self, now: float, route: Route | Notice) -> None:
        """Go to Searching or Joining, or to Idle with the reason."""
        if isinstance(route, Notice):
            self.end(route)
        elif route.table:
            session = TableSession(self._world, self._company, route.table, now)
            if route.finished:
                session.replica.adopt(route.finished)
            self._world.network.enter(route.table.table_id, route.table.password)
            table = AtTable(session, TableViews(session), self.routes.reunion())
            self._go(Joining(table, route.search, self.shown, route.destination))
        elif route.search:
            self._world.network.leave()
            self._go(Searching(route.search, self.shown))

    def set_out(self, now: float, intent: SettingOut) -> None:
        invites_here = isinstance(intent, intents.Invite) and isinstance(
            self.stage, Joining | AtTable
        )
        if not (invites_here or isinstance(self.stage, Idle)):
            self.leave(now, intents.Leave(keep_seat=True))
        if isinstance(self.stage, Leaving):
            self._go(replace(self.stage, then=intent))
            return
        if not invites_here:
            self._take(now, self.routes.from_the_lobby(now, intent, self.saved_matches))
        if isinstance(intent, intents.Invite) and self.session:
            note = pack(Invite(self.session.replica.table_id))
            with suppress(ValueError):
                self._world.network.tell(bytes.fromhex(intent.person), note)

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
        self._take(now, self.routes.to_a_branch(now, table, state))

    def refused(self, now: float, notice: Notice, peer: bytes | None) -> None:
        """The network would not let us in. Anyone can say so: only our way in is believed."""
        stage, session = self.stage, self.session
        if isinstance(stage, Searching) and isinstance(stage.search, ByName):
            if str(Address.parse(stage.search.wanted)) == notice.name:
                self.end(notice)
        elif session and session.host is None:
            members = session.state.members if session.state else ()
            if peer not in (*session.join_info.via, *members):
                return
            if isinstance(stage, Joining):
                self._turn_back(now, stage, notice, shun_s=inf)
            else:
                self.end(notice)

    def end(self, failure: Notice | None) -> None:
        """Back to the lobby."""
        if failure:
            logger.warning("back to the lobby: %s", failure.code)
        if session := self.session:
            how, state = session.farewell, session.state
            kept = not (how and state) or farewell.keeps_match(state, session.me, how)
            self.saved_matches.close(session, failure.code not in _FINAL if failure else kept)
        if self.shown and self.shown is not self.table:
            self.saved_matches.close(self.shown.session, resumable=True)
        self._world.network.leave()
        self._world.network.forget()
        self._people.forget_wishes()
        self._evening.end()
        self._endings += 1
        self._go(Idle(failure and msgspec.structs.replace(failure, serial=self._endings)))

    def step(self, now: float) -> None:
        if isinstance(self.stage, Idle):
            self.saved_matches.sweep()
        if isinstance(self.stage, Searching) and (
            route := self.routes.from_a_search(now, self.stage.search)
        ):
            self._take(now, route)
        if self.session:
            self.session.step(now)
        if isinstance(self.stage, Joining):
            self._while_joining(now, self.stage)
        if isinstance(self.stage, AtTable | Leaving) and self.table:
            self._while_there(now, self.table)

    def _while_joining(self, now: float, stage: Joining) -> None:
        session, state = stage.table.session, stage.table.session.state
        ours = self.state
        returning = ours and state and state.id in [ancestor.id for ancestor in ours.ancestors]
        # Our match may have gone on elsewhere, and then no host will come to this table.
        waits = state and state.started and not session.host and (stage.behind is None or returning)
        elsewhere = (
            state
            and waits
            and stage.table.reunion.has_news(now, state, stage.table.views.advert(state))
        )
        found = self._directory.tables.get(session.replica.table_id)
        gone = stage.search is not None and found is None and not session.replica.hosting
        if session.failure and stage.destination:
            self._turn_back(now, stage, session.failure, shun_s=inf)
        elif session.failure:
            self.end(session.failure)
        elif state and (session.arrived or elsewhere):
            if self._is_our_match(now, stage, state):
                self._arrive(stage, state)
        elif gone or now > session.progress_at + SEARCH_S:
            notice = Notice("unreachable", found.address) if found else Notice("no-such-table")
            self._turn_back(now, stage, notice, shun_s=0 if gone else SEARCH_S + SHUN_S)

    def _is_our_match(self, now: float, stage: Joining, theirs: State) -> bool:
        """Turns back from a table that only claimed to carry it on."""
        ours, to = self.state, stage.destination
        if ours and to and not carries_on(theirs, ours, to.at_any_cost):
            self._turn_back(now, stage, Notice("no-such-table"), shun_s=inf)
            return False
        return True

    def _arrive(self, stage: Joining, state: State) -> None:
        behind, before = stage.behind, self.state
        stage.table.session.arrive()
        self._go(stage.table)
        self._evening.begin_match()
        if not (behind and before) or before.id == state.id:
            return
        self.saved_matches.keep(stage.table.session, state)
        if before.id not in [ancestor.id for ancestor in state.ancestors]:
            self.saved_matches.release(behind.session)
        if stage.destination and (other := behind.reunion.other_table):
            self._company.tell_of_a_move(Notice("reunited", ", ".join(other.names)))
        elif stage.search and before.match == state.match and state.generation > before.generation:
            self._company.tell_of_a_move(Notice("regrouped"))

    def _turn_back(self, now: float, stage: Joining, why: Notice, shun_s: float) -> None:
        """We did not get to that table. Go on looking, go back to where we were, or give up."""
        logger.info("turned back: %s", why.code)
        table_id, behind = stage.table.session.replica.table_id, stage.behind
        self._directory.shun(table_id, now + shun_s)
        if stage.search and (isinstance(stage.search, Gathering) or not shun_s):
            self._take(now, Route(search=stage.search))
        elif behind and (stage.destination or behind.session.replica.table_id != table_id):
            session = behind.session
            finished = session.replica.log if session.state and session.state.closed else None
            self._take(now, Route(replace(session.join_info, seen=None), finished=finished))
        else:
            self.end(why)

    def _while_there(self, now: float, table: AtTable) -> None:
        session, stage, state = table.session, self.stage, table.session.state
        if session.failure or state is None:
            self.end(session.failure)
            return
        if not state.closed:
            self.saved_matches.keep(session, state)
        elif not self._evening.has_filed(state):
            self._evening.file(now, session, state, table.views)
            self.last_match.keep(session.replica.log, state)
            self.saved_matches.finish(state)
        if isinstance(stage, Leaving):
            if session.may_go or now >= stage.by:
                self.end(None)
                if stage.then:
                    self.set_out(now, stage.then)
        elif session.requests.take_refusal():
            self._without_a_seat(now, state)
        elif route := self.routes.from_a_table(now, table, state):
            self._take(now, route)

    def _without_a_seat(self, now: float, state: State) -> None:
        if (setup := self.routes.quick) and not state.involves(self._people.machine):
            self.end(None)
            self._directory.shun(state.id, now + SHUN_S)
            self.set_out(now, intents.QuickMatch(setup))
        else:
            self._company.notify(Notice("table-full"))
