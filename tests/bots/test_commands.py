import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from lanhearts.bots import arena
from lanhearts.cli import main
from lanhearts.rules import Rules
from tests.bots.positions import before, facing, random_deal


def command(*arguments):
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return quote([sys.executable, *map(str, arguments)])


def measure(capsys, *arguments):
    assert main(["arena", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_advise_answers_each_line_and_reads_on_after_an_impossible_one():
    finished = random_deal(Rules(passing="left"), 1)
    impossible = facing("2C 3C 4C 5C 2D 3D 4D 5D 2S 3S 4S 2H 3H", "2C 6D 7D 8D")
    positions = [before(finished, None), impossible, before(finished, 20)]
    lines = [json.dumps(position.seen_by(position.seat).to_dict()) for position in positions]
    done = subprocess.run(
        [sys.executable, "-m", "lanhearts", "advise", "--level", "expert", "--think", "0.05"],
        input="\ufeff" + "\r\n\r\n".join(lines),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    passed, refused, played = map(json.loads, done.stdout.splitlines())
    assert len(set(passed["pass"]) & set(finished.hands[0])) == 3
    assert refused["error"] == "bad-position"
    assert played["play"] in positions[2].replay().legal()


@pytest.mark.parametrize("table", ["--players=3", "--players=4", "--players=5", "--variant=teams"])
def test_the_luck_of_the_cards_cancels_between_equal_players(capsys, table):
    result = measure(capsys, "baseline", "baseline", "--deals", "3", table)
    assert result["interval"] == pytest.approx([0, 0])


def test_the_margin_is_above_zero_when_the_first_player_is_the_better(capsys):
    assert main(["arena", "easy", "random", "--deals", "20"]) == 0
    printed = capsys.readouterr()
    assert "margin: +" in printed.out and "95% interval +" in printed.out
    assert "20/20" in printed.err


def test_whole_matches_give_a_share_of_wins(capsys):
    result = measure(capsys, "baseline", "random", "--matches", "3", "--target", "40")
    assert result["matches"] == 3
    assert result["won_interval"][0] < result["won"] > 0.5


def test_an_outside_program_plays_as_the_same_bot_does_inside(capsys):
    outside = command("-m", "lanhearts", "advise", "--level", "easy")
    assert measure(capsys, "easy", outside, "--deals", "2")["interval"] == [0, 0]


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("pass", "stopped before it answered"),
        ("input(); print('hello')", "answered 'hello', which is not a legal move"),
        ('input(); print(\'{"pass": ["2C", "2C", "2C"]}\')', "not a legal move"),
    ],
)
def test_a_broken_outside_program_ends_the_arena_with_the_cause(capsys, script, complaint):
    assert main(["arena", "easy", command("-c", script)]) == 1
    assert complaint in capsys.readouterr().err


def test_a_silent_outside_program_is_not_awaited_for_ever(capsys):
    silent = command("-c", "import sys; sys.stdin.read()")
    assert main(["arena", "easy", silent, "--patience", "0.1"]) == 1
    assert "gave no answer" in capsys.readouterr().err


@pytest.mark.parametrize("wrong", [["expret"], [""], ["easy", "--deals", "1"]])
def test_wrong_usage_exits_2_with_one_sentence(capsys, wrong):
    assert main(["arena", "easy", *wrong]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_openspiels_ismcts_plays_through_its_adapter(capsys):
    pytest.importorskip("pyspiel")
    adapter = command(Path(__file__).parents[2] / "scripts" / "ismcts.py", "--simulations", 10)
    assert measure(capsys, "baseline", adapter, "--deals", "4")["deals"] == 4


def test_intervals_match_the_textbooks():
    assert arena.mean_interval([1, 2, 3, 4, 5]) == pytest.approx((3, 1.963), abs=0.01)
    assert arena.share_interval(8, 10) == pytest.approx((0.490, 0.943), abs=0.001)


def test_the_bot_in_the_manual_plays_in_the_arena(capsys, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/internals/bots.md").read_text(encoding="utf-8")
    script = tmp_path / "lowest.py"
    script.write_text(manual.split("```python")[1].split("```")[0], encoding="utf-8")
    assert measure(capsys, command(script), "random", "--deals", "4")["deals"] == 4
