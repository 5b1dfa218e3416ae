"""One machine's whole behaviour, without I/O: tell it what happened, then call `step`."""

from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from lanhearts.consensus.clock import WakingClock
from lanhearts.net import Reason, pack
from lanhearts.node import founding
from lanhearts.node.journey import Journey
from lanhearts.node.lobby import Lobby
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.wire import Card, Invite, unpack_frame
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
        self.lobby = Lobby(world)
        self.journey = Journey(world, self.people, self.lobby, self.notify)
        self._notices: tuple[Notice, ...] = ()
        self._serial = 0
        self._neighbours_changed = True
        self._card: Card | None = None
        self._next: _SettingOut | None = None  # asked for while still leaving a table
        self._host_address = ""

    @property
    def deadline(self) -> float:
        return self._clock.wake_for(self.journey.deadline(self._clock.now))

    def notify(self, notice: Notice) -> None:
        self._serial += 1
        self._notices = (*self._notices[1 - KEPT_NOTICES :], replace(notice, serial=self._serial))

    def neighbours_changed(self) -> None:
        self._neighbours_changed = True

    def note(self, peer: bytes, data: bytes) -> None:
        self.lobby.note(peer, data)

    def peer_joined(self, now: float, peer: bytes) -> None:
        if visit := self.journey.visit:
            visit.peer_joined(self._clock.advance(now), peer)

    def peer_left(self, now: float, peer: bytes) -> None:
        if visit := self.journey.visit:
            visit.peer_left(self._clock.advance(now), peer)

    def frame(self, now: float, peer: bytes, data: bytes) -> bool:
        """Whether it calls for a step. Raises `BadFrame` for junk, which changes nothing."""
        visit = self.journey.visit
        return visit is not None and visit.receive(
            self._clock.advance(now), peer, unpack_frame(data)
        )

    def refused(self, now: float, where: str, reason: Reason, peer: bytes | None) -> None:
        try:
            self.journey.refused(self._clock.advance(now), Notice(reason, where), peer)
        except StoreError as error:
            self._disk_failed(error)

    def step(self, now: float) -> None:
        now, journey = self._clock.advance(now), self.journey
        try:
            if self._neighbours_changed:
                self._neighbours_changed = False
                self.lobby.refresh()
            journey.step(now)
        except StoreError as error:
            self._disk_failed(error)
        if self._next and journey.idle:
            intent, self._next = self._next, None
            self._carry_out(now, OWN, intent)
        if (card := self._own_card()) != self._card:
            self._card = card
            self._world.network.publish(pack(card))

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
            self.journey.end(Notice("bad-rules", detail=str(error)))
        except StoreError as error:
            self._disk_failed(error)
        return None

    def _disk_failed(self, error: StoreError) -> None:
        """What cannot be stored must not be acknowledged, so we step away from the table."""
        self.journey.end(Notice("disk-trouble", detail=str(error)))

    def _dispatch(self, now: float, guest: bytes, intent: intents.Intent) -> Notice | None:
        journey, visit = self.journey, self.journey.visit
        if isinstance(intent, intents.TableIntent):
            return visit.act(now, guest, intent) if visit else Notice("not-now")
        if isinstance(intent, _SettingOut):
            self._set_out(now, intent)
        match intent:
            case intents.Leave() if guest != OWN:
                if visit:
                    visit.requests.stand(guest)
            case intents.Leave(keep_seat):
                self._next = None
                journey.leave(now, keep_seat)
            case intents.ContinueWithBots() | intents.Rematch() if not self._has_a_say(guest):
                return Notice("not-seated")
            case intents.ContinueWithBots():
                return journey.continue_with_bots(now)
            case intents.Rematch() if not self._rematch_possible():
                return Notice("not-seated")
            case intents.Rematch():
                return journey.rematch(now)
            case intents.Invite(person, setup):
                self._invite(now, person, setup)
            case intents.Decline(table):
                self.lobby.decline(table)
            case intents.Rename(name):
                self.people.names[OWN] = _name(name)
        return None

    def _has_a_say(self, guest: bytes) -> bool:
        """A phone that only watches must not move the whole laptop to another table."""
        state = self.journey.state
        return guest == OWN or (state is not None and state.has_place(self.people.id(guest)))

    def _rematch_possible(self) -> bool:
        """A spectator can only follow the players, once one of them has asked."""
        state = self.journey.state
        if state is None or state.involves(self.people.machine):
            return True
        return bool(self._gathering_for(founding.rematch_id(state)))

    def _set_out(self, now: float, intent: _SettingOut) -> None:
        journey = self.journey
        if not journey.idle:
            journey.leave(now, keep_seat=True)
        if not journey.idle:
            self._next = intent
            return
        match intent:
            case intents.QuickMatch(setup):
                journey.quick_match(now, setup)
            case intents.OpenTable(setup, seated):
                journey.open(now, setup, seated)
            case intents.Join():
                self.lobby.decline(intent.table)
                journey.join(now, intent)
            case intents.Resume(password):
                journey.resume(now, password)

    def _invite(self, now: float, person: str, setup: intents.Setup) -> None:
        if self.journey.idle:
            self.journey.open(now, setup, seated=True)
        if visit := self.journey.visit:
            with suppress(ValueError):
                self._world.network.tell(bytes.fromhex(person), pack(Invite(visit.ticket.table_id)))

    def _own_card(self) -> Card:
        if self._world.config.visitor:
            return Card()
        journey, visit, state = self.journey, self.journey.visit, self.journey.state
        return Card(
            name=self.people.names[OWN],
            table=visit.card(state) if visit and state and not visit.departing else None,
            looking=journey.search.looking if journey.search else None,
            moved=journey.moved,
        )

    def view(self) -> AppView:
        journey, lobby, table = self.journey, self.lobby, self.table_view(OWN)
        stage: Literal["lobby", "searching", "table"] = "table" if table else "searching"
        unfinished = journey.books.unfinished if journey.idle else None
        return AppView(
            name=self.people.names[OWN],
            person=self.people.id(OWN),
            stage="lobby" if journey.idle else stage,
            address=next(map(str, self._world.network.addresses), ""),
            people=lobby.people,
            tables=lobby.listings,
            invitations=tuple(i for i in lobby.invitations if not table or i.table.id != table.id),
            resumable=unfinished[1].resumable(unfinished[2]) if unfinished else None,
            table=table,
            notices=self._notices,
            failure=journey.failure,
        )

    def table_view(self, guest: bytes) -> TableView | None:
        visit, state = self.journey.visit, self.journey.state
        if not (visit and state):
            return None
        successor = self.journey.successor(self._clock.now)
        return replace(
            visit.view(state, guest),
            address=self._address_of(visit.host),
            continued_by=self.lobby.cards[successor.via].name if successor else "",
            rematch=self._gathering_for(founding.rematch_id(state)) if state.closed else (),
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
            card.name
            for card in self.lobby.cards.values()
            if any(each and each.match == match for each in (card.table, card.looking))
        )

    def phone_pages(self) -> tuple[str, ...]:
        """Of the other machines that play at our table."""
        visit, state = self.journey.visit, self.journey.state
        if not (visit and state):
            return ()
        pings = visit.watch.presence.pings
        return tuple(
            pings[m].phone_page for m in state.members if m in pings and pings[m].phone_page
        )


def _name(given: str) -> str:
    return plain(given, NAME_LIMIT) or NAMELESS
