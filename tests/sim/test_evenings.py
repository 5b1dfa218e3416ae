"""The simulator's verdict on the real code, and on code that was broken on purpose."""

import hashlib
import inspect
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from lanhearts.consensus.hosting import Hosting
from lanhearts.consensus.raft import Raft
from lanhearts.node.session.absence import AbsenceMonitor
from lanhearts.node.session.keeper import Keeper
from lanhearts.node.session.replica import Replica
from lanhearts.table.knowledge import Knowledge
from tests.sim.checks import CheckedHome
from tests.sim.evening import Evening, simulate
from tests.sim.shortcuts import shortcuts


@pytest.mark.parametrize("first", range(0, 24, 4))
def test_every_promise_holds_and_the_match_ends(first):
    for seed in range(first, first + 4):
        assert simulate(seed)["events"] > 0


@pytest.mark.parametrize(
    "seed", [127, 211], ids=["a queued player alone", "a start that was cut off"]
)
def test_a_rare_evening_ends_well(seed):
    assert simulate(seed)["events"] > 0


def histories(seed):
    with shortcuts():
        evening = Evening(seed)
        evening.play()
    return hashlib.sha256(repr((evening.home.histories, evening.home.now)).encode()).hexdigest()


def test_a_seed_repeats_an_evening_to_the_byte_whatever_the_order_of_sets():
    program = f"from {__name__} import histories; print(*map(histories, range(2)))"
    elsewhere = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"PYTHONHASHSEED": "1"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    assert elsewhere.stdout.split() == [histories(seed) for seed in range(2)]


BROKEN_RULES = {
    "an entry is on disk before it is acknowledged": (
        Replica.flush,
        "if not must_sync_disk and self.me not in self.raft.voters:",
        "if True:",
        "elected without a committed event",
    ),
    "a vote goes only to a log that is up to date": (
        Raft._on_ask_vote,
        "free and (ask.last_term, ask.last) >= (self._log.last_term, self._log.last)",
        "free",
        "elected without a committed event",
    ),
    "an entry is committed only once a majority holds it": (
        Hosting._commit,
        "[len(log.voters) // 2]",
        "[0]",
        "elected without a committed event",
    ),
    "a seed is on disk before its commitment is sent": (
        Keeper._commit,
        "disk.put_seed(state.id, state.attempt, seed)",
        "disk.seed = lambda *key, boots=self._world.network.boots, stored=disk.seed: seed if "
        "(*key, boots) == (state.id, state.attempt, self._world.network.boots) else stored(*key)",
        "lost the seed",
    ),
    "a share is released only on one's own evidence": (
        AbsenceMonitor._to_call_missing,
        "self._machines.past(grace_s(state)), state.absence_vote",
        "self._machines.past(grace_s(state)) + "
        "[*(state.absence_vote.who if state.absence_vote else ())], "
        "state.absence_vote",
        "share was released",
    ),
    "a view opens one seat's hand only": (
        Knowledge.deal,
        "held if n == seat else None",
        "held if n == seat else self.dealt.get(n)",
        "shown another seat's cards",
    ),
}


# Where the search starts, to save time. It goes on from there if the evenings have changed.
FIRST_SEEDS = dict(zip(BROKEN_RULES, [39, 55, 80, 17, 16, 0], strict=True))


def assert_caught(rule, complaint, monkeypatch):
    method, right, wrong, _ = BROKEN_RULES[rule]
    source, module = textwrap.dedent(inspect.getsource(method)), sys.modules[method.__module__]
    assert right in source
    rewritten = {}
    exec(source.replace(right, wrong), vars(module), rewritten)
    owner = getattr(module, method.__qualname__.split(".")[0])
    monkeypatch.setattr(owner, method.__name__, rewritten[method.__name__])
    with pytest.raises(AssertionError, match=complaint) as caught:
        for seed in range(FIRST_SEEDS[rule], 400):
            simulate(seed)
    print(f"{rule}: seed {seed}")
    assert caught.value.__notes__[-1].endswith(f"--seed {seed}")


@pytest.mark.parametrize("rule", BROKEN_RULES)
def test_the_simulator_catches_a_broken_rule_and_names_the_seed(rule, monkeypatch):
    assert_caught(rule, BROKEN_RULES[rule][-1], monkeypatch)


def test_a_lost_event_also_shows_as_two_histories(monkeypatch):
    monkeypatch.setattr(CheckedHome, "_check_host", lambda *_: None)  # it would speak first
    rule = "an entry is committed only once a majority holds it"
    assert_caught(rule, "two histories", monkeypatch)
