"""Gives a finished match to a player who missed its end, wherever either of them now is."""

from math import inf

from lanhearts.net import limits, pack
from lanhearts.node.lobby.reunion import lineage
from lanhearts.node.messages import AskEnding, Ending, Events, Finished
from lanhearts.node.ports import Network
from lanhearts.node.session.final_log import Trial
from lanhearts.table.log import Log
from lanhearts.table.state import State

AGAIN_S = 0.6  # notes are rationed, and those past the ration are dropped


class LastMatch:
    def __init__(self, network: Network) -> None:
        self._network = network
        self.advert: Finished | None = None
        self._ours = Log()
        self._source: tuple[bytes, Finished] | None = None
        self._trial = Trial()
        self._asked_at = -inf
        self._failed = False

    def keep(self, log: Log, state: State) -> None:
        self._ours, self.advert = log, Finished(lineage(state))

    def answer(self, peer: bytes, ask: AskEnding) -> None:
        """Only to a machine that played in it: the table may have had a password."""
        if not (self._ours.state and peer in self._ours.state.names):
            return
        events, room = [], limits.NOTE_BYTES - 64
        for data in self._ours.events[ask.start :]:
            if (room := room - len(data) - 3) < 0:
                break
            events.append(data)
        self._network.tell(peer, pack(Ending(ask.start, tuple(events))))

    def fetch(self, now: float, peer: bytes, advertised: Finished) -> Log | None:
        """Call it until the whole log is there."""
        if self._source != (peer, advertised):
            self._source, self._trial, self._failed = (peer, advertised), Trial(), False
        log = self._trial.log
        if log.state and log.state.closed:
            return log
        if not self._failed and now >= self._asked_at + AGAIN_S:
            self._asked_at = now
            self._network.tell(peer, pack(AskEnding(len(log))))
        return None

    def take(self, peer: bytes, part: Ending) -> None:
        log = self._trial.log
        if self._source and self._source[0] == peer and part.start == len(log) and part.events:
            self._failed = not self._trial.take(peer, Events(part.start, part.events), log)
            self._asked_at = -inf
