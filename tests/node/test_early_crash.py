"""A game that dies before its match is saved finds its seat again."""

import pytest

from lanhearts.views import intents
from tests.sim.tables import finishes, gather, mid_deal, state


def resumed(home, laptop, password=""):
    laptop.boot()
    home.run(0.1)  # in which it tidies the disk
    assert not laptop.view.saved
    laptop.act(intents.Resume(password))
    home.run(4)
    return laptop.table


@pytest.mark.parametrize("password", ["", "apricot"])
def test_resume_returns_to_a_chair_in_a_waiting_room(password):
    home, a, b = gather("AB", start=False, password=password)
    home.run(1)
    b.crash()
    home.run(1)
    table = resumed(home, b, password)
    assert (table.id, table.you) == (a.table.id, 1)


@pytest.mark.parametrize(
    ("names", "victim", "writes"), [("AB", 1, 2), ("ABC", 0, 2), ("ABC", 0, 3), ("ABC", 1, 1)]
)
def test_resume_returns_to_a_match_that_started_as_the_game_died(names, victim, writes):
    home, *laptops = gather(names, start=False, grace_s=600)
    home.run(1)
    dying, table = laptops[victim], state(laptops[victim]).id
    entries = len(dying.disk.load(table).entries) + writes
    laptops[0].act(intents.Start())
    home.run_until(lambda: len(dying.disk.load(table).entries) >= entries, every_s=0.0001)
    dying.crash()
    home.run(3)
    assert laptops[1 - victim].table.phase == "dealing"
    assert resumed(home, dying).you == victim
    assert finishes(home, *laptops)


def test_resume_does_not_take_back_a_seat_that_was_given_up():
    home, _a, b, _c = mid_deal("ABC")
    b.act(intents.Leave())
    home.run(5)
    b.crash()
    assert resumed(home, b) is None
    assert b.view.failure.code == "nothing-to-resume"
