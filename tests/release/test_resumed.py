"""Every match that a release left unfinished is played to its end by today's real processes."""

import json

import pytest

from tests.live.household import Household, finish, kept_its_cards
from tests.release.evenings import agrees, thaw, told
from tests.release.phone import Phone


@pytest.fixture
def house(tmp_path):
    with Household(tmp_path / "house") as household:
        yield household


def resume(house, evening, names):
    left = told(evening)["unfinished"]
    for name in names:
        thaw(evening, name, house.home_of(name))
    players = {name: house.start(name, "resume") for name in names}
    return left, players


def play_out(house, left, players):
    thinker, position = players[left["thinker"]], left["position"]
    assert agrees(thinker.await_turn()["position"], position)
    thinker.until(lambda: not any(thinker.seat(name)["away"] for name in players), "everyone")
    deals = finish(*players.values())

    assert agrees(deals[: len(left["deals"])], left["deals"])
    assert all(deal["verified"] for deal in deals)
    assert all(kept_its_cards(player, deals) for player in players.values())
    plays = position.get("plays", [])
    assert deals[position["deal"] - 1]["position"]["plays"][: len(plays)] == plays
    assert house.run(thinker.name, "verify", thinker.record).returncode == 0
    return deals


@pytest.mark.parametrize(
    ("evening", "names"),
    [
        ("first", "Ani"),
        ("one_laptop", "Ani"),
        ("two_laptops", "Ani Ben"),
        ("three_laptops", "Ani Ben Chen"),
        ("handed_over", "Ben Chen"),
        ("handed_over", "Ani Ben Chen"),
        ("continued", "Ani"),
    ],
)
def test_a_match_goes_on_with_the_same_cards_and_joins_the_history(house, evening, names):
    left, players = resume(house, evening, names.split())
    deals = play_out(house, left, players)

    name = left["thinker"]
    latest, *earlier = json.loads(house.run(name, "history", "--json").stdout)
    assert latest["scores"] == deals[-1]["scores"]
    assert agrees(earlier, json.loads(told(evening)["printed"][name]["history --json"][1]))


def test_a_phone_returns_to_its_seat_with_its_old_key_and_token(house):
    left, players = resume(house, "phones", ["Ani"])
    ani, guest = players["Ani"], left["guest"]
    url = ani.until(lambda: ani.table and ani.table.get("phone_url"))
    assert url.endswith(guest["key"])
    phone = Phone(url, guest["name"], guest["token"])
    ani.until(lambda: not ani.seat(guest["name"])["away"])
    play_out(house, left, players)

    assert phone.seats == {guest["seat"]}
    games = json.loads(house.run("Ani", "stats", "--json", "--player", guest["name"]).stdout)
    assert games["classic"]["matches"] == 2
