"""A home folder that was copied to a second computer, or that lost its database."""

import shutil

from lanhearts.archive import Archive
from lanhearts.store import Store, stored_key
from lanhearts.store.schema import DATABASE
from tests.live.household import BRISK, finish
from tests.live.program import before_trick

TWINS = ("Ani", "Ben")


def copy_home(house):
    return stored_key(shutil.copytree(*map(house.home_of, TWINS)))


def renewed(house, key):
    return [name for name in TWINS if stored_key(house.home_of(name)) != key]


def test_the_later_twin_takes_a_new_identity_keeps_its_history_and_they_play(house):
    finish(*house.seat(["Ani"]))
    key = copy_home(house)

    ani, ben = house.seat(TWINS)
    (deal,) = finish(ani, ben)

    assert deal["verified"]
    assert ben.all("notice", code="new-identity")
    assert renewed(house, key) == ["Ben"]
    for name in TWINS:
        (own,) = (row for row in Archive(house.home_of(name)).standings() if row.own)
        assert own.matches == 2


def test_twins_get_a_seat_each_at_a_thirds_table(house):
    Store.open(house.home_of("Ani")).close()
    key = copy_home(house)
    chen = house.start("Chen", "host", "--wait-for", 3, "--deals", 1, *BRISK)
    ani = house.start("Ani", "join", chen.expect("table")["id"])
    seat = ani.expect("table")["you"]
    ben = house.start("Ben", "join", chen.table["id"])

    finish(chen, ani, ben)

    assert {table["you"] for table in ani.all("table")} == {seat}
    assert [seat["name"] for seat in chen.table["seats"][:3]] == ["Chen", *TWINS]
    assert renewed(house, key) == ["Ben"]


def test_one_of_two_returns_without_its_database_is_told_and_the_table_goes_on(house):
    ani, ben = house.seat(["Ani", "Ben"])
    ani.play_on()
    seat = ben.play_on(before_trick(5)).await_turn()["position"]["seat"]
    ben.kill()
    for path in house.home_of("Ben").glob(f"{DATABASE}*"):
        path.unlink()

    again = house.start("Ben", "join", ani.table["id"])
    (deal,) = finish(ani, again)

    assert {"database-missing", "cards-lost"} <= {notice["code"] for notice in again.all("notice")}
    assert (deal["verified"], again.table["you"]) == (True, seat)
    assert ani.expect("void")["missing"] == ["Ben"]
