"""This machine's copy of one table's log: consensus beneath it, our own events on their way in."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from lanhearts.consensus import FORGOTTEN, Changes, Message, Raft, Saved
from lanhearts.node.messages import Frame, Propose, pack_frame
from lanhearts.node.ports import Disk, World
from lanhearts.rate_limit import Buckets, Rate
from lanhearts.table import absence
from lanhearts.table import events as ev
from lanhearts.table.envelope import Envelope
from lanhearts.table.errors import Forged, Forked, Refused, Stale, Unknown
from lanhearts.table.log import Log
from lanhearts.table.state import State

RESEND_S = 0.5
ENROL_S = 1.0  # how long the start waits for a player who does not answer
MOST_UNCOMMITTED = 256
# A deal's events limit themselves. All others are limited for each sender.
TALK_LIMIT = Rate(per_s=5, burst=40)
_UNSETTLING = ev.SetRules | ev.Ready  # they must not come between the wish to start and the start

logger = logging.getLogger(__name__)


def load(disk: Disk, table_id: bytes, alone: bool) -> Saved:
    """Without a whole log we may have forgotten what we promised, unless nobody else was there."""
    saved = disk.load(table_id) or Saved(voted_for=FORGOTTEN)
    if disk.is_cut(table_id):
        if not alone:
            doubt = Changes(saved.term, FORGOTTEN, len(saved.entries), (), saved.commit, True)
            disk.save(table_id, doubt)
            saved = saved.after(doubt)
        disk.mark_whole(table_id)
    return saved


@dataclass
class _Sent:
    envelope: Envelope
    to: bytes | None = None
    at: float = -inf
    since: float = inf  # when this host was first sent it


class Replica:
    def __init__(self, world: World, table_id: bytes, saved: Saved, now: float) -> None:
        self._world, self.table_id, self.me = world, table_id, world.signer.key
        self.raft = Raft(self.me, saved, world.rng, now)
        self.log = Log(table_id)
        self.peers: dict[bytes, None] = {}  # linked now, in the order they came
        self.synced = False  # has caught up with the present host
        self.overheard: dict[bytes, Envelope] = {}  # reveals that the host has not ordered
        self.unreadable: Refused | None = None  # why this log cannot be followed any further
        self._stored = True  # the next events to apply come from our own disk
        self._sent: dict[ev.Event, _Sent] = {}
        self._counter = 0
        self._start_asked_at = inf
        self._checked: dict[bytes, Envelope] = {}  # so that a host verifies each signature once
        self._talk = Buckets[bytes](TALK_LIMIT)

    @property
    def state(self) -> State | None:
        """None until the log has reached this table, which may continue another."""
        state = self.log.state
        return state if state and state.id == self.table_id else None

    @property
    def hosting(self) -> bool:
        return self.raft.host == self.me

    def send(self, peer: bytes, frame: Frame) -> None:
        if peer in self.peers:
            self._world.network.send(peer, pack_frame(frame))

    def link_opened(self, now: float, peer: bytes) -> None:
        self.peers[peer] = None
        self.raft.set_learners(self.peers)
        self.raft.link_opened(now, peer)

    def link_closed(self, now: float, peer: bytes) -> None:
        self.peers.pop(peer, None)
        self.raft.set_learners(self.peers)
        self.raft.link_closed(now, peer)

    def receive(self, now: float, sender: bytes, message: Message) -> None:
        self.raft.receive(now, sender, message)

    def order(self, now: float, sender: bytes, data: bytes, able: bool = True) -> None:
        """Take a proposed event that fits the log: the host orders it, others note a reveal."""
        waiting = self.raft.uncommitted()
        if data[:32] != sender or data in waiting:
            return
        try:
            envelope = self.log.read(data)
            event = envelope.body.event
            unbounded = isinstance(event, ev.AskCards) or not isinstance(event, ev.DealEvent)
            if unbounded and not self._talk[sender].take(now):
                return
            self.log.after(envelope)
        except Refused as why:
            logger.debug("not ordered: an event that %s", why)
            return
        if not self.hosting:
            if isinstance(event, ev.Reveal):
                self.overheard[sender] = envelope
        elif isinstance(event, ev.Missing) and self.me in event.who and able:
            pass  # we are plainly here; of two machines, the other could else buy a new deal
        elif isinstance(event, ev.Start):
            self._start_asked_at = min(self._start_asked_at, now)
        elif not (self.starting and isinstance(event, _UNSETTLING)):
            self._append(now, envelope, len(waiting))

    @property
    def starting(self) -> bool:
        return self._start_asked_at < inf

    def _with_start_held_back(
        self, now: float, state: State, wanted: Sequence[ev.Event]
    ) -> list[ev.Event]:
        """The players become voters first, so that no moment of a match hangs on one machine."""
        if ev.Start() in wanted or len(self.raft.voters) > 1:
            self._start_asked_at = min(self._start_asked_at, now)
        events = [event for event in wanted if event != ev.Start()]
        if not self.starting:
            return events
        if self.log.objection(self.me, ev.Start()):
            self._start_asked_at = inf
            self.raft.want_voters([self.me])
            return events
        players = {self.me, *(self.log.preview(self.me, ev.Start()) or state).present}
        self.raft.want_voters(players)
        due = self.raft.committed_voters >= players or now > self._start_asked_at + ENROL_S
        events = [event for event in events if not isinstance(event, _UNSETTLING)]
        return [*events, ev.Start()] if due else events

    def follow_players(self, state: State) -> None:
        """Two voters need each other, while any two of three will do: so an absent third stays."""
        if state.started and state.present:
            self.raft.want_voters(self.wanted_voters(state))

    def wanted_voters(self, state: State) -> set[bytes]:
        absent = sorted(state.away & self.raft.voters) if len(state.present) == 2 else []
        return {*state.present, *absent[:1]}

    def _append(self, now: float, envelope: Envelope, waiting: int) -> None:
        if waiting < MOST_UNCOMMITTED and self.raft.propose(now, envelope.data):
            if len(self._checked) >= MOST_UNCOMMITTED:
                self._checked.clear()
            self._checked[envelope.data] = envelope

    def submit(self, now: float, wanted: Sequence[ev.Event]) -> None:
        """Keep exactly these events on their way to the host, until each is committed."""
        host, passed = self.raft.host, self.log.counter(self.me)
        if self.hosting and self.state and not self.state.started:
            wanted = self._with_start_held_back(now, self.state, wanted)
        # A repeat is the same bytes, so it cannot count twice. Only an event that a later one
        # has overtaken, and that therefore can never count, is signed again.
        self._sent = {
            event: sent
            for event, sent in self._sent.items()
            if event in wanted and sent.envelope.body.counter > passed
        }
        if host is None:
            for sent in self._sent.values():
                sent.to = None
            return
        for event in wanted:
            if event not in self._sent:
                self._sent[event] = _Sent(self.log.sign(self._world.signer, event, self._counter))
                self._counter = self._sent[event].envelope.body.counter
        for sent in self._sent.values():
            if sent.to == host and now < sent.at + RESEND_S:
                continue
            # A seed that the host passes over goes to everyone, or we would seem to withhold it.
            ignored = sent.to == host and isinstance(sent.envelope.body.event, ev.Reveal)
            sent.since = sent.since if sent.to == host else now
            sent.to, sent.at = host, now
            if host != self.me:
                for peer in self.peers if ignored else [host]:
                    self.send(peer, Propose(sent.envelope.data))
            elif sent.envelope.data not in (waiting := self.raft.uncommitted()):
                self._append(now, sent.envelope, len(waiting))

    def ignored_s(self, now: float) -> float:
        """For how long the host has passed over something that the deal needs of us."""
        needed = [s for e, s in self._sent.items() if isinstance(e, ev.DealEvent | ev.Back)]
        return max((now - s.since for s in needed if s.to and s.to == self.raft.host), default=0.0)

    def withholding(self, state: State) -> list[bytes]:
        """Those who owe their seed, and have not shown it to us either."""
        shown = [
            author
            for author, heard in self.overheard.items()
            if isinstance(event := heard.body.event, ev.Reveal) and event.attempt == state.attempt
        ]
        return [keeper for keeper in absence.owing_seeds(state) if keeper not in shown]

    def flush(self, must_sync_disk: bool) -> list[Envelope | Refused]:
        """Persist, send, apply. Returns the events that the log accepted, and the host's lies."""
        ready = self.raft.ready()
        if changes := ready.changes:
            if not must_sync_disk and self.me not in self.raft.voters:
                changes = replace(changes, durable=False)
            self._world.disk.save(self.table_id, changes)
        for peer, message in ready.messages:
            self.send(peer, message)
        applied = [outcome for data in ready.committed if (outcome := self._apply(data))]
        self.synced = self.raft.caught_up or (self.synced and self.raft.host is not None)
        self._stored = False
        return applied

    def adopt(self, finished: Log) -> None:
        self.log = finished

    def _apply(self, data: bytes) -> Envelope | Refused | None:
        if self.unreadable or (self.state and self.state.closed):
            return None
        try:
            envelope = self._checked.pop(data, None) or self.log.read(data)
            self.log.append(envelope)
        except Stale as why:
            logger.debug("event %d is dropped: it %s", len(self.log) + 1, why)
            return None
        except (Forged, Forked, Unknown) as why:
            logger.warning("event %d %s", len(self.log) + 1, why)
            # Others built on a stored event that we could not fold: to skip it would change scores.
            if isinstance(why, Unknown) or (self._stored and isinstance(why, Forked)):
                self.unreadable = why
                return None
            # A host checks both before it orders an event. An old lie may be an earlier host's.
            return why if self.synced else None
        return envelope
