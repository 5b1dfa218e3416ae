"""The fuzzer's targets, on a fixed run of mutations."""

from random import Random

import pytest

from tests.fuzz.mutation import mutated
from tests.fuzz.specimens import situations
from tests.fuzz.targets import TARGETS

ROUNDS = {"stream": 200, "message": 150, "card": 300, "frame": 300, "event": 300, "record": 60}


@pytest.mark.parametrize("name", TARGETS)
def test_junk_is_refused_or_harmless(name):
    target, rng = TARGETS[name], Random(name)
    samples = list(target.samples())
    for _ in range(ROUNDS.get(name, 3000)):
        data = rng.choice(samples)
        for _ in range(rng.randint(1, 3)):
            data = mutated(data, rng, rng.choice(samples))
        try:
            target.check(data)
        except Exception as error:
            error.add_note(f"input: {data.hex()}")
            raise


def test_junk_events_meet_every_stage_of_a_deal():
    states = [table.log.state for table in situations()[1:]]
    stages = {state.dealing.stage for state in states if state.dealing}
    assert stages == {"commit", "shuffle", "unmask", "pass", "play", "reveal", "done"}
    assert all(any(getattr(s, what) for s in states) for what in ("absence_vote", "away", "closed"))
