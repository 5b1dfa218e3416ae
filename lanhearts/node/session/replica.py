"""This machine's copy of one table's log: consensus beneath it, our own events on their way in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from lanhearts.consensus import Message, Raft, Saved
from lanhearts.node.messages import Frame, Propose, pack_frame
from lanhearts.node.ports import World
from lanhearts.rate_limit import Buckets, Rate
from lanhearts.table import absence
from lanhearts.table import events as ev
from lanhearts.table.envelope import Envelope
from lanhearts.table.errors import Forged, Forked, Refused, Stale
from lanhearts.table.log import Log
from lanhearts.table.state import State

RESEND_S = 0.5
ENROL_S = 1.0  # how long the start waits for a player who does not answer
MOST_UNCOMMITTED = 256
# A deal's events limit themselves. All others are limited for each sender.
TALK_LIMIT = Rate(per_s=5, burst=40)


@dataclass
class _Sent:
    envelope: Envelope
    to: bytes | None = None
    at: float = -inf


class Replica:
    def __init__(self, world: World, table_id: bytes, saved: Saved, now: float) -> None:
        self._world, self.table_id, self.me = world, table_id, world.signer.key
        self.raft = Raft(self.me, saved, world.rng, now)
        self.log = Log(table_id)
        self.peers: dict[bytes, None] = {}  # linked now, in the order they came
        self.synced = False  # has caught up with the present host
        self.must_sync_disk = True
        self.able = True  # false while our seed for this deal is lost
        self.overheard: dict[bytes, Envelope] = {}  # reveals that the host has not ordered
        self.host_lied: Refused | None = None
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

    def order(self, now: float, sender: bytes, data: bytes) -> None:
        """Take a proposed event that fits the log: the host orders it, others note a reveal."""
        waiting = self.raft.uncommitted()
        if data[:32] != sender or data in waiting:
            return
        try:
            envelope = self.log.read(data)
            event = envelope.body.event
            if not isinstance(event, ev.DealEvent) and not self._talk[sender].take(now):
                return
            self.log.after(envelope)
        except Refused:
            return
        if not self.hosting:
            if isinstance(event, ev.Reveal):
                self.overheard[sender] = envelope
        elif isinstance(event, ev.Missing) and self.me in event.who and self.able:
            pass  # we are plainly here; of two machines, the other could else buy a new deal
        elif isinstance(event, ev.Start):
            self._start_asked_at = min(self._start_asked_at, now)
        else:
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
        if self.starting:
            self.raft.want_voters(state.present)
            all_vote = self.raft.committed_voters.issuperset(state.present)
            if all_vote or now > self._start_asked_at + ENROL_S:
                events.append(ev.Start())
        return events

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
            sent.to, sent.at = host, now
            if host != self.me:
                for peer in self.peers if ignored else [host]:
                    self.send(peer, Propose(sent.envelope.data))
            elif sent.envelope.data not in (waiting := self.raft.uncommitted()):
                self._append(now, sent.envelope, len(waiting))

    def withholding(self, state: State) -> list[bytes]:
        """Those who owe their seed, and have not shown it to us either."""
        shown = [
            author
            for author, heard in self.overheard.items()
            if isinstance(event := heard.body.event, ev.Reveal) and event.attempt == state.attempt
        ]
        return [keeper for keeper in absence.owing_seeds(state) if keeper not in shown]

    def flush(self) -> list[Envelope]:
        """Persist, send, apply. Returns the events that the log accepted."""
        ready = self.raft.ready()
        if changes := ready.changes:
            if not self.must_sync_disk and self.me not in self.raft.voters:
                changes = replace(changes, durable=False)
            self._world.disk.save(self.table_id, changes)
        for peer, message in ready.messages:
            self.send(peer, message)
        accepted = [envelope for data in ready.committed if (envelope := self._apply(data))]
        self.synced = self.raft.caught_up or (self.synced and self.raft.host is not None)
        return accepted

    def _apply(self, data: bytes) -> Envelope | None:
        if self.state and self.state.closed:
            return None
        try:
            envelope = self._checked.pop(data, None) or self.log.read(data)
            self.log.append(envelope)
        except Stale:
            return None
        except (Forged, Forked) as lie:
            # A host checks both before it orders an event. An old lie may be an earlier host's.
            self.host_lied = lie if self.synced else self.host_lied
            return None
        return envelope
