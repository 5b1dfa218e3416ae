"""One term as the host: replicating, committing and changing the voters."""

from collections.abc import Callable
from math import inf

from lanhearts.consensus.follower import Follower
from lanhearts.consensus.limits import HEARTBEAT_S, LEARNER_LAG_S, MAX_VOTERS, SILENCE_S
from lanhearts.consensus.log import Entry, RaftLog, voters_entry
from lanhearts.consensus.messages import Outbox


def is_majority(voters: frozenset[bytes], agrees: Callable[[bytes], bool]) -> bool:
    return 2 * sum(map(agrees, voters)) > len(voters)


class Hosting:
    def __init__(self, me: bytes, term: int, log: RaftLog, now: float) -> None:
        self._me, self._term, self._log = me, term, log
        self._elected_at = now
        self._roster: tuple[frozenset[bytes], frozenset[bytes]] | None = None
        self.followers: dict[bytes, Follower] = {}
        self.beat_at = now + HEARTBEAT_S
        self._learners_told, self._learners_due_at = log.commit, inf
        # Entries of earlier terms can only be committed beneath one of this term.
        log.append(Entry(term, "noop", b""))

    @property
    def deadline(self) -> float:
        return min(self.beat_at, self._learners_due_at)

    def beat(self, now: float) -> None:
        self.beat_at = now + HEARTBEAT_S
        for follower in self.followers.values():
            follower.beat_due = True

    def has_quorum(self, now: float) -> bool:
        def heard(peer: bytes) -> bool:
            follower = self.followers.get(peer)
            return peer == self._me or (
                follower is not None and now - follower.heard_at < SILENCE_S
            )

        return now - self._elected_at < SILENCE_S or is_majority(self._log.voters, heard)

    def advance(
        self, now: float, learners: frozenset[bytes], wanted: frozenset[bytes] | None
    ) -> None:
        """Commit what a majority holds, and change the voters as far as is safe now."""
        log = self._log
        self._enrol(now, learners, wanted or frozenset())
        self._commit()
        while wanted is not None and (voters := self._next_voters(now, wanted)):
            log.append(voters_entry(self._term, voters))
            self._commit()

    def send(self, now: float, outbox: Outbox) -> None:
        """Learners hear of a commit a moment late, so that a crowd is never in the voters' way."""
        if now >= self._learners_due_at or self.removed:
            self._learners_told, self._learners_due_at = self._log.commit, inf
        for peer, follower in self.followers.items():
            if follower.voting_since is None and self._learners_told < self._log.commit:
                self._learners_due_at = min(self._learners_due_at, now + LEARNER_LAG_S)
            else:
                outbox.extend((peer, append) for append in follower.owed(self._term, self._log))

    @property
    def removed(self) -> bool:
        return self._me not in self._log.voters and not self._log.changing_voters

    def successor(self, now: float) -> bytes:
        def merit(peer: bytes) -> tuple[bool, int]:
            return self._responsive(now, peer), self._matched(peer)

        return max(sorted(self._log.voters), key=merit)

    def _enrol(self, now: float, learners: frozenset[bytes], wanted: frozenset[bytes]) -> None:
        """Keep one follower for each voter and learner, voters first so they are served first."""
        log = self._log
        voting = log.voters | log.committed_voters | (wanted & learners)
        if self._roster == (voting, learners):
            return
        self._roster = voting, learners
        known, self.followers = self.followers, {}
        for peer in sorted(voting - {self._me}) + sorted(learners - voting - {self._me}):
            follower = self.followers[peer] = known.get(peer) or Follower(sent=log.commit)
            if peer not in voting:
                follower.voting_since = None
            elif follower.voting_since is None:
                follower.voting_since, follower.beat_due = now, True

    def _matched(self, peer: bytes) -> int:
        # Our own entries count at once: the caller stores them before it acts on a commit.
        return self._log.last if peer == self._me else self.followers[peer].matched

    def _responsive(self, now: float, peer: bytes) -> bool:
        return peer == self._me or self.followers[peer].responsive(now)

    def _commit(self) -> None:
        log = self._log
        held = sorted(map(self._matched, log.voters), reverse=True)[len(log.voters) // 2]
        if held > log.commit and log.term_at(held) == self._term:
            log.commit = held

    def _next_voters(self, now: float, wanted: frozenset[bytes]) -> frozenset[bytes] | None:
        def responsive(peer: bytes) -> bool:
            return self._responsive(now, peer)

        log, voters = self._log, self._log.voters
        if voters == wanted or log.changing_voters or self.removed:
            return None
        if log.term_at(log.commit) != self._term or not is_majority(voters, responsive):
            return None
        newcomers = [peer for peer in sorted(wanted - voters) if self._expected(now, peer)]
        if newcomers and len(voters) < MAX_VOTERS:
            fit = [p for p in newcomers if responsive(p) and self._matched(p) >= log.commit]
            steps = [voters | {peer} for peer in fit]
        else:
            # The silent go first and the host last, which keeps the majority widest.
            leavers = sorted(voters - wanted, key=lambda p: (p == self._me, responsive(p), p))
            steps = [voters - {peer} for peer in leavers]
        return next((step for step in steps if is_majority(step, responsive)), None)

    def _expected(self, now: float, newcomer: bytes) -> bool:
        """Whether removals should wait for this machine. One that never answers holds up none."""
        follower = self.followers.get(newcomer)
        if follower is None or follower.voting_since is None:
            return False
        return now - max(follower.voting_since, follower.heard_at) < SILENCE_S
