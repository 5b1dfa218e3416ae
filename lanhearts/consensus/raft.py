"""One machine's part in Raft: following a host, voting, and standing for election."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from random import Random

from lanhearts.consensus import limits
from lanhearts.consensus.clock import WakingClock
from lanhearts.consensus.hosting import Hosting, is_majority
from lanhearts.consensus.log import FORGOTTEN, Changes, Entry, RaftLog, Saved
from lanhearts.consensus.messages import (
    Append,
    Appended,
    AppendRejected,
    AskVote,
    Message,
    Outbox,
    TakeOver,
    Vote,
    is_sane,
)


@dataclass(frozen=True)
class Ready:
    """What the caller must do, in this order: persist, send, apply."""

    changes: Changes | None
    messages: Outbox
    committed: list[bytes]


class Raft:
    """Tell it what happened, then call `ready`, and call `tick` again by `deadline`."""

    def __init__(self, me: bytes, saved: Saved, rng: Random, now: float) -> None:
        self._me, self._rng, self._clock = me, rng, WakingClock(now)
        self._term, self._voted_for, self._log = saved.term, saved.voted_for, RaftLog(saved)
        self._stored_vote, self._stored_commit = (saved.term, saved.voted_for), self._log.commit
        self._applied = 0
        self._outbox: Outbox = []
        self._learners: frozenset[bytes] = frozenset()
        self._wanted: frozenset[bytes] | None = None
        self._hosting: Hosting | None = None
        self._host: bytes | None = None
        self._host_commit = 0
        self._heard_at = self._upset_at = -inf
        # Ballots for us, by (term, pre). A late vote still wins while the next pre-vote is out.
        self._ballots: dict[tuple[int, bool], set[bytes]] = {}
        self._candidates: dict[bytes, AskVote] = {}  # heard while we are forgetful
        self._campaign_in(limits.ELECTION_S)
        if self.voters == {me}:
            self._campaign(pre=False)

    @property
    def host(self) -> bytes | None:
        """The live host, as far as we know."""
        return self._host

    @property
    def voters(self) -> frozenset[bytes]:
        return self._log.voters

    @property
    def committed_voters(self) -> frozenset[bytes]:
        return self._log.committed_voters

    @property
    def forgetful(self) -> bool:
        """Our log may lack what we once acknowledged, so we neither stand nor vote as usual."""
        return self._voted_for == FORGOTTEN

    @property
    def caught_up(self) -> bool:
        """There is a host, and we have committed all that it said was, in its own term."""
        log = self._log
        current = log.term_at(log.commit) == self._term
        return self._host is not None and current and log.commit >= self._host_commit

    @property
    def deadline(self) -> float:
        if self._hosting:
            return self._clock.wake_for(self._hosting.deadline)
        silent_at = inf if self._host is None else self._heard_at + limits.SILENCE_S
        return self._clock.wake_for(min(self._campaign_at, silent_at))

    def uncommitted(self) -> list[bytes]:
        return self._log.payloads(self._log.commit, self._log.last)

    def set_learners(self, peers: Iterable[bytes]) -> None:
        """Everyone linked now. A host replicates to these and to the voters."""
        self._learners = frozenset(peers)

    def want_voters(self, voters: Iterable[bytes]) -> None:
        """Whenever we host, move the voters toward these, one safe change at a time."""
        self._wanted = frozenset(voters)

    def propose(self, now: float, data: bytes) -> bool:
        self._clock.advance(now)
        if not self._hosting or len(data) > limits.PAYLOAD_BYTES:
            return False
        self._log.append(Entry(self._term, "data", data))
        return True

    def tick(self, now: float) -> None:
        now = self._clock.advance(now)
        if not self._hosting:
            if now >= self._heard_at + limits.SILENCE_S:
                self._host = None
            if now >= self._campaign_at:
                self._campaign(pre=True)
        elif not self._hosting.has_quorum(now):
            self._stand_down()
        elif now >= self._hosting.beat_at:
            self._hosting.beat(now)

    def link_opened(self, now: float, peer: bytes) -> None:
        self._clock.advance(now)
        if self._hosting and (follower := self._hosting.followers.get(peer)):
            follower.probe(follower.sent)

    def link_closed(self, now: float, peer: bytes) -> None:
        self._clock.advance(now)
        if self._hosting:
            if follower := self._hosting.followers.get(peer):
                follower.probing = follower.link_lost = True
        elif peer == self._host:
            self._host = None
            wait_s = limits.STAGGER_S * sum(each < self._me for each in self.voters - {peer})
            self._campaign_in((wait_s, wait_s + limits.STAGGER_S / 4))

    def receive(self, now: float, sender: bytes, message: Message) -> None:
        self._clock.advance(now)
        if sender == self._me or not is_sane(message, self._term):
            return
        match message:
            case Append():
                self._on_append(sender, message)
            case Appended() | AppendRejected():
                self._on_answer(sender, message)
            case AskVote():
                self._on_ask_vote(sender, message)
            case Vote():
                self._on_vote(sender, message)
            case TakeOver(term) if term == self._term and sender == self._host:
                self._campaign(pre=False, invited=True)

    def ready(self) -> Ready:
        if self._hosting:
            self._serve(self._hosting)
        committed = self._log.payloads(self._applied, self._log.commit)
        self._applied = self._log.commit
        messages, self._outbox = self._outbox, []
        return Ready(self._take_changes(), messages, committed)

    def _serve(self, hosting: Hosting) -> None:
        voters = self.voters
        hosting.advance(self._clock.now, self._learners, self._wanted)
        if removed := voters - self.voters:
            self._learners |= removed
        hosting.send(self._clock.now, self._outbox)
        if hosting.removed:
            self._outbox.append((hosting.successor(self._clock.now), TakeOver(self._term)))
            self._stand_down()

    def _take_changes(self) -> Changes | None:
        log, vote = self._log, (self._term, self._voted_for)
        durable = log.stored < log.last or vote != self._stored_vote
        if not durable and log.commit == self._stored_commit:
            return None
        changes = Changes(*vote, log.stored, log.between(log.stored, log.last), log.commit, durable)
        log.stored, self._stored_vote, self._stored_commit = log.last, vote, log.commit
        return changes

    def _on_append(self, sender: bytes, append: Append) -> None:
        log = self._log
        if append.term < self._term:
            self._outbox.append((sender, AppendRejected(self._term, append.after, append.after)))
            return
        rival = self._loyal_against(sender)
        if rival and (append.term == self._term or sender not in self.voters):
            return
        if log.contradicts_committed(append.after, append.after_term, append.entries):
            return
        self._enter(append.term)
        self._stand_down()
        self._host, self._heard_at, self._host_commit = sender, self._clock.now, append.commit
        if not log.has(append.after, append.after_term):
            try_after = log.last if append.after > log.last else log.commit
            self._outbox.append((sender, AppendRejected(self._term, append.after, try_after)))
            return
        log.merge(append.after, append.entries)
        through = append.after + len(append.entries)
        log.commit = max(log.commit, min(append.commit, through))
        if self.forgetful and through >= append.commit and log.term_at(through) == self._term:
            self._voted_for = sender
        if append.answer:
            self._outbox.append((sender, Appended(self._term, through, log.commit)))

    def _on_answer(self, sender: bytes, answer: Appended | AppendRejected) -> None:
        now = self._clock.now
        if not self._hosting or not (follower := self._hosting.followers.get(sender)):
            return
        if answer.term == self._term:
            follower.hear(now, answer, self._log)
        elif answer.term > self._term:
            # A learner left with a high term by a lost election can follow only a higher one.
            if sender not in self.voters:
                if now - self._upset_at < limits.LEARNER_UPSET_S:
                    return
                self._upset_at = now
            self._enter(answer.term)
            self._campaign(pre=True)

    def _on_ask_vote(self, sender: bytes, ask: AskVote) -> None:
        if self._loyal_against(sender) and not (ask.invited and sender in self.voters):
            return
        if not ask.pre:
            self._enter(ask.term)
        if self.forgetful:
            free = ask.term >= self._term and self._outranks_all_other_voters(sender, ask)
        else:
            unpromised = self._voted_for in (None, sender)
            free = ask.term > self._term or (ask.term == self._term and unpromised)
        granted = free and (ask.last_term, ask.last) >= (self._log.last_term, self._log.last)
        if granted and not ask.pre:
            self._voted_for = FORGOTTEN if self.forgetful else sender
            self._stand_down()
        self._outbox.append((sender, Vote(ask.term if granted else self._term, granted, ask.pre)))

    def _outranks_all_other_voters(self, sender: bytes, ask: AskVote) -> bool:
        """Whatever we forgot, another voter holds it too. So the best of all their logs has it."""
        self._candidates = {k: v for k, v in self._candidates.items() if k in ask.voters}
        self._candidates[sender] = ask
        others = [self._candidates.get(voter) for voter in ask.voters if voter != self._me]
        rank = ask.last_term, ask.last
        return sender in ask.voters and all(
            other and (other.last_term, other.last) <= rank and other.term - other.pre <= ask.term
            for other in others
        )

    def _on_vote(self, sender: bytes, vote: Vote) -> None:
        if vote.granted:
            self._count(sender, vote.term, vote.pre)
        elif self._ballots and sender in self.voters:
            self._enter(vote.term)

    def _loyal_against(self, peer: bytes) -> bool:
        """Whether we have a host, other than this peer, that is plainly alive."""
        fresh = self._clock.now - self._heard_at < limits.LOYALTY_S
        return self._host not in (None, peer) and (fresh or self._hosting is not None)

    def _enter(self, term: int) -> None:
        # The election timer runs on, or a candidate that cannot win could hold off one that can.
        if term > self._term:
            self._term, self._voted_for = term, FORGOTTEN if self.forgetful else None
            self._hosting = self._host = None
            self._ballots.clear()

    def _stand_down(self) -> None:
        self._hosting = self._host = None
        self._ballots.clear()
        self._campaign_in(limits.ELECTION_S)

    def _campaign_in(self, span_s: tuple[float, float], times: int = 1) -> None:
        self._campaign_at = self._clock.now + times * self._rng.uniform(*span_s)

    def _campaign(self, *, pre: bool, invited: bool = False) -> None:
        log, term = self._log, self._term + 1
        # Until its removal is committed, a machine may hold the only log that can win.
        eligible = self._me in log.voters | log.committed_voters and not self.forgetful
        if not eligible or log.last < self._host_commit:
            self._campaign_in(limits.ELECTION_S)
            return
        self._host = None
        if not pre:
            self._enter(term)
            self._voted_for = self._me
        # Terms that brought no host suggest links slower than our retries.
        patience = min(max(self._term - log.last_term, 1), limits.MAX_BACKOFF)
        self._campaign_in(limits.RETRY_S, patience)
        ask = AskVote(term, log.last, log.last_term, pre, invited, tuple(sorted(log.voters)))
        self._outbox.extend((peer, ask) for peer in sorted(log.voters - {self._me}))
        self._ballots[term, pre] = set()
        self._count(self._me, term, pre)

    def _count(self, voter: bytes, term: int, pre: bool) -> None:
        ballots = self._ballots.get((term, pre))
        if ballots is None or voter not in self.voters:
            return
        ballots.add(voter)
        if not is_majority(self.voters, ballots.__contains__):
            return
        if pre:
            self._campaign(pre=False)
        else:
            self._ballots.clear()
            self._hosting = Hosting(self._me, self._term, self._log, self._clock.now)
            self._host, self._host_commit = self._me, 0
