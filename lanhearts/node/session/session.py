"""This machine at one table, from joining it to leaving it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from msgspec.structs import replace

from lanhearts.consensus.messages import Append, Appended, AskVote
from lanhearts.node.messages import Chat, Events, Frame, Ping, Propose
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.node.session import farewell, news
from lanhearts.node.session.absence import AbsenceMonitor
from lanhearts.node.session.chat import Backlog, TableChat
from lanhearts.node.session.farewell import Farewell
from lanhearts.node.session.final_log import FinalLog
from lanhearts.node.session.holds import ELECTION_S, Holds
from lanhearts.node.session.keeper import Keeper
from lanhearts.node.session.presence import Presence
from lanhearts.node.session.replica import Replica, load
from lanhearts.node.session.requests import Requests
from lanhearts.node.session.trust import Trust
from lanhearts.table import events as ev
from lanhearts.table.absence import unable
from lanhearts.table.envelope import Envelope
from lanhearts.table.errors import Forked, Refused, Unknown
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.views import Hold, Notice

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class JoinInfo:
    """What it takes to get to a table."""

    table_id: bytes
    password: str = ""
    via: frozenset[bytes] = frozenset()  # the machines that told us of it, or were there before
    seen: tuple[int, bytes] | None = None  # the length and hash that our stored log once had
    start_at: int | None = None  # the number of people that our quick match waits for


@dataclass
class Company:
    """What this machine takes along from one table to the next."""

    people: People
    notify: Callable[[Notice], None]
    backlog: Backlog = field(default_factory=Backlog)
    staying: bool = True  # for another match after this one

    def tell_of_a_move(self, notice: Notice) -> None:
        """A notice for this machine's own player, and news for its phones."""
        self.notify(notice)
        self.backlog.tell(notice)


