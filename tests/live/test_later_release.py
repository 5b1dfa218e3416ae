"""This version beside a pretend later one, with one more rule, variant, event and format."""

import json

import pytest

from lanhearts.table import BadRecord, read_record
from tests.cli.program import call
from tests.live.household import BRISK, finish
from tests.live.later_release import ADDITIONS, CHANGED_FOLD, NEXT_FORMAT, release

FOR_TWO = ("--wait-for", 2, "--deals", 1, *BRISK)


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    return release(tmp_path_factory.mktemp("later"), ADDITIONS + NEXT_FORMAT)


@pytest.fixture(scope="module")
def careless(tmp_path_factory):
    """It uses what it has added at tables of our format."""
    return release(tmp_path_factory.mktemp("careless"), ADDITIONS)


def codes(program):
    return [notice["code"] for notice in program.all("notice")]


def test_it_sits_and_plays_at_our_table(house, later):
    ani = house.start("Ani", "host", *FOR_TWO)
    ben = house.start("Ben", "join", ani.expect("table")["id"], launcher=later)
    (deal,) = finish(ani, ben)
    assert deal["verified"]
    assert codes(ani) == []


def test_a_quick_match_ends_at_our_table_though_it_had_opened_its_own(house, later):
    ben = house.start("Ben", "play", *FOR_TWO, launcher=later)
    ben.expect("table")
    ani = house.start("Ani", "play", *FOR_TWO)
    finish(ani, ben)
    assert ani.table["id"] == ben.table["id"]


def test_its_tables_are_listed_as_needing_a_newer_version_and_join_says_so(house, later, careless):
    house.start("Format", "host", launcher=later).expect("table")
    house.start("Variant", "host", "--variant", "ruby", launcher=careless).expect("table")
    ruling = house.start("Rule", "host", launcher=careless)
    ruling.send({"rules": {"kitty": True}})
    ruling.until(lambda: ruling.table and "kitty" in ruling.table["rules"])

    listings = (house.run("Ani", "tables", "--json", "--wait", s).stdout for s in (1.5, 5, 30))
    listed = next(tables for tables in map(json.loads, listings) if len(tables) == 3)
    assert [table["needs_newer"] for table in listed] == [True] * 3

    ani = house.start("Ani", "join", "rule")
    assert ani.exit_status() == 1
    (sentence,) = ani.errors
    assert "newer version" in sentence
    assert (set(codes(ani)), ani.table) == ({"other-version"}, None)


def test_its_event_in_a_log_or_a_record_needs_a_newer_version_and_accuses_nobody(house, careless):
    ben = house.start("Ben", "host", *FOR_TWO, launcher=careless)
    ani = house.start("Ani", "join", ben.expect("table")["id"])
    ani.await_turn()
    ben.await_turn()
    ben.send({"break": True})
    assert (ani.exit_status(), codes(ani)) == (1, ["needs-newer"])
    assert "needs a newer version" in ani.errors[0]

    updated = house.start("Ani", "resume", launcher=careless)
    assert updated.await_turn()["position"] == ani.turn["position"]
    finish(ben, updated)
    with pytest.raises(BadRecord, match="needs a newer version"):
        read_record(ben.record.read_bytes())
    ran = call("verify", ben.record)
    assert (ran.status, "needs a newer version" in ran.err, "Ben" in ran.err.split()) == (
        1,
        True,
        False,
    )


def test_a_stored_match_that_no_longer_folds_stops_with_a_message_and_is_kept(house, tmp_path):
    (ani,) = house.seat(["Ani"])
    turn = ani.await_turn()
    ani.quit()

    changed = house.start("Ani", "resume", launcher=release(tmp_path / "changed", CHANGED_FOLD))
    assert (changed.exit_status(), codes(changed), changed.table) == (1, ["cannot-resume"], None)
    assert "left untouched" in changed.errors[0]

    assert house.start("Ani", "resume").await_turn()["position"] == turn["position"]
