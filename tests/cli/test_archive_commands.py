"""`stats`, `history` and `replay`, as a user runs them."""

import json

import pytest

from lanhearts.cli import main
from lanhearts.rules import Rules
from lanhearts.views import Player
from tests.archive.matches import (
    ANI,
    ARAM,
    EASY,
    NARE,
    file_all,
    random_match,
    real_record,
)


@pytest.fixture
def run(capsys):
    def running(*argv):
        status = main([str(word) for word in argv])
        return status, *capsys.readouterr()

    return running


@pytest.fixture
def played(home):
    views = [random_match(1), random_match(2), random_match(3, Rules("omnibus", 5, deals=1))]
    file_all(home, views, [ANI, ARAM])
    return views


def test_with_no_matches_the_commands_say_so(run):
    assert run("stats", "--json") == (0, "{}\n", "")
    assert run("history", "--json") == (0, "[]\n", "")
    assert "No finished matches yet" in run("stats")[1] == run("history")[1]


def test_stats_as_json_are_keyed_by_variant(run, played):
    games = json.loads(run("stats", "--json")[1])
    assert list(games) == ["classic", "omnibus-5"]
    assert games["classic"]["matches"] == 2
    assert games["classic"]["wins"] == sum(0 in view.winners for view in played[:2])


def test_stats_as_a_table_in_both_languages(run, played):
    english, armenian = run("stats")[1], run("stats", "--lang", "hy")[1]
    assert all(word in english for word in ("Omnibus · 5 players", "Trend", "Expert bots", "Aram"))
    assert "Հաղթանակներ" in armenian and "Wins" not in armenian


def test_a_guest_is_found_by_name_and_a_stranger_is_not(run, played):
    games = json.loads(run("stats", "--json", "--player", "aram")[1])
    assert "Ani" in [rival["name"] for rival in games["classic"]["rivals"]]
    status, _, said = run("stats", "--player", "Zed")
    assert status == 1 and "Ani and Aram" in said


def test_history_lists_the_latest_first(run, played):
    listed = json.loads(run("history", "--json")[1])
    assert [match["id"] for match in listed] == [view.match for view in reversed(played)]
    assert listed[0]["players"][2] == {"name": "Bot 3", "bot": True, "level": "easy"}
    lines = run("history", "--limit", 2)[1].splitlines()
    assert "Omnibus" in lines[0] and lines[2].startswith("The latest 2 of 3")


def test_a_name_never_reaches_the_terminal_as_an_escape_code(run, home):
    rogue = Player(name="\x1b[2J'); DROP TABLE x", person="rogue")
    file_all(home, [random_match(1, players=(ANI, rogue, NARE, EASY))])
    for command in ("stats", "history"):
        assert "\x1b" not in run(command)[1] and "DROP TABLE x" in run(command)[1]


def test_an_export_overwrites_nothing(run, played, tmp_path):
    target = tmp_path / "kept"
    assert run("history", "--export", 3, "--to", target)[0] == 0
    status, _, said = run("history", "--export", 1, "--to", target)
    assert status == 1 and "already exists" in said
    assert target.read_bytes() == played[0].match.encode()
    names = {run("history", "--export", 1, "--to", tmp_path)[1] for _ in range(2)}
    assert len(names) == len(list(tmp_path.glob("hearts-*.lanhearts"))) == 2


@pytest.mark.parametrize(
    ("argv", "status", "words"),
    [
        (["history", "--export", 4], 1, "no match 4"),
        (["history", "--export", 0], 2, "whole number"),
        (["history", "--to", "x"], 2, "needs --export"),
        (["history", "--export", 1, "--to", "no/such/folder"], 1, "cannot be written"),
        (["replay", "no-such-file"], 1, "cannot be read"),
        (["replay", __file__], 1, "cannot be replayed"),
        (["replay", real_record(), "--deal", 3], 1, "its last is deal 2"),
    ],
)
def test_a_mistake_gets_one_sentence(run, played, argv, status, words):
    ended, printed, said = run(*argv)
    assert (ended, printed, said.count("\n")) == (status, "", 1) and words in said


@pytest.mark.parametrize("command", ["stats", "history"])
def test_a_damaged_database_gets_one_sentence(run, played, home, command):
    (home / "lanhearts.db").write_bytes(b"junk" * 2000)
    status, _, said = run(command)
    assert status == 1 and "is damaged" in said


def test_replay_as_text_tells_every_trick(run):
    status, printed, _ = run("replay", real_record(), "--ui", "text")
    assert status == 0 and printed.count("takes the trick") == 26 and printed.count("2♣*") == 2
    assert "Deal 1" not in run("replay", real_record(), "--ui", "text", "--deal", 2)[1]
