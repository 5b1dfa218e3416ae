"""The fuzzer's targets, on a fixed run of mutations."""

from random import Random
from typing import get_args

import msgspec
import pytest

from lanhearts.node.messages import Frame
from lanhearts.table.events import Event
from tests.fuzz.mutation import mutated
from tests.fuzz.specimens import FORMATS, situations
from tests.fuzz.targets import TARGETS

ROUNDS = {"stream": 120, "message": 90, "advert": 90, "frame": 180, "event": 240, "record": 40}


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


@pytest.mark.parametrize(("name", "kinds"), [("event", Event), ("frame", Frame)])
def test_every_kind_has_a_sample(name, kinds):
    sampled = [msgspec.msgpack.decode(sample)[1][1] for sample in TARGETS[name].samples()]
    tags = {each[0] if name == "event" else each[0][0] for each in sampled}
    assert tags == {kind.__struct_config__.tag for kind in get_args(kinds)}


@pytest.mark.parametrize("table_format", FORMATS)
def test_junk_events_meet_every_stage_of_a_deal(table_format):
    states = [t.log.state for t in situations()[1:] if t.log.state.format == table_format]
    stages = {state.dealing.stage for state in states if state.dealing}
    assert stages == {"commit", "shuffle", "unmask", "pass", "play", "reveal", "done"}
    assert all(any(getattr(s, what) for s in states) for what in ("absence_vote", "away", "closed"))
