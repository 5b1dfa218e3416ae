"""Several matches in one process, and the list of saved ones."""

import json

from lanhearts.table import read_record
from tests.live.household import BRISK


def test_each_stays_for_its_own_number_of_matches_and_keeps_every_record(house):
    setup = ("--wait-for", 2, "--deals", 1, *BRISK)
    ani = house.start("Ani", "host", "--auto", "--matches", 3, *setup)
    table = ani.expect("table")["id"]
    ben = house.start("Ben", "join", table, "--auto", "--matches", 2, "--ui", "none")
    for played, variant in enumerate(("spot", "omnibus"), 1):
        ani.until(lambda played=played: len(ani.all("over")) == played)
        ani.send({"rules": {"variant": variant, "deals": 1}})
        ani.send({"ready": True})

    assert (ben.exit_status(), ben.events, ben.errors) == (0, [], [])
    assert (ani.exit_status(), ani.errors, ani.all("error")) == (0, [], [])
    tally = {row["name"]: row["matches"] for row in ani.events[-1]["tally"]}
    assert (len(ani.all("over")), tally) == (3, {"Ani": 3, "Ben": 2})
    records = {path.stem: path.read_bytes() for path in house.folder.glob("*.lanhearts")}
    variants = [read_record(records[f"Ani-{n}"]).rules.variant for n in (1, 2, 3)]
    assert variants == ["classic", "spot", "omnibus"]
    assert [records[name] for name in ("Ani", "Ben-1", "Ben")] == [
        records[name] for name in ("Ani-3", "Ani-1", "Ani-2")
    ]


def test_saved_matches_are_listed_and_an_earlier_one_is_resumed_by_name_with_phones(house):
    turns = {}
    for name in ("Խոհանոց", "Attic"):
        ani = house.start("Ani", "host", "--table", name, "--wait-for", 1, *BRISK)
        turns[name] = ani.await_turn()
        ani.quit()

    again = house.start("Ani", "resume", "խոհանոց", "--phones")
    assert again.await_turn()["position"] == turns["Խոհանոց"]["position"]
    assert again.events[0]["phone_url"].startswith("http://")
    listed = json.loads(house.run("Ani", "resume", "--list", "--json").stdout)
    assert [match["name"] for match in listed] == ["Խոհանոց", "Attic"]
    assert listed[0]["id"] == again.table["id"]
