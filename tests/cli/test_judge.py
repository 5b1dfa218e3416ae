import json
from random import Random

import pytest

from lanhearts.rules import Rules
from tests.cli.program import call, finish, spawn
from tests.rules.dealer import played_out

POSITION = played_out(Rules(), Random(1)).to_dict()
LINE = json.dumps(POSITION).replace('"QS"', '"q♠"').replace('"TH"', '"10h"')


def answers(data):
    ran = call("judge", stdin=data)
    assert (ran.status, ran.err) == (0, "")
    return [json.loads(line) for line in ran.out.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_is_read_however_it_was_saved(encoding, ending):
    data = ending.join(["", LINE, "  ", LINE]).encode(encoding)
    assert [answer["phase"] for answer in answers(data)] == ["over", "over"]


def test_files_with_byte_order_marks_may_be_joined():
    assert [a["phase"] for a in answers(f"{LINE}\n".encode("utf-8-sig") * 2)] == ["over", "over"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"nonsense", "not one JSON value"),
        (b'{"hands": "\xff"}', "UTF-8"),
        (b"[" * 900_000, "nested"),
        (b'"' + b"x" * 3_000_000, "longer than"),
        (b"9" * 9000, "number"),
        (b'{"\\ud800": 1}', "keys"),
        (b"[1, 2]", "JSON object"),
        (json.dumps(POSITION | {"hands": [None] * 4}).encode(), "every hand"),
        (json.dumps(POSITION | {"rules": {"luck": 1}}).encode(), "not a rule"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_gets_an_error_and_the_next_is_read(line, cause):
    error, verdict = answers(line + b"\n" + LINE.encode())
    assert (error["error"], verdict["phase"]) == ("bad-position", "over")
    assert cause in error["message"]


def test_a_wrong_play_is_pointed_at():
    (error,) = answers(json.dumps(POSITION | {"plays": POSITION["plays"][:3] * 2}).encode())
    assert (error["error"], error["at"]) == ("not-your-turn", 3)


def test_each_answer_comes_at_once_and_a_reader_may_hang_up():
    process = spawn("judge")
    print(LINE, file=process.stdin, flush=True)
    assert json.loads(process.stdout.readline())["phase"] == "over"
    process.stdout.close()
    process.stdout = None
    assert finish(process, LINE + "\n") == (0, None, "")
