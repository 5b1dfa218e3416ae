"""What the host knows of one other machine's log, and what it sends there next."""

from dataclasses import dataclass
from math import inf

from lanhearts.consensus.limits import BATCH_BYTES, RECENT_S, WINDOW_BYTES
from lanhearts.consensus.log import RaftLog
from lanhearts.consensus.messages import Append, Appended, AppendRejected


@dataclass
class Follower:
    sent: int  # while probing, the index at which we ask whether the logs agree
    matched: int = 0
    commit_sent: int = 0
    commit_acknowledged: int = 0
    probing: bool = True
    beat_due: bool = True
    heard_at: float = -inf
    link_lost: bool = False
    # Set for voters and those about to be. The rest get only committed entries and seldom
    # answer, which is one message a move instead of three.
    voting_since: float | None = None

    def responsive(self, now: float) -> bool:
        return not self.link_lost and now - self.heard_at < RECENT_S

    def probe(self, after: int) -> None:
        self.sent, self.probing, self.beat_due = after, True, True
        self.commit_sent = 0

    def hear(self, now: float, answer: Appended | AppendRejected, log: RaftLog) -> None:
        self.heard_at, self.link_lost = now, False
        if isinstance(answer, AppendRejected):
            self._step_back(answer)
        elif answer.through <= log.last:
            self.matched = max(self.matched, answer.through)
            self.commit_acknowledged = max(self.commit_acknowledged, answer.commit)
            if answer.through >= self.sent:
                self.sent, self.probing = answer.through, False

    def _step_back(self, refusal: AppendRejected) -> None:
        oldest_awaited = self.sent if self.probing else self.matched
        if oldest_awaited <= refusal.after <= self.sent and refusal.try_after < refusal.after:
            # Even what was acknowledged may be gone: a spectator keeps nothing between visits.
            self.matched = min(self.matched, refusal.try_after)
            self.commit_acknowledged = min(self.commit_acknowledged, refusal.try_after)
            self.probe(refusal.try_after)

    def owed(self, term: int, log: RaftLog) -> list[Append]:
        """The messages to send now, which then count as sent."""
        voting = self.voting_since is not None
        goal = log.last if voting else log.commit
        asking = self.beat_due and (voting or self.probing or self.commit_acknowledged < log.commit)
        appends = []
        while not self.probing and self.sent < goal and self._unanswered(log) < WINDOW_BYTES:
            through = min(goal, log.batch_end(self.sent))
            much = log.bytes_between(self.matched, through) >= BATCH_BYTES
            appends.append(self._append(term, log, through, voting or asking or much))
        commit_is_news = not self.probing and self.commit_sent < min(log.commit, self.sent)
        if not appends and (self.beat_due or commit_is_news):
            appends.append(self._append(term, log, self.sent, asking))
        self.beat_due = False
        return appends

    def _unanswered(self, log: RaftLog) -> int:
        return log.bytes_between(self.matched, self.sent)

    def _append(self, term: int, log: RaftLog, through: int, answer: bool) -> Append:
        after, self.sent = self.sent, through
        self.commit_sent = min(log.commit, through)
        entries = log.between(after, through)
        return Append(term, after, log.term_at(after), entries, log.commit, answer)
