"""One machine's whole behaviour, without I/O: tell it what happened, then call `step`."""

import logging
from typing import Literal

from msgspec.structs import replace

from lanhearts.consensus.clock import WakingClock
from lanhearts.net import Reason, pack
from lanhearts.node.evening import Evening
from lanhearts.node.guests import GuestList
from lanhearts.node.lifecycle import Lifecycle
from lanhearts.node.lobby.directory import Directory
from lanhearts.node.messages import Advert, AskEnding, Ending, Invite, unpack_frame, unpack_note
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.session.farewell import Farewell
from lanhearts.node.session.session import Company
from lanhearts.node.states import AtTable, Idle, Joining, Searching, SettingOut
from lanhearts.node.viewing import TableIntent, Viewing
from lanhearts.store import StoreError
from lanhearts.table import events as ev
from lanhearts.text import NAME_LIMIT, PORTRAIT_LIMIT, plain
from lanhearts.views import AppView, Notice, OtherVersion, TableView, intents

KEPT_NOTICES = 8
NAMELESS = "Player"
# Alone and with nothing to time, it is woken rarely. Its clock takes that for a stall, so the
# rest begins only once every rate limit has filled up again.
REST_AFTER_S, REST_S = 10.0, 3.0

logger = logging.getLogger(__name__)


