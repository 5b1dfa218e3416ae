"""A finished log proves itself, so any machine may give it to one that missed the end."""

from collections.abc import Callable
from math import inf

from lanhearts.node.messages import Events, Ping
from lanhearts.node.session.replica import Replica
from lanhearts.table.envelope import Envelope
from lanhearts.table.errors import Refused
from lanhearts.table.log import Log

EVENTS_A_FRAME = 200
AGAIN_S = 3.0


class Trial:
    """Events from one peer, folded onto a copy of a log."""

    def __init__(self) -> None:
        self.log = Log()
        self._sender: bytes | None = None

    def take(
        self, peer: bytes, part: Events, base: Log, each: Callable[[Envelope], None] | None = None
    ) -> bool:
        """Whether all of them fitted."""
        if part.start <= len(base):
            self._sender, self.log = peer, base.copy()
        if self._sender != peer or part.start > len(self.log):
            return False
        try:
            for data in part.events[len(self.log) - part.start :]:
                self.log.append(envelope := self.log.read(data))
                if each:
                    each(envelope)
        except Refused:
            self._sender = None
            return False
        return True


class FinalLog:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._sent_at: dict[bytes, float] = {}
        self._trial = Trial()

    def offer(self, now: float, peer: bytes, ping: Ping) -> None:
        """One with a host is being brought up to date by it. One that doubts us needs our log."""
        log = self._replica.log
        closed = log.state is not None and log.state.closed
        wanted = (closed and not ping.host) or (ping.doubts and self._replica.hosting)
        if not wanted or ping.length >= len(log) or now - self._sent_at.get(peer, -inf) < AGAIN_S:
            return
        self._sent_at = {p: at for p, at in self._sent_at.items() if now - at < AGAIN_S}
        self._sent_at[peer] = now
        for start in range(ping.length, len(log), EVENTS_A_FRAME):
            self._replica.send(
                peer, Events(start, tuple(log.events[start : start + EVENTS_A_FRAME]))
            )

    def take(self, peer: bytes, part: Events) -> None:
        """Nothing counts until all of it has been checked and the match is closed."""
        ours = self._replica.log
        if (ours.state and ours.state.closed) or not self._trial.take(peer, part, ours):
            return
        trial, state = self._trial.log, self._trial.log.state
        same = trial.has_seen(len(ours), ours.hashes[-1])
        if state and state.closed and state.id == ours.goal and same:
            self._replica.adopt(trial)
