"""This machine at one table, from joining it to leaving it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from lanhearts.consensus import Saved
from lanhearts.consensus.messages import Append, Appended, AskVote
from lanhearts.node.messages import Chat, Ending, Frame, Ping, Propose, TableAdvert
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.session.absence import ELECTION_S, AbsenceMonitor
from lanhearts.node.session.chat import TableChat
from lanhearts.node.session.final_log import FinalLog
from lanhearts.node.session.keeper import Keeper
from lanhearts.node.session.replica import Replica
from lanhearts.node.session.requests import Requests
from lanhearts.table import events as ev
from lanhearts.table import owed
from lanhearts.table.errors import Forked, Refused
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.table.view import seat_views, table_view
from lanhearts.text import CHAT_LIMIT, plain
from lanhearts.views import Hold, Notice, TableView, intents


@dataclass(frozen=True)
class JoinInfo:
    """What it takes to get to a table."""

    table_id: bytes
    password: str = ""
    via: bytes | None = None  # the machine that told us of it


class TableSession:
    def __init__(
        self,
        world: World,
        people: People,
        join_info: JoinInfo,
        notify: Callable[[Notice], None],
        now: float,
    ) -> None:
        self._world, self._people, self._notify, self._me = world, people, notify, people.machine
        self.join_info = join_info
        saved = world.disk.load(join_info.table_id) or Saved()
        self.replica = Replica(world, join_info.table_id, saved, now)
        self.absence = AbsenceMonitor(world, self.replica, people, now)
        self.keeper = Keeper(world)
        self.requests = Requests(self.replica, people)
        self.talk = TableChat(self.replica)
        self._final_log = FinalLog(self.replica)
        self.arrived = False  # there is a table to show
        self.departing = False
        self.failure: Notice | None = None
        self.hold: Hold | None = None
        self.absent: tuple[str, ...] = ()
        self.host: bytes | None = None  # the last one there was
        self.deadline = now
        self._acknowledged: dict[bytes, Appended] = {}
        self._seen: State | None = None
        self._advert: tuple[object, TableAdvert] | None = None
        self._views: dict[bytes, TableView] = {}

    @property
    def state(self) -> State | None:
        return self.replica.state

    @property
    def stuck(self) -> bool:
        return self.hold is not None and self.hold.kind == "stuck"

    def peer_joined(self, now: float, peer: bytes) -> None:
        self.replica.link_opened(now, peer)
        self.absence.presence.heard(now, peer)
        self.absence.ping_soon()

    def peer_left(self, now: float, peer: bytes) -> None:
        self.replica.link_closed(now, peer)
        self.absence.presence.link_closed(now, peer)
        self._acknowledged.pop(peer, None)

    def receive(self, now: float, peer: bytes, frame: Frame) -> bool:
        """False if it told nothing new, so that the next regular step is soon enough."""
        self.absence.presence.heard(now, peer)
        news = True
        if isinstance(frame, Ping):
            news = frame != self.absence.presence.pings.get(peer)
        elif isinstance(frame, Appended):
            news, self._acknowledged[peer] = frame != self._acknowledged.get(peer), frame
        match frame:
            case Propose():
                self.replica.order(now, peer, frame.event)
            case Ping():
                self._pinged(now, peer, frame)
            case Chat():
                if self.state:
                    self.talk.hear(now, self.state, peer, frame)
            case Ending():
                if self.replica.raft.host is None and self.absence.knows(peer, self.join_info.via):
                    self._final_log.take(peer, frame)
            case Append() | AskVote() if not self.absence.may_lead(now, peer, self.join_info.via):
                pass
            case _:
                self.replica.receive(now, peer, frame)
        return news

    def _pinged(self, now: float, peer: bytes, ping: Ping) -> None:
        self.absence.presence.pinged(now, peer, ping)
        self._final_log.offer(now, peer, ping)
        log, state = self.replica.log, self.state
        comparable = state and peer in state.members and ping.length <= len(log)
        if comparable and not log.has_seen(ping.length, ping.head):
            self.failure = Notice("two-histories", self.name_of(self.host))

    def step(self, now: float) -> None:
        replica = self.replica
        replica.raft.tick(now)
        self._flush(now)
        self.absence.step(now, self.state)
        state = self.state
        if state and replica.synced:
            replica.submit(now, self._owed(now, state))
        if replica.hosting:
            self._flush(now)
        self.deadline = replica.raft.deadline
        if self.state is not state:
            self.deadline = now
        elif self.keeper.deadline > now:
            self.deadline = min(self.deadline, self.keeper.deadline)
        if state := self.state:
            self._take_stock(state)

    def _flush(self, now: float) -> None:
        replica = self.replica
        member = self._seen is not None and self._me in self._seen.names
        replica.must_sync_disk = member or bool(self._people.seat_requests)
        for envelope in replica.flush():
            if envelope.author == self._me:
                self.requests.done(envelope.body.event)
        if (state := self.state) and state is not self._seen:
            self.keeper.follow(now, state)
            replica.able = not self.keeper.seed_lost
            if state.started and state.present:
                replica.raft.want_voters(state.present)
            if state.closed:
                self.absence.ping_soon()
            if (
                self.arrived
                and self._seen
                and state.dropped != self._seen.dropped
                and state.members
            ):
                self._notify(Notice("dealt-again", ", ".join(state.dropped[1])))
            self._seen, self._views = state, {}

    def _take_stock(self, state: State) -> None:
        replica, host = self.replica, self.replica.raft.host
        answered = OWN not in self._people.seat_requests or state.has_place(self._people.id(OWN))
        # With no host to ask, what we have is all there is to show, and to go on from.
        self.arrived |= (
            state.closed or (answered and replica.synced) or self.absence.hostless_s > ELECTION_S
        )
        if host is not None and host != self.host:
            if self.host is not None and not state.closed:
                self._notify(Notice("new-host", self.name_of(host)))
            self.host = host
        lie, replica.host_lied = replica.host_lied, None
        if isinstance(lie, Forked):
            self.failure = Notice("two-histories", self.name_of(self.host))
        elif lie:
            self._notify(Notice("forged-event", self.name_of(self.host)))
        if state.halted:
            self.failure = Notice("engines-disagree", self.name_of(state.disagreeing))
        if self._people.id(OWN) in state.sent_away:
            self.failure = Notice("sent-away")
        if state.started and not (state.members or state.closed or self.departing):
            self.failure = Notice("table-closed")
        awaited = self.absence.awaited(state)
        self.hold = self.absence.hold(state, awaited)
        gone = (p.id for p in state.people if p.id in awaited or p.machine.hex() in awaited)
        if (absent := () if state.closed else tuple(gone)) != self.absent:
            self.absent, self._views = absent, {}

    def _owed(self, now: float, state: State) -> list[ev.Event]:
        if state.closed or state.halted:
            return []
        if state.winners:
            return [ev.Close()] if self._me in state.names else []
        if self.departing:
            return self._farewell(state)
        events = self.requests.owed(state, partial(self.absence.presence.hears, now))
        return events + self.absence.owed(state, self.keeper.known) + self.keeper.owed(now, state)

    def _farewell(self, state: State) -> list[ev.Event]:
        """Give up the seat, then hand over the seed. Phones keep a seat that they have played."""
        if not self.replica.log.objection(self._me, ev.Stand(OWN)):
            return [ev.Stand(OWN)]
        waiting = (seat.claim if state.started else seat.person for seat in state.seats)
        if phones := [person for person in waiting if person and person.machine == self._me]:
            return [ev.Stand(phones[0].guest)]
        if self._me not in state.present or not state.started:
            return []
        return self._reveal(state) or [owed.departure(state, self.keeper.known, self._me)]

    def _reveal(self, state: State) -> list[ev.Event]:
        dealing, known = state.live, self.keeper.known
        return owed.owed(dealing, known) if dealing and known and dealing.stage == "reveal" else []

    def log_to_continue(self) -> Log:
        """Our log, with the seeds that were shown but never ordered: they may complete an audit."""
        log = self.replica.log.copy()
        own = self._reveal(log.state) if log.state else []
        signed = [log.sign(self._world.signer, event) for event in own]
        for envelope in (*self.replica.overheard.values(), *signed):
            with suppress(Refused):
                log.append(envelope)
        return log

    @property
    def may_go(self) -> bool:
        """Whether the others can do without this machine, or could not hear it anyway."""
        state, replica = self.state, self.replica
        if state is None or not replica.peers:
            return True
        if state.closed:
            pings = self.absence.presence.pings
            return all(p in pings and pings[p].length >= len(replica.log) for p in replica.peers)
        if not self.departing or (not state.started and self._me == state.creator):
            return True
        voting = self._me in replica.raft.committed_voters and bool(state.present)
        return self.stuck or not (self._farewell(state) or voting)

    def act(self, now: float, guest: bytes, intent: intents.TableIntent) -> Notice | None:
        state = self.state
        if state is None or not self.arrived or self.departing:
            return Notice("not-now")
        seat = state.seat_of(self._people.id(guest))
        if isinstance(intent, intents.Say):
            return self._say(now, state, guest, intent, None)
        if not isinstance(
            intent, intents.PassCards | intents.PlayCard | intents.AskHint | intents.Nudge
        ):
            return self.requests.ask(state, guest, intent)
        if seat is None:
            return Notice("not-seated")
        match intent:
            case intents.PassCards(cards):
                return self.keeper.choose(state, seat, cards, passing=True)
            case intents.PlayCard(card):
                return self.keeper.choose(state, seat, (card,), passing=False)
            case intents.AskHint():
                return self.keeper.ask_hint(state, seat)
            case intents.Nudge(slow) if slow in range(len(state.seats)):
                return self._say(now, state, guest, intents.Say(), slow)
        return Notice("not-now")

    def _say(
        self, now: float, state: State, guest: bytes, said: intents.Say, nudged: int | None
    ) -> Notice | None:
        name = self._people.names.get(guest, "")
        chat = Chat(guest, name, plain(said.text, CHAT_LIMIT), said.emote, nudged)
        return None if self.talk.say(now, state, chat) else Notice("too-fast")

    def name_of(self, machine: bytes | None) -> str:
        return self.state.names.get(machine, "") if self.state and machine else ""

    def advert(self, state: State) -> TableAdvert:
        host, stuck = self.replica.raft.host, self.stuck
        # The epoch moves with every deal and every change of keepers.
        basis = state.seats, state.epoch, state.started, self.absent, host, stuck
        if self._advert is None or self._advert[0] != basis:
            self._advert = basis, self._draw_advert(state)
        return self._advert[1]

    def _draw_advert(self, state: State) -> TableAdvert:
        seats = seat_views(state, self.absent)
        return TableAdvert(
            id=state.id,
            match=state.match,
            generation=state.generation,
            inherited=state.inherited,
            name=state.opened.name,
            rules=state.rules,
            seats=tuple(seat and replace(seat, keeper="") for seat in seats),
            host=self.replica.raft.host,
            started=state.started,
            stuck=self.stuck,
            over=bool(state.winners),
            private=state.opened.private,
            quick=state.opened.quick,
        )

    def _base(self, state: State, guest: bytes) -> TableView:
        """The part of a view that changes only with the log."""
        if guest not in self._views:
            person = self._people.id(guest)
            self._views[guest] = table_view(state, person, self.keeper.known, self.absent)
        return self._views[guest]

    def view(self, state: State, guest: bytes) -> TableView:
        view = self._base(state, guest)
        must_move, deal = self.keeper.must_move(state, view.you), view.deal
        if deal and deal.legal and not must_move:
            deal = replace(deal, legal=(), refusals={})
        return replace(
            view,
            host=self.name_of(self.host or state.creator),
            spectators=self.absence.spectators(state),
            deal=deal,
            must_move=must_move,
            hint=self.keeper.hint(view.you) if must_move else (),
            hold=self.hold,
            chat=self.talk.lines,
        )
