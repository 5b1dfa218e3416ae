"""Whole matches among real processes."""

import json
import re

from tests.live.household import BRISK, finish, kept_its_cards
from tests.live.program import before_trick, dealt_hand

FOUR = ("Ani", "Արամ", "Chen", "Dev")


def test_four_who_start_together_meet_by_mdns_and_play_while_a_fifth_watches(street):
    street.lan.no_broadcast()
    players = [street.start(name, "play", "--wait-for", 4, "--deals", 2, *BRISK) for name in FOUR]
    for player in players:
        player.await_turn()
    spectator = street.start("Eve", "watch")
    assert spectator.expect("table")["you"] is None
    assert {seat["name"] for seat in spectator.table["seats"]} == set(FOUR)
    assert sorted(player.table["you"] for player in players) == [0, 1, 2, 3]

    deals = finish(*players, spectator)

    assert [deal["verified"] for deal in deals] == [True, True]
    assert all(len(p.plays) == 104 and kept_its_cards(p, deals) for p in [*players, spectator])
    assert street.run("Eve", "verify", spectator.record).returncode == 0
    positions = "\n".join(json.dumps(deal["position"]) for deal in deals)
    verdicts = [*map(json.loads, street.run("Eve", "judge", stdin=positions).stdout.splitlines())]
    assert [(v["phase"], v["scores"]) for v in verdicts] == [("over", d["scores"]) for d in deals]
    assert verdicts[-1]["winners"] == spectator.expect("over")["winners"]


def test_a_host_without_a_seat_is_listed_and_joined_by_name_id_and_address(house):
    options = ("--no-seat", "--table", "Kitchen table", "--wait-for", 3, "--deals", 1, *BRISK)
    host = house.start("Telly", "host", *options)
    table = host.expect("table")
    listings = (house.run("Ani", "tables", "--json", "--wait", s).stdout for s in (1, 5, 30))
    (listed,) = next(filter(None, map(json.loads, listings)))
    assert [listed[key] for key in ("id", "name", "address", "seats")] == [
        table["id"],
        "Kitchen table",
        table["address"],
        [None] * 4,
    ]
    ways = {"Ani": "kitchen TABLE", "Ben": listed["id"], "Chen": listed["address"]}
    players = [house.start(name, "join", way, "--auto") for name, way in ways.items()]

    finish(host, *players)

    assert host.table["you"] is None
    assert sorted(seat["bot"] for seat in host.table["seats"]) == [False, False, False, True]
    assert not any(program.all("turn") for program in [host, *players])


def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing(house):
    ani = house.start("Ani", "host", "--deals", 1, *BRISK)
    ani.send({"start": True})
    hand = ani.await_turn()["legal"]
    for line in ("{not json", {"pass": hand[:2]}, {"pass": [hand[0]] * 3}):
        ani.send(line)
    ani.move()
    turn = ani.await_turn()
    assert not set(hand[:3]) & set(turn["legal"])
    ani.send({"play": hand[0]})
    ani.until(lambda: len(ani.all("error")) == 4)
    refusals = [error["error"] for error in ani.all("error")]
    assert refusals == ["bad-input", "bad-pass", "bad-pass", "not-in-hand"]

    while not (forbidden := _held(turn) - set(turn["legal"])):
        ani.move()
        turn = ani.await_turn()
    ani.send({"play": min(forbidden).lower()})
    refusal = ani.until(lambda: ani.all("error")[4:])[0]
    reasons = ("must-open", "must-follow-suit", "no-points-on-first-trick", "hearts-not-broken")
    assert refusal["error"] in reasons
    assert refusal["message"]
    chosen = ani.move()["play"]

    (deal,) = finish(ani)
    before = turn["position"].get("plays", [])
    assert deal["position"]["plays"][: len(before) + 1] == [*before, [ani.table["you"], chosen]]


def _held(turn):
    position = turn["position"]
    given = set(position["passes"][position["seat"]])
    taken = {card for cards in position["passes"] if cards for card in cards}
    played = {card for _, card in position.get("plays", ())}
    return (set(dealt_hand(turn)) | taken) - given - played


def test_a_latecomer_watches_one_deal_and_takes_a_bots_seat_for_the_next(house):
    (ani,) = house.seat(["Ani"], deals=3)
    ani.play_on(before_trick(3, deal=2)).await_turn()
    ben = house.start("Ben", "play")
    assert ben.expect("table")["id"] == ani.table["id"]
    assert ben.expect("deal")["position"]["deal"] == 1

    deals = finish(ani, ben)

    assert {turn["position"]["deal"] for turn in ben.all("turn")} == {3}
    assert ani.seat("Ben") == {"name": "Ben", "bot": False, "away": False, "ready": False}
    assert kept_its_cards(ben, deals)


def test_a_spectator_is_told_no_card_before_it_is_played(house):
    ani, ben = house.seat(["Ani", "Ben"])
    ben.play_on().expect("turn")
    eve = house.start("Eve", "watch")
    eve.expect("table")
    turn = ani.play_on(before_trick(7)).await_turn()
    played = {card for _, card in turn["position"]["plays"]}
    eve.until(lambda: len(eve.plays) == len(played))
    assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", json.dumps(eve.events))) == played
    eve.send({"play": turn["legal"][0]})
    assert eve.expect("error")["error"] == "not-seated"
    finish(ani, ben, eve)


def test_five_play_a_variant_at_a_table_of_five(house):
    ani, ben = house.seat(["Ani", "Ben"], "--players", 5, "--variant", "omnibus")
    (deal,) = finish(ani, ben)
    assert [len(hand) for hand in deal["position"]["hands"]] == [10] * 5
    verdict = json.loads(house.run("Ani", "judge", stdin=json.dumps(deal["position"])).stdout)
    assert verdict["scores"] == deal["scores"]
    assert sum(verdict["points"]) == 26 - 10


def test_without_the_password_nobody_sits_or_watches(house):
    ani = house.start("Ani", "host", "--password", "ծիրան", "--wait-for", 2, "--deals", 1, *BRISK)
    ani.expect("table")
    without = house.start("Eve", "watch")
    guessing = house.start("Mal", "join", "--password", "apricot")
    for stranger, cause in ((without, "is private"), (guessing, "not the table's password")):
        assert (stranger.exit_status(), stranger.events) == (1, [])
        (sentence,) = stranger.errors
        assert cause in sentence
    finish(ani, house.start("Ben", "join", "--password", "ծիրան"))