class Machine:
    """`now` is any monotonic time in seconds. Sleep and other stalls are not counted.

    A phone is known here by its browser: the hash of its token.
    """

    def __init__(self, world: World, now: float) -> None:
        self._notices: tuple[Notice, ...] = ()
        self._serial = 0
        self._begin(world, now, _name(world.config.name), _portrait(world.config.portrait))

    def _begin(self, world: World, now: float, name: str, portrait: str) -> None:
        self._world, self._clock = world, WakingClock(now)
        self.people = People(world.signer.key, {OWN: name}, {OWN: portrait})
        self.guests = GuestList(world.disk, self.people)
        self.directory = Directory(world)
        company = Company(self.people, self.notify)
        self._evening = Evening(world, company, lambda: {id.hex() for id in self.guests.guests})
        self.lifecycle = Lifecycle(world, company, self.directory, self._evening)
        self._viewing = Viewing(self.lifecycle, company, self._evening)
        self._neighbours_changed = True
        self._told_versions: set[str] = set()
        self._advert: Advert | None = None
        self._host_address = ""
        self._acted_at = 0.0

    def renew(self, world: World, now: float) -> None:
        """Start again in the lobby under another key, with the same people."""
        online, page = self.guests.online, self.people.phone_page
        self._begin(world, now, self.people.names[OWN], self.people.portraits[OWN])
        self.people.phone_page = page
        for browser, (name, portrait) in online.items():
            self.guests.arrive(browser, name, portrait)
        self.notify(Notice("new-identity"))

    @property
    def deadline(self) -> float:
        due = self._clock.wake_for(self.lifecycle.deadline(self._clock.now))
        return due + REST_S if self._rests() else due

    def _rests(self) -> bool:
        now, session = self._clock.now, self.lifecycle.session
        if self._world.network.neighbours or now < self._acted_at + REST_AFTER_S:
            return False
        at_table = isinstance(self.lifecycle.stage, AtTable)
        return self.idle or bool(at_table and session and session.waits_only_for_ours(now))

    @property
    def idle(self) -> bool:
        return isinstance(self.lifecycle.stage, Idle)

    def notify(self, notice: Notice) -> None:
        self._serial += 1
        self._notices = (*self._notices[1 - KEPT_NOTICES :], replace(notice, serial=self._serial))

    def neighbours_changed(self) -> None:
        self._neighbours_changed = True

    def note(self, peer: bytes, data: bytes) -> None:
        match unpack_note(data):
            case Invite() as invite:
                self.directory.invited(peer, invite)
            case AskEnding() as ask:
                self.lifecycle.last_match.answer(peer, ask)
            case Ending() as part:
                self.lifecycle.last_match.take(peer, part)

    def peer_joined(self, now: float, peer: bytes) -> None:
        if session := self.lifecycle.session:
            session.peer_joined(self._clock.advance(now), peer)

    def peer_left(self, now: float, peer: bytes) -> None:
        if session := self.lifecycle.session:
            session.peer_left(self._clock.advance(now), peer)

    def frame(self, now: float, peer: bytes, data: bytes) -> bool:
        """Whether it calls for a step. Raises `BadFrame` for junk, which changes nothing."""
        session = self.lifecycle.session
        return session is not None and session.receive(
            self._clock.advance(now), peer, unpack_frame(data)
        )

    def refused(self, now: float, where: str, reason: Reason, peer: bytes | None) -> None:
        which = self._world.network.other_versions.get(where.rpartition(":")[0], "")
        notice = Notice(reason, where, which if reason == "other-version" else "")
        try:
            self.lifecycle.refused(self._clock.advance(now), notice, peer)
        except StoreError as error:
            self._disk_failed(error)

    def step(self, now: float) -> None:
        now, lifecycle = self._clock.advance(now), self.lifecycle
        try:
            if self._neighbours_changed:
                self._neighbours_changed = False
                self.directory.refresh()
                self._tell_of_other_versions()
            lifecycle.step(now)
            for guest in self.guests.step(lifecycle.state):
                if lifecycle.session:
                    lifecycle.session.requests.add(ev.NewBrowser(guest))
        except StoreError as error:
            self._disk_failed(error)
        if (advert := self._own_advert()) != self._advert:
            self._advert = advert
            self._world.network.publish(pack(advert))

    def _tell_of_other_versions(self) -> None:
        others = dict(self._world.network.other_versions)
        others |= {table.name: "newer" for table in self.directory.listings if table.needs_newer}
        for where in sorted(others.keys() - self._told_versions):
            self.notify(Notice("other-version", where, others[where]))
        self._told_versions = set(others)

    def act(self, now: float, intent: intents.Intent) -> None:
        """For this machine's own player."""
        if refusal := self._carry_out(now, OWN, intent):
            self.notify(refusal)

    def guest_act(self, now: float, browser: bytes, intent: intents.GuestIntent) -> Notice | None:
        if isinstance(intent, intents.IAm):
            return self.guests.ask(self.lifecycle.state, browser, intent.guest)
        return self._carry_out(now, self.guests.viewer(browser), intent)

    def guest_present(self, browser: bytes, name: str, present: bool, portrait: str = "") -> None:
        if present:
            if guest := self.guests.follows(self.lifecycle.state, browser):
                self.guests.take_in(browser, guest)
            self.guests.arrive(browser, _name(name), _portrait(portrait))
        else:
            self.guests.depart(browser)

    def guest_seated(self, browser: bytes) -> bool:
        state = self.lifecycle.state
        guest = self.guests.follows(state, browser) or self.guests.owner(browser)
        return state is not None and state.has_place(self.people.id(guest))

    def _carry_out(self, now: float, guest: bytes, intent: intents.Intent) -> Notice | None:
        try:
            self._acted_at = self._clock.advance(now)
            refusal = self._dispatch(self._acted_at, guest, intent)
        except StoreError as error:
            self._disk_failed(error)
            return None
        if refusal:  # only the code: a notice may name a card that has not been played
            logger.info("refused %s: %s", type(intent).__name__, refusal.code)
        return refusal

    def _disk_failed(self, error: StoreError) -> None:
        """What cannot be stored must not be acknowledged, so we step away from the table."""
        self.lifecycle.end(Notice("disk-trouble", detail=str(error)))

    def _dispatch(self, now: float, guest: bytes, intent: intents.Intent) -> Notice | None:
        lifecycle = self.lifecycle
        if isinstance(intent, intents.Rematch):
            intent = intents.Ready()
        if isinstance(intent, TableIntent):
            return self._viewing.act(now, guest, intent)
        if isinstance(intent, SettingOut):
            lifecycle.set_out(now, intent)
        match intent:
            case intents.Leave() if guest != OWN:
                self.people.stand(guest)
            case intents.Leave():
                lifecycle.leave(now, intent)
            case intents.ConfirmMove(moving, yes):
                return self.guests.confirm(lifecycle.state, guest, moving, yes)
            case intents.Forget(match):
                return (
                    lifecycle.saved_matches.forget(match)
                    if self.idle and match
                    else Notice("not-now")
                )
            case intents.Decline(table):
                self.directory.decline(table)
            case intents.Rename(name, portrait):
                self.people.names[OWN] = _name(name)
                if portrait is not None:
                    self.people.portraits[OWN] = _portrait(portrait)
        return None

    def _own_advert(self) -> Advert:
        if self._world.config.visitor:
            return Advert()
        stage, table = self.lifecycle.stage, self.lifecycle.table
        state = table.session.state if table and not isinstance(stage, Joining) else None
        staying = table and table.session.farewell in (None, Farewell.QUIET)
        search = stage.search if isinstance(stage, Searching | Joining) else None
        return Advert(
            name=self.people.names[OWN],
            portrait=self.people.portraits[OWN],
            table=table.reunion.announce(state, table.views.advert(state))
            if table and state and staying
            else None,
            looking=search.looking if search else None,
            moved=self.lifecycle.routes.moved,
            finished=self.lifecycle.last_match.advert,
        )

    def view(self) -> AppView:
        stage, directory, table = self.lifecycle.stage, self.directory, self.table_view(OWN)
        network, session = self._world.network, self.lifecycle.session
        away: Literal["table", "searching"] = "table" if table else "searching"
        saved = tuple(each.view for each in self.lifecycle.saved_matches.unfinished if self.idle)
        here = session.replica.table_id.hex() if session else ""
        return AppView(
            name=self.people.names[OWN],
            person=self.people.id(OWN),
            stage="lobby" if self.idle else away,
            address=next(map(str, network.addresses), ""),
            people=directory.people,
            tables=directory.listings,
            invitations=tuple(each for each in directory.invitations if each.table.id != here),
            resumable=saved[0] if saved else None,
            saved=saved,
            other_versions=tuple(
                OtherVersion(address=host, newer=which == "newer")
                for host, which in sorted(network.other_versions.items())
            ),
            offline=network.offline,
            table=table,
            notices=self._notices,
            failure=stage.failure if isinstance(stage, Idle) else None,
        )

    def table_view(self, browser: bytes) -> TableView | None:
        """`OWN` for this machine's own player."""
        guest, state, shown = (
            self.guests.viewer(browser),
            self.lifecycle.state,
            self.lifecycle.shown,
        )
        if not (shown and (view := self._viewing.view(guest))):
            return None
        return replace(
            view,
            address=self._address_of(shown.session.host),
            browser_moves=self.guests.moves(state, guest),
            identity=None if browser == OWN else self.guests.identity(state, browser),
        )

    def _address_of(self, host: bytes | None) -> str:
        """The host's. It stays while the link to it is down; any machine there would do."""
        network = self._world.network
        if host is not None and host in network.neighbours:
            self._host_address = next(map(str, network.neighbours[host].addresses), "")
        elif host in (None, self.people.machine):
            self._host_address = next(map(str, network.addresses), "")
        return self._host_address

    def phone_pages(self) -> tuple[str, ...]:
        """Of the other machines that play at our table."""
        table, state = self.lifecycle.stage, self.lifecycle.state
        if not (isinstance(table, AtTable) and state):
            return ()
        pings = table.session.presence.pings
        return tuple(
            pings[m].phone_page for m in state.members if m in pings and pings[m].phone_page
        )


def _name(given: str) -> str:
    return plain(given, NAME_LIMIT) or NAMELESS


def _portrait(given: str) -> str:
    return plain(given, PORTRAIT_LIMIT)
