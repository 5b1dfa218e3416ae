"""Whom this machine heeds as a host. A spectator must never be able to make itself one."""

from lanhearts.node.messages import Events
from lanhearts.node.session.final_log import Trial
from lanhearts.node.session.presence import Presence
from lanhearts.node.session.replica import Replica
from lanhearts.table.envelope import Envelope


class Trust:
    def __init__(self, replica: Replica, presence: Presence, introducers: frozenset[bytes]) -> None:
        self._replica, self._presence = replica, presence
        # A voter with a whole log has no need to take a neighbour's word.
        unsure = replica.raft.forgetful or replica.me not in replica.raft.voters
        self._introducers = introducers if unsure else frozenset()
        self._proven: set[bytes] = set()
        self._trial = Trial()
        self._players_at: dict[int, tuple[bytes, ...]] = {}  # by length of the trial
        self.doubted: set[bytes] = set()

    def knows(self, machine: bytes) -> bool:
        raft, state = self._replica.raft, self._replica.log.state
        if self._replica.synced:
            self._introducers, self._proven = frozenset(), set()
        if machine == raft.host or machine in raft.voters or machine in raft.committed_voters:
            return True
        playing = state is not None and machine in state.present
        return playing or machine in self._introducers or machine in self._proven

    def may_lead(self, peer: bytes) -> bool:
        """A log that lags may not know the true host. Then another vouches, or it shows its log."""
        witnesses = (ping for by, ping in self._presence.pings.items() if self.knows(by))
        if self.knows(peer) or any(ping.host == peer for ping in witnesses):
            self.doubted.discard(peer)
            return True
        self.doubted = self.doubted.intersection(self._replica.peers) | {peer}
        return False

    def examine(self, peer: bytes, part: Events) -> None:
        """Anyone can write itself into a log, but not have a known player sign on top of that."""
        if part.start <= len(self._replica.log):
            self._players_at = {}
        self._trial.take(peer, part, self._replica.log, self._note)

    def _note(self, envelope: Envelope) -> None:
        log = self._trial.log
        self._players_at[len(log)] = log.state.present if log.state else ()
        if self.knows(envelope.author):
            self._proven.update(self._players_at.get(envelope.body.seen, ()))
