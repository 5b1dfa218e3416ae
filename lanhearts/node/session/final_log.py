"""A finished log proves itself, so any machine may give it to one that missed the end."""

from math import inf

from lanhearts.node.messages import Ending, Ping
from lanhearts.node.session.replica import Replica
from lanhearts.table.errors import Refused
from lanhearts.table.log import Log

EVENTS_A_FRAME = 200
AGAIN_S = 3.0


class FinalLog:
    def __init__(self, replica: Replica) -> None:
        self._replica = replica
        self._offered_at: dict[bytes, float] = {}
        self._trial: tuple[bytes, Log] | None = None

    def offer(self, now: float, peer: bytes, ping: Ping) -> None:
        """One with a host is being brought up to date by it."""
        log = self._replica.log
        waiting = now - self._offered_at.get(peer, -inf) < AGAIN_S
        if not (log.state and log.state.closed) or ping.host or ping.length >= len(log) or waiting:
            return
        self._offered_at = {p: at for p, at in self._offered_at.items() if now - at < AGAIN_S}
        self._offered_at[peer] = now
        for start in range(ping.length, len(log), EVENTS_A_FRAME):
            events = tuple(log.events[start : start + EVENTS_A_FRAME])
            self._replica.send(peer, Ending(start, events, start + len(events) == len(log)))

    def take(self, peer: bytes, ending: Ending) -> None:
        """Nothing counts until all of it has been checked and the match is closed."""
        log = self._replica.log
        if log.state and log.state.closed:
            return
        if ending.start <= len(log):
            self._trial = peer, log.copy()
        if self._trial is None or self._trial[0] != peer or ending.start > len(self._trial[1]):
            return
        trial = self._trial[1]
        try:
            for data in ending.events[len(trial) - ending.start :]:
                trial.append(trial.read(data))
        except Refused:
            self._trial = None
            return
        state = trial.state
        ours = state and state.id == log.goal and trial.has_seen(len(log), log.hashes[-1])
        if state and state.closed and ours:
            self._replica.log = trial
        if ending.last:
            self._trial = None
