import json
from pathlib import Path

import pytest

from lanhearts.cli.judge import judge
from lanhearts.rules import Position, RulesError

CASES = list(map(json.loads, Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_known_position_gets_its_known_verdict(case):
    expected = case["expect"]
    if "error" in expected:
        with pytest.raises(RulesError) as refused:
            judge(Position.from_dict(case["position"]))
        assert (refused.value.code, refused.value.at) == (expected["error"], expected.get("at"))
    else:
        verdict = judge(Position.from_dict(case["position"]))
        assert verdict | {"legal": set(verdict["legal"])} == expected | {
            "legal": set(expected["legal"])
        }
