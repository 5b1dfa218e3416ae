"""A home that checks the safety promises after every step of every machine."""

from math import inf

from lanhearts.consensus.limits import STALL_S, WAKE_S
from lanhearts.node.messages import Ping, unpack_frame
from lanhearts.node.session.presence import SILENT_S
from lanhearts.table import absence
from lanhearts.table import events as ev
from tests.sim.home import Home

ACCUSATIONS = {"two-histories", "forged-event", "engines-disagree", "cannot-resume", "needs-newer"}


class CheckedHome(Home):
    def __init__(self, seed):
        super().__init__(seed)
        self.histories = {}  # by table: the longest committed log that anyone has seen
        self.stage = None  # of the deal, on the machine that is furthest ahead
        self._checked = {}
        self._commits = {}  # by table and term: the last entry that was committed by then
        self._hands = {}
        self._answered_at = {}
        self._votes = set()
        self._gains = []  # (laptop, when, seconds) that a clock jump passed off as time

    def jump_clock(self, laptop, seconds):
        """No machine can tell a short jump from time; a long one may count as one wake-up."""
        laptop.clock_offset += seconds
        self._gains.append((laptop, self.now, WAKE_S if seconds > STALL_S else max(seconds, 0)))

    def delivered(self, sender, receiver, data):
        if data[2:7] == b"\xa4ping":
            ping = unpack_frame(data)
            if isinstance(ping, Ping) and ping.hears:
                self._answered_at[sender.key, receiver] = self.now

    def asked_bot(self, laptop, position):
        assert position == position.seen_by(position.seat), "a bot was shown more than its seat"

    def stepped(self, laptop):
        machine = laptop.machine
        told = (*machine._notices[-1:], getattr(machine.lifecycle.stage, "failure", None))
        assert not any(n and n.code in ACCUSATIONS for n in told), "an honest machine was blamed"
        session = machine.lifecycle.session
        if session is None or session.state is None:
            return
        self._check_host(session.replica)
        for event in session.replica._sent:
            if isinstance(event, ev.Missing):
                self._check_vote(laptop, session.state, event)
        if self._checked.get(laptop) is not session.state:
            self._checked[laptop] = session.state
            self._check_history(session.replica.log)
            self._check_blame(session)
            self._check_secrets(laptop, session)

    def _check_host(self, replica):
        """Followers never drop a committed entry, which would hide a host that lacks one."""
        term, log = replica.raft._term, replica.raft._log
        commits = self._commits.setdefault(replica.table_id, {})
        commits[term] = max(commits.get(term, (0, 0)), (log.commit, log.term_at(log.commit)))
        if replica.hosting:
            whole = all(log.has(*entry) for by, entry in commits.items() if by <= term)
            assert whole, "a host was elected without a committed event"

    def _check_history(self, log):
        longest = self.histories.setdefault(log.goal, [])
        shared = min(len(longest), len(log.hashes))
        same = shared == 0 or longest[shared - 1] == log.hashes[shared - 1]
        assert same, "two histories: a committed event was lost or replaced"
        if len(log.hashes) > shared and log.state.dealing:
            self.stage = log.state.dealing.stage
        longest += log.hashes[shared:]

    def _check_blame(self, session):
        state = session.state
        assert not state.faults, "an honest machine was blamed"
        assert not (state.dealing and state.dealing.accuser), "an honest deal was called off"
        assert not session.keeper.seed_lost, "a machine lost the seed that it committed to"

    def _check_vote(self, laptop, state, vote):
        """Whoever releases a share must itself have gone without an answer for the grace time."""
        if (laptop, state.id, vote) not in self._votes:
            self._votes.add((laptop, state.id, vote))
            for missing in set(vote.who) - {*absence.owing_seeds(state), *absence.unable(state)}:
                since = self._answered_at.get((missing, laptop), -inf)
                gained_s = sum(s for who, at, s in self._gains if who is laptop and at >= since)
                unheard_s = self.now - since + gained_s
                enough_s = max(state.opened.grace_s, SILENT_S)
                assert unheard_s >= enough_s, "a share was released for a machine within reach"

    def _check_secrets(self, laptop, session):
        state, known = session.state, session.keeper.known
        dealing = state.live
        if dealing is None:
            return
        if known:
            entrusted = {laptop.key} | {handover.keeper for handover in dealing.handovers}
            assert set(known.secrets) <= entrusted, "a machine holds a seed that it was not given"
        # A view is dear to build, so within the play only one in a trick is looked at.
        for guest in () if dealing.public.trick else laptop.machine.people.names:
            view = laptop.machine.lifecycle.table.views.from_log(state, guest)
            if view.deal is None:
                continue
            for seat, dealt in enumerate(view.deal.position.hands):
                shown = dealt is not None or view.deal.hands[seat] is not None
                assert not shown or seat == view.you, "someone was shown another seat's cards"
                if shown:
                    first = self._hands.setdefault((state.id, dealing.attempt, seat), dealt)
                    assert dealt == first, "a seat's cards changed within a deal"
