import json

import pytest

from tests.cli.program import call, finish, spawn
from tests.cli.test_judge import LINE, POSITION, answers

INDENTED = json.dumps(POSITION, indent=2)


@pytest.mark.parametrize("text", [INDENTED, LINE.replace(', "', ',\r\n\r\n "') + "\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_position_written_over_many_lines_is_one_position(text, encoding):
    assert answers(text.encode(encoding)) == answers(LINE.encode())


def test_advise_reads_an_indented_position_too():
    position = POSITION | {"plays": POSITION["plays"][:5], "seat": POSITION["plays"][5][0]}
    ran = call("advise", "--explain", stdin=json.dumps(position, indent=1).encode())
    assert json.loads(ran.out).keys() == {"play", "reason", "why"}


@pytest.mark.parametrize("cut", ["{", '{"hands":', '{"hands": ['])
@pytest.mark.parametrize("more", [0, 1, 3])
def test_a_first_line_that_was_cut_short_swallows_no_other(cut, more):
    error, *verdicts = answers("\n".join([cut, *[LINE] * more]).encode())
    assert error["error"] == "bad-position"
    assert [verdict["phase"] for verdict in verdicts] == ["over"] * more


def test_a_program_that_waits_after_a_cut_line_still_gets_its_error():
    process = spawn("judge")
    print("{", file=process.stdin, flush=True)
    assert json.loads(process.stdout.readline())["error"] == "bad-position"
    assert json.loads(finish(process, LINE + "\n").out)["phase"] == "over"
