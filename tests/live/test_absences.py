"""Real processes that die, quit, leave and come back."""

import sys

import pytest

from tests.live.household import finish, kept_its_cards
from tests.live.program import before_trick, dealt_hand

THREE = ("Ani", "Ben", "Chen")


def held_up_by(thinker, players):
    """Play on until the thinker's turn in the fifth trick, which everyone then sees."""
    for player in set(players) - {thinker}:
        player.play_on()
    turn = thinker.play_on(before_trick(5)).await_turn()
    for player in players:
        player.until(lambda p=player: len(p.plays) == len(turn["position"]["plays"]))
    return turn


def test_a_killed_host_is_replaced_and_resumes_with_the_same_cards(house):
    ani, ben, chen = players = house.seat(THREE)
    turn = held_up_by(ani, players)
    ani.kill()
    for survivor in (ben, chen):
        survivor.until(lambda s=survivor: s.table["host"] != "Ani" and s.seat("Ani")["away"])
        survivor.expect("paused", waiting_for=["Ani"])

    again = house.start("Ani", "resume")
    assert again.await_turn()["position"] == turn["position"]

    deals = finish(again, ben, chen)
    assert deals[0]["verified"]
    assert all(kept_its_cards(player, deals) for player in house.programs)


def test_a_match_that_everyone_quit_is_resumed_where_it_stood(house):
    players = house.seat(THREE)
    turn = held_up_by(players[1], players)
    for player in players:
        player.quit()

    ani, ben, chen = (house.start(name, "resume") for name in THREE)
    assert ben.await_turn()["position"] == turn["position"]

    deals = finish(ani, ben, chen)
    assert all(kept_its_cards(player, deals) for player in house.programs)
    finished = house.start("Ani", "resume")
    assert finished.exit_status() == 1
    assert "no unfinished match" in finished.errors[0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot freeze a process")
def test_a_bot_stands_in_with_the_same_cards_until_the_player_takes_the_seat_back(house):
    ani, ben, chen = players = house.seat(THREE, "--grace", 5)
    turn = held_up_by(chen, players)
    ani.play_on(before_trick(9))
    chen.freeze()
    ani.await_turn()
    assert ani.seat("Chen") == {"name": "Chen", "bot": True, "away": True, "ready": False}

    chen.turn = None
    chen.thaw()
    ani.until(
        lambda: ani.seat("Chen") == {"name": "Chen", "bot": False, "away": False, "ready": False}
    )

    (deal,) = finish(ani, ben, chen)
    assert deal["verified"]
    assert deal["position"]["hands"][chen.table["you"]] == dealt_hand(turn)
    assert len(chen.all("turn")[-1]["position"]["plays"]) >= 48


def test_a_host_who_leaves_hands_the_table_and_the_cards_over_at_once(house):
    ani, ben = players = house.seat(THREE[:2])
    turn = held_up_by(ani, players)
    ani.send({"leave": True})
    assert (ani.exit_status(), ani.errors) == (0, [])

    (deal,) = finish(ben)
    assert deal["verified"]
    assert deal["position"]["hands"][turn["position"]["seat"]] == dealt_hand(turn)
    assert house.start("Ani", "resume").exit_status() == 1


def test_with_no_majority_one_continues_with_bots_and_the_other_follows(house):
    players = house.seat([*THREE, "Dev"], deals=3)
    ani, ben, chen, dev = (player.play_on(before_trick(1, deal=2)) for player in players)
    first = [player.await_turn() and player.expect("deal") for player in players][-1]
    ani.kill()
    ben.kill()
    for survivor in (chen, dev):
        survivor.until(lambda s=survivor: {"Ani", "Ben"} == _stuck_without(s))
        survivor.turn = None

    parent = chen.table["id"]
    chen.send({"continue": True})
    dev.until(lambda: dev.table["id"] != parent)
    chen.until(lambda: chen.table["id"] != parent and not chen.seat("Dev")["away"])

    deals = finish(chen, dev)
    assert [deal["position"]["deal"] for deal in deals] == [1, 2, 3]
    assert deals[1]["position"]["scores"] == first["scores"]
    assert dev.all("turn")[-1]["position"]["deal"] == 3
    assert house.run("Dev", "verify", dev.record).returncode == 0


def _stuck_without(player):
    return {name for e in player.all("paused", reason="stuck")[-1:] for name in e["waiting_for"]}
