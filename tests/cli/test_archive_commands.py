"""`stats`, `history` and `replay`, as a user runs them."""

import json
from collections import Counter

import pytest

from lanhearts import coach
from lanhearts.archive import Archive
from lanhearts.cli import main
from lanhearts.rules import Rules
from lanhearts.table import read_record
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
from tests.release.evenings import thaw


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
    for command in ("stats", "history", "standings"):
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
        (["stats", "--merge", "Ani"], 1, "only one record"),
        (["stats", "--separate", "Ani"], 1, "nothing to separate"),
        (["standings", "--variant", "teams", "--players", 5], 2, "four players"),
        (["replay", "no-such-file"], 1, "cannot be read"),
        (["replay", __file__], 1, "cannot be replayed"),
        (["replay", real_record(), "--deal", 3], 1, "its last is deal 2"),
    ],
)
def test_a_mistake_gets_one_sentence(run, played, argv, status, words):
    ended, printed, said = run(*argv)
    assert (ended, printed, said.count("\n")) == (status, "", 1) and words in said


@pytest.mark.parametrize("command", ["stats", "history", "standings"])
def test_a_damaged_database_is_rebuilt_from_the_records(run, home, command):
    thaw("one_laptop", "Ani", home)
    before = json.loads(run(command, "--json")[1])
    (home / "lanhearts.db-wal").unlink()
    (home / "lanhearts.db").write_bytes(b"junk" * 2000)
    status, printed, said = run(command, "--json")
    assert (status, len(json.loads(printed))) == (0, len(before))
    assert "damaged-1.db" in said and "matches found: 4" in said
    assert run(command, "--json") == (0, printed, "")


def test_the_coachs_review_is_made_on_request_and_kept(run, home, monkeypatch):
    thaw("phones", "Ani", home)
    assert json.loads(run("stats", "--json")[1])["classic"]["mistakes"] is None
    found = json.loads(run("stats", "--json", "--mistakes")[1])["classic"]["mistakes"]
    archive = Archive(home)
    view = read_record(archive.record(archive.matches()[0]))
    [deal] = coach.match_mistakes(view.results, archive.people()[0].ids[0])
    assert (found["deals"], found["points_per_deal"]) == (1, round(deal.cost, 2))
    assert found["kinds"] == Counter(deal.kinds) != {}
    monkeypatch.setattr(coach, "match_mistakes", None)
    assert f"Mistakes cost {found['points_per_deal']:.1f}" in run("stats", "--mistakes")[1]


def test_standings_list_everyone_with_their_games(run, played):
    rows = {row["name"]: row for row in json.loads(run("--json", "standings")[1])}
    for seat, name in enumerate(("Ani", "Aram")):
        assert rows[name]["wins"] == sum(seat in view.winners for view in played)
        assert (rows[name]["matches"], rows[name]["games"]["omnibus-5"]["matches"]) == (3, 1)
    assert len(rows) == 2 and "vs Aram" in run("standings")[1]
    [row, _] = json.loads(run("standings", "--json", "--variant", "classic")[1])
    assert (row["matches"], list(row["games"])) == (2, ["classic"])
    assert "No finished matches" in run("standings", "--variant", "spot")[1]


def test_namesakes_are_told_apart_added_up_merged_and_separated(run, home):
    again = Player(name="aram", person="new phone")
    views = [random_match(1), random_match(2), random_match(3, players=(ANI, again, NARE, EASY))]
    file_all(home, views)

    def matches(name):
        return json.loads(run("stats", "--json", "--player", name)[1])["classic"]["matches"]

    assert (matches("Aram (1)"), matches("Aram (2)"), matches("Aram")) == (2, 1, 3)
    assert "added up" in run("stats", "--player", "Aram")[2]
    assert "Aram (1) and aram (2) may be one person" in run("standings")[2]
    assert run("stats", "--merge", "Aram")[0] == 0
    assert matches("Aram") == 3 and run("stats", "--player", "Aram")[2] == ""
    assert run("stats", "--separate", "Aram")[0] == 0
    assert matches("Aram (2)") == 1 and run("standings")[2] == ""


def test_replay_as_text_tells_every_trick(run):
    status, printed, _ = run("replay", real_record(), "--ui", "text")
    assert status == 0 and printed.count("takes the trick") == 26 and printed.count("2♣*") == 2
    assert "Deal 1" not in run("replay", real_record(), "--ui", "text", "--deal", 2)[1]
