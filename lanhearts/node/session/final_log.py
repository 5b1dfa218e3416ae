"""A finished log proves itself, so any machine may give it to one that missed the end."""

from collections.abc import Callable
from math import inf

from lanhearts.node.messages import AskLastMatch, Events, Ping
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
    def __init__(self, replica: Replica, last_match: Log | None, wanted: bytes | None) -> None:
        self._replica, self._last_match, self._wanted = replica, last_match, wanted
        self.fetched: Log | None = None  # of the match that we came to ask for
        self._sent_at: dict[bytes, float] = {}
        self._asked_at = -inf
        self._trial = Trial()

    def offer(self, now: float, peer: bytes, ping: Ping) -> None:
        """One with a host is being brought up to date by it."""
        log = self._replica.log
        closed = log.state is not None and log.state.closed
        if (closed and not ping.host) or (ping.doubts and self._replica.hosting):
            self._send(now, peer, log, ping.length)

    def answer(self, now: float, peer: bytes, ask: AskLastMatch) -> None:
        log = self._last_match
        if log and log.state and log.state.match == ask.match:
            self._send(now, peer, log, 0)

    def ask(self, now: float, peers: frozenset[bytes]) -> None:
        linked = sorted(peers.intersection(self._replica.peers))
        if self._wanted and not self.fetched and linked and now >= self._asked_at + AGAIN_S:
            self._asked_at = now
            self._replica.send(linked[0], AskLastMatch(self._wanted))

    def _send(self, now: float, peer: bytes, log: Log, first: int) -> None:
        self._sent_at = {p: at for p, at in self._sent_at.items() if now - at < AGAIN_S}
        if peer in self._sent_at or first >= len(log):
            return
        self._sent_at[peer] = now
        for start in range(first, len(log), EVENTS_A_FRAME):
            events = tuple(log.events[start : start + EVENTS_A_FRAME])
            self._replica.send(peer, Events(start, events, start + len(events) == len(log)))

    def take(self, peer: bytes, part: Events) -> None:
        """Nothing counts until all of it has been checked and the match is closed."""
        base = Log() if self._wanted else self._replica.log
        if (base.state and base.state.closed) or not self._trial.take(peer, part, base):
            return
        trial, state = self._trial.log, self._trial.log.state
        if not (state and state.closed):
            return
        if self._wanted:
            self.fetched = trial
        elif state.id == base.goal and trial.has_seen(len(base), base.hashes[-1]):
            self._replica.adopt(trial)