class TableSession:
    def __init__(self, world: World, company: Company, join_info: JoinInfo, now: float) -> None:
        self._world, self._company, self.join_info = world, company, join_info
        self.people, self.me, table_id = company.people, company.people.machine, join_info.table_id
        self._seen_before = None if world.disk.is_cut(table_id) else join_info.seen
        saved = load(world.disk, table_id, not join_info.via)
        self.replica = Replica(world, table_id, saved, now)
        self.presence = Presence()
        self.absence = AbsenceMonitor(world, self.replica, self.people, self.presence, now)
        self.keeper = Keeper(world)
        self.requests = Requests(
            self.replica, self.people, join_info.start_at, world.config.always_ready
        )
        self.chat = TableChat(self.replica, company.backlog)
        self.final_log = FinalLog(self.replica)
        self._trust = Trust(self.replica, self.presence, join_info.via)
        self._holds = Holds(world.network, self.replica, self.absence)
        self.arrived = False  # there is a table to show
        self.farewell: Farewell | None = None
        self.failure: Notice | None = None
        self.hold: Hold | None = None
        self.absent: tuple[str, ...] = ()  # people whom the table waits for, before the log says so
        self.host: bytes | None = None  # the last one there was
        self.deadline = self.progress_at = now
        self._acknowledged: dict[bytes, Appended] = {}
        self._seen: State | None = None

    @property
    def state(self) -> State | None:
        return self.replica.state

    @property
    def stuck(self) -> bool:
        return self.hold is not None and self.hold.kind == "stuck"

    def waits_only_for_ours(self, now: float) -> bool:
        """Nothing will happen until one of this machine's people moves."""
        state = self.state
        if not (state and state.live) or self.replica.peers or state.present != (self.me,):
            return False
        all_here = self.people.placed(state).keys() <= self.people.names.keys()
        return all_here and self.keeper.deadline == inf and self.deadline > now

    def name_of(self, machine: bytes | None) -> str:
        return self.state.names.get(machine, "") if self.state and machine else ""

    def peer_joined(self, now: float, peer: bytes) -> None:
        self.replica.link_opened(now, peer)
        self.presence.heard(now, peer)
        self.absence.ping_soon()

    def peer_left(self, now: float, peer: bytes) -> None:
        self.replica.link_closed(now, peer)
        self.presence.link_closed(now, peer)
        self._acknowledged.pop(peer, None)

    def receive(self, now: float, peer: bytes, frame: Frame) -> bool:
        """False if it told nothing new, so that the next regular step is soon enough."""
        self.presence.heard(now, peer)
        is_news = True
        if isinstance(frame, Ping):
            is_news = frame != self.presence.pings.get(peer)
        elif isinstance(frame, Appended):
            is_news, self._acknowledged[peer] = frame != self._acknowledged.get(peer), frame
        match frame:
            case Propose():
                self.replica.order(now, peer, frame.event, not self.keeper.seed_lost)
            case Ping():
                self._pinged(now, peer, frame)
            case Chat():
                if self.state:
                    self.chat.hear(now, self.state, peer, frame)
            case Events():
                self._take_events(peer, frame)
            case Append() | AskVote() if not self._trust.may_lead(peer):
                pass
            case _:
                self.replica.receive(now, peer, frame)
        return is_news

    def _pinged(self, now: float, peer: bytes, ping: Ping) -> None:
        self.presence.pinged(now, peer, ping)
        self.final_log.offer(now, peer, ping)
        log, state = self.replica.log, self.state
        if not (state and peer in state.members):
            return
        self.people.browsers_elsewhere[peer] = ping.browsers
        if ping.length <= len(log) and not log.has_seen(ping.length, ping.head):
            self.failure = Notice("two-histories", self.name_of(self.host))

    def _take_events(self, peer: bytes, events: Events) -> None:
        if self.replica.raft.host is not None:
            return
        if self._trust.knows(peer) or (self.state and peer in self.state.names):
            self.final_log.take(peer, events)
        if peer in self._trust.doubted:
            self._trust.examine(peer, events)

    def step(self, now: float) -> None:
        replica = self.replica
        replica.raft.tick(now)
        self._flush(now)
        self.absence.step(now, self.state, self._about_us)
        state = self.state
        if state and replica.synced and not self.failure:
            replica.submit(now, self._owed(now, state))
        if replica.hosting:
            self._flush(now)
        self.deadline = replica.raft.deadline
        if self.state is not state:
            self.deadline = now
        elif self.keeper.deadline > now:
            self.deadline = min(self.deadline, self.keeper.deadline)
        if state := self.state:
            self._take_stock(now, state)

    def _about_us(self, ping: Ping, peer: bytes) -> Ping:
        staying = self._company.staying and self.farewell is None
        doubts = peer in self._trust.doubted
        owned_up = self.state is not None and self.me in unable(self.state)
        return replace(
            ping,
            able=owned_up or not self.keeper.seed_lost,
            staying=staying,
            doubts=doubts,
            browsers=self.people.changed_browsers(self.state) if self.state else (),
        )

    def _flush(self, now: float) -> None:
        replica, before = self.replica, self._seen
        member = before is not None and self.me in before.names
        for outcome in replica.flush(member or bool(self.people.seat_requests)):
            self.progress_at = now
            if isinstance(outcome, Forked):
                self.failure = Notice("two-histories", self.name_of(self.host))
            elif not isinstance(outcome, Envelope):
                self._company.notify(Notice("forged-event", self.name_of(self.host)))
            elif outcome.author == self.me:
                self.requests.done(outcome.body.event)
        seen, self._seen_before = self._seen_before, None
        if isinstance(replica.unreadable, Unknown):
            self.failure = Notice("needs-newer")
        elif replica.unreadable or (
            seen and not (replica.log.has_seen(*seen) or replica.raft.forgetful)
        ):
            self.failure = Notice("cannot-resume")
        if (state := self.state) and state is not before:
            self._seen = state
            self._follow(now, before, state)

    def _follow(self, now: float, before: State | None, state: State) -> None:
        had_seed = not self.keeper.seed_lost
        self.keeper.follow(now, state)
        if had_seed and self.keeper.seed_lost:
            self._company.notify(Notice("cards-lost"))
        self.replica.follow_players(state)
        if state.closed or state.adjourned_by or not state.started:  # a leaver may wait for it
            self.absence.ping_soon()
        seen = before if self.arrived and not self.farewell else None  # by people who stay
        if seen:
            self._tell_what_changed(seen, state)
        self.people.follow(seen, state)

    def _tell_what_changed(self, before: State, state: State) -> None:
        if state.dropped != before.dropped and state.members:
            self._company.notify(Notice("dealt-again", ", ".join(state.dropped[1])))
        if state.seats is not before.seats or state.away != before.away:
            for item in news.between(before, state):
                logger.info("at the table: %s", item.code)
                self._company.backlog.tell(item)

    def _take_stock(self, now: float, state: State) -> None:
        replica, host, own = self.replica, self.replica.raft.host, self.people.id(OWN)
        answered = OWN not in self.people.seat_requests or state.has_place(own)
        # With no host to ask, what we have is all there is to show, and to go on from.
        # But a log that was cut short may look like a waiting room, and be none.
        on_our_own = self.absence.hostless_s > ELECTION_S and (
            state.started or not replica.raft.forgetful
        )
        self.arrived |= state.closed or (answered and replica.synced) or on_our_own
        if host is not None and host != self.host:
            logger.info("the host is %s", host.hex()[:8])
            if self.host is not None and not state.closed:
                self._company.notify(Notice("new-host", self.name_of(host)))
            self.host = host
        if state.halted:
            self.failure = Notice("engines-disagree", self.name_of(state.disagreeing))
        if own in state.sent_away:
            self.failure = Notice("sent-away")
        if state.started and not (state.members or state.closed or self.farewell):
            self.failure = Notice("table-closed")
        awaited = self.absence.awaited(state)
        before, self.hold = self.hold, self._holds.hold(now, state, awaited)
        if (before and before.kind) != (self.hold and self.hold.kind):
            logger.info("hold: %s, awaiting %d", self.hold and self.hold.kind, len(awaited))
        gone = (p.id for p in state.people if p.id in awaited or p.machine.hex() in awaited)
        self.absent = () if state.closed else tuple(gone)

    def _owed(self, now: float, state: State) -> list[ev.Event]:
        if state.closed or state.halted:
            return []
        if state.winners:
            return [ev.Close()] if self.me in state.names else []
        if self.farewell:
            return self._farewell_events(state)
        events = self.requests.owed(now, state, self.presence)
        events += self.absence.owed(state, self.keeper.known, not self.keeper.seed_lost)
        return events + self.keeper.owed(now, state)

    def arrive(self) -> None:
        """From now on the table is on the screens, even if no host has come."""
        self.arrived = True

    def leave(self, how: Farewell) -> None:
        self.farewell = how

    def _farewell_events(self, state: State) -> list[ev.Event]:
        how = self.farewell or Farewell.QUIET
        return farewell.owed_events(self.replica.log, state, self.me, self.keeper.known, how)

    @property
    def may_go(self) -> bool:
        """Whether the others can do without this machine, or could not hear it anyway."""
        state, replica = self.state, self.replica
        if state is None:
            return True
        all_know = self.presence.have_seen(replica.peers, len(replica.log))
        if state.closed:
            return all_know
        if self.farewell is Farewell.QUIET:
            return True
        if self.stuck or not (replica.peers or replica.hosting):
            return True
        last_word = self.farewell is Farewell.STOP or not state.started
        if last_word and replica.hosting and not all_know:
            return False
        unwanted = state.present and self.me not in replica.wanted_voters(state)
        return not (
            self._farewell_events(state) or (unwanted and self.me in replica.raft.committed_voters)
        )

    def log_to_continue(self) -> Log:
        """Our log, with the seeds that were shown but never ordered: they may complete an audit."""
        log, signer = self.replica.log.copy(), self._world.signer
        for envelope in self.replica.overheard.values():
            with suppress(Refused):
                log.append(envelope)
        with suppress(Refused):
            if log.state and self.me in log.state.away and not self.keeper.seed_lost:
                log.append(log.sign(signer, ev.Back(log.state.epoch)))
            for event in farewell.own_reveal(log.state, self.keeper.known) if log.state else ():
                log.append(log.sign(signer, event))
        return log
