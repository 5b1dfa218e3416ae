"""One machine's whole behaviour, without I/O: tell it what happened, then call `step`."""

from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from lanhearts.consensus.clock import WakingClock
from lanhearts.net import Reason, pack
from lanhearts.node.lifecycle import Lifecycle
from lanhearts.node.lobby import opening
from lanhearts.node.lobby.directory import Directory
from lanhearts.node.messages import Advert, Invite, unpack_frame
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.rules import Malformed
from lanhearts.store import StoreError
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.views import AppView, Notice, TableView, intents

KEPT_NOTICES = 8
NAMELESS = "Player"

_SettingOut = intents.QuickMatch | intents.OpenTable | intents.Join | intents.Resume


class Machine:
    """`now` is any monotonic time in seconds. Sleep and other stalls are not counted."""

    def __init__(self, world: World, now: float) -> None:
        self._world, self._clock = world, WakingClock(now)
        self.people = People(world.signer.key, {OWN: _name(world.config.name)})
        self.lobby = Directory(world)
        self.lifecycle = Lifecycle(world, self.people, self.lobby, self.notify)
        self._notices: tuple[Notice, ...] = ()
        self._serial = 0
        self._neighbours_changed = True
        self._advert: Advert | None = None
        self._next: _SettingOut | None = None  # asked for while still leaving a table
        self._host_address = ""

    @property
    def deadline(self) -> float:
        return self._clock.wake_for(self.lifecycle.deadline(self._clock.now))

    def notify(self, notice: Notice) -> None:
        self._serial += 1
        self._notices = (*self._notices[1 - KEPT_NOTICES :], replace(notice, serial=self._serial))

    def neighbours_changed(self) -> None:
        self._neighbours_changed = True

    def note(self, peer: bytes, data: bytes) -> None:
        self.lobby.note(peer, data)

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
        try:
            self.lifecycle.refused(self._clock.advance(now), Notice(reason, where), peer)
        except StoreError as error:
            self._disk_failed(error)

    def step(self, now: float) -> None:
        now, lifecycle = self._clock.advance(now), self.lifecycle
        try:
            if self._neighbours_changed:
                self._neighbours_changed = False
                self.lobby.refresh()
            lifecycle.step(now)
        except StoreError as error:
            self._disk_failed(error)
        if self._next and lifecycle.idle:
            intent, self._next = self._next, None
            self._carry_out(now, OWN, intent)
        if (advert := self._own_advert()) != self._advert:
            self._advert = advert
            self._world.network.publish(pack(advert))

    def act(self, now: float, intent: intents.Intent) -> None:
        """For this machine's own player."""
        if refusal := self._carry_out(self._clock.advance(now), OWN, intent):
            self.notify(refusal)

    def guest_act(self, now: float, guest: bytes, intent: intents.GuestIntent) -> Notice | None:
        return self._carry_out(self._clock.advance(now), guest, intent)

    def guest_present(self, guest: bytes, name: str, present: bool) -> None:
        if present:
            self.people.names[guest] = _name(name)
        else:
            self.people.names.pop(guest, None)

    def _carry_out(self, now: float, guest: bytes, intent: intents.Intent) -> Notice | None:
        try:
            return self._dispatch(now, guest, intent)
        except Malformed as error:
            self.lifecycle.end(Notice("bad-rules", detail=str(error)))
        except StoreError as error:
            self._disk_failed(error)
        return None

    def _disk_failed(self, error: StoreError) -> None:
        """What cannot be stored must not be acknowledged, so we step away from the table."""
        self.lifecycle.end(Notice("disk-trouble", detail=str(error)))

    def _dispatch(self, now: float, guest: bytes, intent: intents.Intent) -> Notice | None:
        lifecycle, session = self.lifecycle, self.lifecycle.session
        if isinstance(intent, intents.TableIntent):
            return session.act(now, guest, intent) if session else Notice("not-now")
        if isinstance(intent, _SettingOut):
            self._set_out(now, intent)
        match intent:
            case intents.Leave() if guest != OWN:
                if session:
                    session.requests.stand(guest)
            case intents.Leave(keep_seat):
                self._next = None
                lifecycle.leave(now, keep_seat)
            case intents.ContinueWithBots() | intents.Rematch() if not self._has_a_say(guest):
                return Notice("not-seated")
            case intents.ContinueWithBots():
                return lifecycle.continue_with_bots(now)
            case intents.Rematch() if not self._rematch_possible():
                return Notice("not-seated")
            case intents.Rematch():
                return lifecycle.rematch(now)
            case intents.Invite(person, setup):
                self._invite(now, person, setup)
            case intents.Decline(table):
                self.lobby.decline(table)
            case intents.Rename(name):
                self.people.names[OWN] = _name(name)
        return None

    def _has_a_say(self, guest: bytes) -> bool:
        """A phone that only watches must not move the whole laptop to another table."""
        state = self.lifecycle.state
        return guest == OWN or (state is not None and state.has_place(self.people.id(guest)))

    def _rematch_possible(self) -> bool:
        """A spectator can only follow the players, once one of them has asked."""
        state = self.lifecycle.state
        if state is None or state.involves(self.people.machine):
            return True
        return bool(self._gathering_for(opening.rematch_id(state)))

    def _set_out(self, now: float, intent: _SettingOut) -> None:
        lifecycle = self.lifecycle
        if not lifecycle.idle:
            lifecycle.leave(now, keep_seat=True)
        if not lifecycle.idle:
            self._next = intent
            return
        match intent:
            case intents.QuickMatch(setup):
                lifecycle.quick_match(now, setup)
            case intents.OpenTable(setup, seated):
                lifecycle.open(now, setup, seated)
            case intents.Join():
                self.lobby.decline(intent.table)
                lifecycle.join(now, intent)
            case intents.Resume(password):
                lifecycle.resume(now, password)

    def _invite(self, now: float, person: str, setup: intents.Setup) -> None:
        if self.lifecycle.idle:
            self.lifecycle.open(now, setup, seated=True)
        if session := self.lifecycle.session:
            with suppress(ValueError):
                self._world.network.tell(
                    bytes.fromhex(person), pack(Invite(session.join_info.table_id))
                )

    def _own_advert(self) -> Advert:
        if self._world.config.visitor:
            return Advert()
        lifecycle, session, state = self.lifecycle, self.lifecycle.session, self.lifecycle.state
        return Advert(
            name=self.people.names[OWN],
            table=session.advert(state) if session and state and not session.departing else None,
            looking=lifecycle.search.looking if lifecycle.search else None,
            moved=lifecycle.moved,
        )

    def view(self) -> AppView:
        lifecycle, lobby, table = self.lifecycle, self.lobby, self.table_view(OWN)
        stage: Literal["lobby", "searching", "table"] = "table" if table else "searching"
        unfinished = lifecycle.saved_matches.unfinished if lifecycle.idle else None
        return AppView(
            name=self.people.names[OWN],
            person=self.people.id(OWN),
            stage="lobby" if lifecycle.idle else stage,
            address=next(map(str, self._world.network.addresses), ""),
            people=lobby.people,
            tables=lobby.listings,
            invitations=tuple(i for i in lobby.invitations if not table or i.table.id != table.id),
            resumable=unfinished[1].resumable(unfinished[2]) if unfinished else None,
            table=table,
            notices=self._notices,
            failure=lifecycle.failure,
        )

    def table_view(self, guest: bytes) -> TableView | None:
        session, state = self.lifecycle.session, self.lifecycle.state
        if not (session and state):
            return None
        successor = self.lifecycle.successor(self._clock.now)
        return replace(
            session.view(state, guest),
            address=self._address_of(session.host),
            continued_by=self.lobby.adverts[successor.via].name if successor else "",
            rematch=self._gathering_for(opening.rematch_id(state)) if state.closed else (),
        )

    def _address_of(self, host: bytes | None) -> str:
        """The host's. It stays while the link to it is down; any machine there would do."""
        network = self._world.network
        if host is not None and host in network.neighbours:
            self._host_address = next(map(str, network.neighbours[host].addresses), "")
        elif host in (None, self.people.machine):
            self._host_address = next(map(str, network.addresses), "")
        return self._host_address

    def _gathering_for(self, match: bytes) -> tuple[str, ...]:
        return tuple(
            advert.name
            for advert in self.lobby.adverts.values()
            if any(each and each.match == match for each in (advert.table, advert.looking))
        )

    def phone_pages(self) -> tuple[str, ...]:
        """Of the other machines that play at our table."""
        session, state = self.lifecycle.session, self.lifecycle.state
        if not (session and state):
            return ()
        pings = session.absence.presence.pings
        return tuple(
            pings[m].phone_page for m in state.members if m in pings and pings[m].phone_page
        )


def _name(given: str) -> str:
    return plain(given, NAME_LIMIT) or NAMELESS
