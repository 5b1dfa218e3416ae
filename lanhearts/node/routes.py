"""Decides where this machine goes next: when its player sets out, and when a table will not do."""

from dataclasses import dataclass

from msgspec.structs import asdict, replace

from lanhearts.net import Address
from lanhearts.node.evening import Evening
from lanhearts.node.lobby import opening
from lanhearts.node.lobby.directory import Directory, Found
from lanhearts.node.lobby.last_match import LastMatch
from lanhearts.node.lobby.matchmaking import SEARCH_S, ByName, Gathering, OwnSeat, regathering
from lanhearts.node.lobby.reunion import Destination, Reunion
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.saved_matches import SavedMatch, SavedMatches
from lanhearts.node.session.session import JoinInfo
from lanhearts.node.states import AtTable, SettingOut
from lanhearts.rules import Malformed
from lanhearts.table.events import Open2, Tallied
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.views import Notice, intents

REGROUP_S = 1.0  # without a host, before those in a waiting room look again
WATCHING_S = 600.0  # how long a TV waits for its players to open their room again


@dataclass(frozen=True)
class Route:
    """To a table, or else to look for one."""

    table: JoinInfo | None = None
    search: ByName | Gathering | None = None
    destination: Destination | None = None
    finished: Log | None = None  # the table's whole log, if we have it from elsewhere


