"""The commands as real processes, on loopback."""

import json
import os
import signal
import sys
from uuid import uuid4

import pytest

from tests.cli.program import call, finish, spawn

ALONE = ("host", "--wait-for", 1, "--pace", 0, "--deals", 1, "--bots", "easy")


@pytest.fixture
def start(tmp_path):
    started = []

    def start(who, *arguments):
        started.append(spawn(*arguments, env=os.environ | {"LANHEARTS_HOME": str(tmp_path / who)}))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def events(process):
    return map(json.loads, process.stdout)


def first(process, kind):
    return next(event for event in events(process) if event["event"] == kind)


def test_a_script_plays_a_match_whose_record_verifies_until_a_byte_changes(start, tmp_path):
    record, seen = tmp_path / "match.rec", []
    player = start("ani", *ALONE, "--ui", "json", "--record", record)
    for event in events(player):
        seen.append(event["event"])
        if event["event"] == "turn":
            legal = event["legal"]
            move = {"pass": legal[:3]} if event["phase"] == "pass" else {"play": legal[0]}
            print(json.dumps(move), file=player.stdin, flush=True)
    assert finish(player) == (0, "", "")
    assert [seen.count(kind) for kind in ("turn", "play", "deal", "error")] == [14, 52, 1, 0]
    assert (seen[0], seen[-1]) == ("table", "over")

    assert "verified: 1 of 1" in call("verify", record).out
    data = bytearray(record.read_bytes())
    data[len(data) // 2] ^= 1
    record.write_bytes(data)
    ran = call("verify", record)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1)


def test_a_table_is_listed_and_joined_and_both_hear_the_same_ending(start):
    name = f"Սեղան {uuid4().hex[:8]}"
    options = ("--table", name, "--wait-for", 2, "--pace", 0, "--deals", 1, "--password", name)
    host = start("ani", "host", *options, "--bots", "easy", "--auto", "--ui", "json", "--phones")
    table = first(host, "table")
    assert table["phone_url"].startswith("http://127.0.0.1:")
    for wait_s in (1, 5, 30):
        listed = json.loads(finish(start("nare", "tables", "--json", "--wait", wait_s)).out)
        if ours := [each for each in listed if each["id"] == table["id"]]:
            break
    assert (ours[0]["name"], ours[0]["rules"]["deals"]) == (name, 1)
    joining = ("join", table["address"], "--password", name, "--bots", "easy")
    guest = start("aram", *joining, "--auto", "--ui", "text")
    guest.stdin.close()
    guest.stdin = None
    scores = first(host, "over")["scores"]
    ran = finish(guest, None)
    assert (ran.status, finish(host).status) == (0, 0)
    total = next(line for line in ran.out.splitlines() if "Total" in line)
    assert total.split()[1:] == list(map(str, scores))


@pytest.mark.skipif(sys.platform == "win32", reason="signals cannot be sent on Windows")
def test_a_terminated_game_ends_quietly_and_keeps_the_seat(start):
    player = start("ani", *ALONE, "--ui", "json")
    hand = first(player, "turn")["legal"]
    player.send_signal(signal.SIGTERM)
    ran = finish(player)
    assert (ran.status, ran.err) == (143, "")
    assert first(start("ani", "resume", "--ui", "json"), "turn")["legal"] == hand


def test_a_failure_is_one_sentence_and_exit_1(start):
    ran = finish(start("ani", "resume", "--ui", "none", "--lang", "hy"))
    assert ran == (1, "", "Այս համակարգչում անավարտ խաղ չկա․ սկսիր նորը։\n")