class Routes:
    def __init__(
        self,
        world: World,
        people: People,
        directory: Directory,
        evening: Evening,
        last_match: LastMatch,
    ) -> None:
        self._world, self._people, self._directory, self._evening = (
            world,
            people,
            directory,
            evening,
        )
        self._last_match = last_match
        self.quick: intents.Setup | None = None  # what a quick match asked for
        self.moved: tuple[bytes, bytes] | None = None  # our waiting room gave way to another
        self._left_audits: set[tuple[bytes, int]] = set()  # by table and attempt
        self._distrusted: set[bytes] = set()  # tables that we left though everyone was there

    def reunion(self) -> Reunion:
        stored = self._world.disk.table_ids()
        return Reunion(
            self._people.machine, self._directory, stored, self._last_match.fetch, self._distrusted
        )

    def from_the_lobby(self, now: float, intent: SettingOut, saved: SavedMatches) -> Route | Notice:
        self.quick = self.moved = None
        try:
            match intent:
                case intents.QuickMatch(setup):
                    return self._quick_match(now, setup)
                case intents.OpenTable(setup, seated):
                    return self._new_table(setup, seated)
                case intents.Invite(_, setup):
                    # Whatever the last table did, this one waits for whoever is invited.
                    return self._new_table(replace(setup, wait_for=None), seated=True)
                case intents.Join():
                    return self._by_name(now, intent)
                case intents.Resume(password, "") if not saved.unfinished:
                    self._people.request_seat(OWN)
                    return Route(search=OwnSeat("", password, now, self._people.id(OWN)))
                case intents.Resume(password, wanted):
                    found = saved.find(wanted)
                    return found if isinstance(found, Notice) else self._resume(found, password)
        except Malformed as error:
            return Notice("bad-rules", detail=str(error))

    def _first_event(self, setup: intents.Setup, *, quick: bool, seatless: bool = False) -> Open2:
        """A game against bots is no part of the family's evening."""
        first = opening.from_setup(setup, self._people.names[OWN], quick=quick, seatless=seatless)
        rows = () if setup.wait_for == 1 else self._world.tonight()
        return replace(first, tally=tuple(Tallied(**asdict(row)) for row in rows))

    def _quick_match(self, now: float, setup: intents.Setup) -> Route:
        first = self._first_event(setup, quick=True)
        self._people.request_seat(OWN)
        self.quick = setup
        return Route(
            search=Gathering(first, setup.rules, setup.password, self._people.id(OWN), now)
        )

    def _new_table(self, setup: intents.Setup, seated: bool) -> Route:
        first = self._first_event(setup, quick=False, seatless=not seated)
        if seated:
            self._people.request_seat(OWN)
        return Route(self._way_to(first, setup.password))

    def _by_name(self, now: float, join: intents.Join) -> Route:
        self._directory.decline(join.table)
        if not join.watch:
            self._people.request_seat(OWN, join.seat if join.seat in range(6) else None)
        if address := Address.parse(join.table.strip()):
            self._world.network.seek([address])
        return Route(search=ByName(join.table.strip(), join.password, now))

    def _resume(self, saved: SavedMatch, password: str) -> Route:
        mark = saved.mark
        if mark.seated:
            self._people.request_seat(OWN)
        mark.seek_peers(self._world.network)
        return Route(
            JoinInfo(saved.table_id, password or mark.password, frozenset(mark.peers), mark.seen)
        )

    def from_a_search(self, now: float, search: ByName | Gathering) -> Route | Notice | None:
        verdict = search.decide(now, self._directory, self._world.network)
        if verdict is None or isinstance(verdict, Notice):
            return verdict
        return Route(self._way_to(verdict, search.password), search)

    def _way_to(self, table: Found | Open2, password: str) -> JoinInfo:
        """Opens the table, if it is given as a first event."""
        start_at = self.quick.wait_for if self.quick else None
        if isinstance(table, Open2):
            return JoinInfo(
                opening.open_table(self._world, self._people, table), password, start_at=start_at
            )
        password = password if table.table.private else ""
        return JoinInfo(table.table.id, password, frozenset([table.via]), start_at=start_at)

    def to_a_branch(self, now: float, table: AtTable, state: State) -> Route:
        """We keep the parent's log, vote and seed, so we can always go back."""
        session, audit = table.session, (state.id, state.attempt)
        others = set(state.present) - {session.me}
        # Going back at once to a host that ignores us would leave no way out.
        if audit in self._left_audits or all(session.presence.answers(now, m) for m in others):
            self._distrusted.add(state.id)
        if state.live and state.live.stage == "reveal":
            self._left_audits.add(audit)
        table_id = opening.branch(self._world, session.log_to_continue())
        return Route(JoinInfo(table_id, session.join_info.password))

    def from_a_table(self, now: float, table: AtTable, state: State) -> Route | Notice | None:
        """None while it is still the right one."""
        if state.closed:
            return self._to_the_next_room(now, table, state)
        if state.started:
            return self._to_a_reunion(now, table, state)
        replica = table.session.replica
        return None if replica.hosting and replica.starting else self._to_regroup(now, table, state)

    def _to_a_reunion(self, now: float, table: AtTable, state: State) -> Route | None:
        config = self._world.config
        asks = state.has_place(self._people.id(OWN)) and not (config.follow or config.auto)
        to = table.reunion.consider(now, state, table.views.advert(state), asks)
        if to is None:
            return None
        self._people.take_seats_along(state)
        info = JoinInfo(to.table_id, table.session.join_info.password, to.via)
        return Route(info, destination=to, finished=to.finished)

    def _to_the_next_room(self, now: float, table: AtTable, state: State) -> Route | Notice | None:
        room = self._evening.next_room(now, table.session, state, self._directory)
        if room is None:
            # A person keeps the result to look at, but a script that waits for more must be told.
            waits_in_vain = self._evening.deserted and self._world.config.matches
            return Notice("table-closed") if waits_in_vain else None
        self.quick = None
        self._people.take_seats_along(state)
        own = self._people.id(OWN)
        if isinstance(room, Found) and room.table.started and not room.seats_person(own):
            self._people.sit_only_if_ready()
        return Route(self._way_to(room, table.session.join_info.password))

    def _to_regroup(self, now: float, table: AtTable, state: State) -> Route | None:
        """A waiting room gives way to a senior one, and its people meet again if its host goes."""
        session, directory = table.session, self._directory
        advert = directory.adverts.get(state.creator)
        creator_moved = advert and advert.moved and advert.moved[0] == state.id
        hostless = creator_moved or session.absence.hostless_s > REGROUP_S
        if not (directory.tables if session.replica.hosting else hostless):
            return None
        asked_for = self.quick.rules if self.quick else None
        search = regathering(now, self._people, state, session.join_info.password, asked_for)
        if not session.replica.hosting:
            if state.people and self._world.config.matches is None:
                search.patience_s = WATCHING_S
            # A silent creator's advert stays in the lobby until its link is given up.
            directory.shun(state.id, now + SEARCH_S)
            self._people.take_seats_along(state)
            return Route(search=search)
        senior = search.senior_room(now, directory, table.views.advert(state))
        if senior is None:
            return None
        self._people.take_seats_along(state)
        if senior.table.started and state.needs_ready:
            self._people.sit_only_if_ready()
        self.moved = state.id, senior.table.id
        return Route(self._way_to(senior, search.password), search)
