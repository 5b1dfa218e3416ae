"""Every way in which a machine goes away, and what the table does about it."""

from dataclasses import replace

import pytest

from lanhearts.store import StoreError
from lanhearts.views import Hold, intents
from tests.sim.home import Home
from tests.sim.tables import (
    finishes,
    gather,
    hand,
    in_phase,
    mid_deal,
    play_until,
    played,
    session,
    state,
    told,
)


@pytest.mark.parametrize("seed", range(5))
def test_a_host_that_vanishes_silently_is_replaced_within_three_seconds(seed):
    home, a, *rest = mid_deal(home=Home(seed))
    hands, cards = [hand(each) for each in rest], hand(a)
    a.crash(power_cut=True)
    home.run(3)
    assert len({each.table.host for each in rest} - {"A"}) == 1
    assert [hand(each) for each in rest] == hands
    a.boot()
    a.act(intents.Resume())
    home.run(1)
    assert a.table.host == rest[0].table.host and hand(a) == cards
    assert finishes(home, a, *rest)


def test_after_the_grace_time_a_bot_plays_the_same_cards_and_gives_them_back():
    home, a, b, c, d = mid_deal()
    dealt = d.table.deal.position.hands[3]
    d.freeze()
    home.run(3)
    assert (b.table.hold.kind, b.table.hold.names) == ("absent", ("D",))
    assert b.table.seats[3].away and not b.table.seats[3].bot
    home.run(4)
    assert b.table.seats[3].bot and b.table.seats[3].keeper == "A" and b.table.hold is None
    play_until(home, played(a, 20))
    d.thaw()
    home.run(2)
    assert not (d.table.seats[3].bot or d.table.seats[3].away) and set(hand(d)) <= {
        *dealt,
        *d.table.deal.received,
    }
    assert finishes(home, a, b, c, d) and a.table.results[0].position.hands[3] == dealt


def test_a_leaver_hands_its_cards_to_a_bot_at_once_even_of_two_machines():
    home, a, b = mid_deal("AB")
    dealt = a.table.deal.position.hands[0]
    a.act(intents.Leave())
    home.run(0.5)
    assert a.view.stage == "lobby" and a.view.resumable is None
    assert b.table.host == "B" and b.table.seats[0].person is None and b.table.hold is None
    assert finishes(home, b) and b.table.results[0].position.hands[0] == dealt


def test_cards_pass_through_two_caretakers_in_a_row():
    home, a, b, c, d = mid_deal()
    for leaver in (d, a, b):
        leaver.act(intents.Leave())
        home.run(0.5)
    assert finishes(home, c) and state(c).attempt == 1


def test_with_two_away_the_deal_is_dealt_again_and_nobody_is_blamed():
    home, a, b, c, d, e = mid_deal("ABCDE", rules={"players": 5})
    d.crash()
    e.crash()
    home.run(7)
    assert "dealt-again" in told(a) and a.table.deal.number == 1 and a.table.deal.attempt == 1
    d.boot()
    d.act(intents.Resume())
    home.run(1)
    assert hand(d) and not (d.table.seats[3].bot or d.table.seats[3].away)
    assert finishes(home, a, b, c, d) and sum(a.table.results[0].points) == 26


def test_without_a_majority_the_table_pauses_and_goes_on_when_it_is_back():
    home, a, b, c, d = mid_deal()
    cards = hand(c)
    home.cut(a, b)
    home.run(60)
    assert a.table.hold == Hold(kind="stuck", names=("C", "D"), drops_deal=True)
    assert c.table.hold == Hold(kind="stuck", names=("A", "B"), drops_deal=True)
    home.mend()
    home.run(3)
    assert a.table.hold is None and hand(c) == cards and finishes(home, a, b, c, d)


def test_a_match_that_everyone_left_resumes_with_the_same_cards():
    home, *laptops = mid_deal()
    hands = [hand(each) for each in laptops]
    for laptop in laptops:
        laptop.crash(power_cut=True)
    for laptop in laptops[::-1]:
        laptop.boot()
        assert laptop.view.resumable.players == tuple("ABCD")
        laptop.act(intents.Resume())
        home.run(1)
    home.run(3)
    assert [hand(each) for each in laptops] == hands and finishes(home, *laptops)


def test_a_machine_that_missed_the_end_gets_it_from_any_one_other():
    home, a, b, c, d = mid_deal()
    d.freeze()
    assert finishes(home, a, b, c)
    a.crash()
    b.crash()
    home.run(3)
    d.thaw()
    home.run_until(in_phase("over", d), within_s=5)
    assert d.filed[0][1] == c.filed[0][1]


@pytest.mark.parametrize("stop", [intents.TeaBreak, intents.KeepWaiting])
def test_a_break_or_a_choice_to_wait_stops_the_grace_time(stop):
    home, a, b, c, d = mid_deal()
    d.crash()
    home.run(2)
    b.act(stop())
    home.run(60)
    assert not a.table.seats[3].bot and a.table.hold.seconds_left is None
    c.act(stop(on=False))
    home.run(6)
    assert a.table.seats[3].bot


def test_nobody_moves_during_a_break():
    home, *laptops = mid_deal()
    mover = next(each for each in laptops if each.table.must_move)
    card = mover.table.deal.legal[0]
    laptops[1].act(intents.TeaBreak())
    home.run(1)
    mover.act(intents.PlayCard(card))
    home.run(1)
    assert told(mover) == ["not-now"] and card in hand(mover)
    assert mover.table.hold == Hold(kind="break", names=("B",))


def test_two_machines_that_reach_only_the_host_play_on():
    home, a, b, c, d = mid_deal()
    home.block(b, c)
    home.block(c, b)
    home.run(30)
    assert b.table.hold is None and not any(seat.away for seat in b.table.seats)
    assert finishes(home, a, b, c, d)


def test_with_no_person_present_bots_wait():
    home, host, a = mid_deal("HA", seated=False)
    a.act(intents.Leave())
    home.run(1)
    plays = host.table.deal.position.plays
    home.run(30)
    assert host.table.hold.kind == "nobody" and host.table.deal.position.plays == plays


def test_a_seed_lost_from_the_disk_is_recovered_from_escrow():
    home, a, b, c = mid_deal("ABC")
    c.crash()
    c.disk.rows = {key: row for key, row in c.disk.rows.items() if key[0] != "seed"}
    c.boot()
    c.act(intents.Resume())
    assert finishes(home, a, b, c) and state(a).attempt == 1


def test_a_full_disk_takes_that_machine_from_the_table_with_its_match_kept():
    home, a, b, c = mid_deal("ABC")

    def full(*_):
        raise StoreError("The disk is full.")

    c.disk.save = full
    a.act(intents.Autopilot())
    home.run(1)
    assert (c.view.failure.code, c.view.failure.detail) == ("disk-trouble", "The disk is full.")
    del c.disk.save
    c.act(intents.Resume())
    assert finishes(home, a, b, c)


def test_a_spectator_is_never_a_voter_and_its_going_changes_nothing():
    home, a, b = mid_deal("AB")
    spectator = home.add("S")
    spectator.act(intents.Join(watch=True))
    home.run(2)
    assert session(a).replica.raft.voters == {a.key, b.key}
    spectator.crash(power_cut=True)
    home.run(20)
    assert a.table.hold is None and a.table.spectators == ()


def test_a_match_whose_bookmark_is_damaged_still_resumes():
    home, a = mid_deal("A")
    cards = hand(a)
    a.crash()
    a.disk.set_bookmark(a.disk.bookmarks()[0][0], b"\xc1junk", 1.0)
    a.boot()
    a.act(intents.Resume())
    home.run(1)
    assert hand(a) == cards


def test_the_last_one_left_is_never_told_that_a_host_is_being_chosen():
    home, a, b = mid_deal("AB")
    b.crash()
    kinds = set()
    for _ in range(100):
        home.run(0.05)
        kinds.add(a.table.hold and a.table.hold.kind)
    assert kinds <= {None, "absent", "stuck"} and a.table.hold.kind == "stuck"


@pytest.mark.parametrize("gone", [0, 3], ids=["the host", "another"])
def test_a_bot_stands_in_though_two_others_cannot_reach_each_other(gone):
    home, *laptops = mid_deal()
    _, b, c, _ = laptops
    home.block(b, c)
    home.block(c, b)
    home.run(10)
    laptops[gone].crash()
    home.run(10)
    assert b.table.hold is None and b.table.seats[gone].bot


def test_whoever_waits_for_a_seat_can_end_a_break_that_outlived_its_players():
    home, host, a = mid_deal("HA", seated=False)
    a.act(intents.TeaBreak())
    home.run(1)
    a.act(intents.Leave())
    home.run(2)
    a.act(intents.Join("Kitchen"))
    home.run(2)
    a.act(intents.TeaBreak(on=False))
    assert finishes(home, host, a)


def test_a_seatless_host_that_sits_down_shares_out_the_bots_like_anyone():
    home, host, _ = mid_deal("HA", seated=False, rules={"deals": 2})
    host.act(intents.Sit())
    play_until(home, lambda: host.table.results and host.table.phase == "pass")
    assert state(host).live.seat_keepers.count(host.key) == 2


def test_leaving_as_the_last_card_lands_still_reveals_the_seed():
    home, a, b = mid_deal("AB")
    keeper = session(b).keeper
    follow = keeper.follow

    def leave_at_the_end(now, state):
        follow(now, state)
        if state.live and state.live.stage == "reveal":
            b.machine.act(b.now, intents.Leave())

    keeper.follow = leave_at_the_end
    assert finishes(home, a)


def test_two_of_three_play_on_whichever_two_they_are():
    home, a, b, c = mid_deal("ABC")
    c.freeze()
    home.run(40)
    b.freeze()
    home.run(3)
    c.thaw()
    home.run(12)
    assert a.table.hold is None and a.table.seats[1].bot and not a.table.seats[2].bot
    assert finishes(home, a, c)


def test_leaving_does_shrink_three_voters_to_two():
    home, a, b, c = mid_deal("ABC")
    c.act(intents.Leave())
    home.run(1)
    assert session(a).replica.raft.voters == {a.key, b.key} and not c.disk.table_ids()


@pytest.mark.parametrize("leaver", [0, 1])
@pytest.mark.parametrize("how", ["play on", "autopilot"])
def test_one_of_two_closes_and_the_other_plays_on_with_its_cards_and_seat_kept(leaver, how):
    home, *laptops = mid_deal("AB")
    goes, stays = laptops[leaver], laptops[1 - leaver]
    assert goes.table.actions.leave.holds_up == (stays.name,)
    dealt = goes.table.deal.position.hands[leaver]
    if how == "autopilot":
        goes.act(intents.Autopilot())
        home.run(0.1)
    goes.act(intents.Leave(keep_seat=True, play_on=how == "play on"))
    home.run(0.5)
    assert goes.view.resumable and stays.table.hold is None and stays.table.seats[leaver].bot
    play_until(home, played(stays, 20))
    goes.act(intents.Resume())
    home.run(1)
    assert goes.table.deal.position.hands[leaver] == dealt and finishes(home, *laptops)


@pytest.mark.parametrize("names", ["AB", "BA", "ABC"])
def test_stopping_for_tonight_tells_everyone_and_tomorrow_the_deal_goes_on(names):
    home, *laptops = mid_deal(names)
    hands, stopper = [hand(each) for each in laptops], laptops[names.index("B")]
    stopper.act(intents.Leave(stop=True))
    home.run(60)
    assert {each.table.hold.stopped_by for each in laptops if each is not stopper} == {"B"}
    for laptop in laptops:
        laptop.crash()
        laptop.boot()
        laptop.act(intents.Resume())
    home.run(5)
    assert [hand(each) for each in laptops] == hands and finishes(home, *laptops)


@pytest.mark.parametrize("loser", [0, 1])
@pytest.mark.parametrize("names", ["AB", "ABC"])
def test_one_who_returns_without_a_database_is_told_and_the_table_goes_on(names, loser):
    home, *laptops = mid_deal(names, grace_s=30)
    laptop, table = laptops[loser], laptops[0].table.id
    laptop.crash()
    laptop.disk.rows = {}
    home.run(3)
    laptop.boot()
    laptop.act(intents.Join(table))
    home.run(5)
    assert "cards-lost" in told(laptop) and hand(laptop) and laptop.table.hold is None
    assert len(laptop.table.voids) == (names == "AB") and finishes(home, *laptops)


def cut_log(laptop, entries):
    [table] = laptop.disk.table_ids()
    saved = laptop.disk.load(table)
    laptop.disk.rows["log", table] = replace(saved, entries=saved.entries[:entries])
    laptop.disk.rows["cut", table] = True


@pytest.mark.parametrize("entries", [0, 2, 40])
@pytest.mark.parametrize("loser", [0, 1])
def test_a_log_cut_by_a_rescue_is_refilled_and_no_score_falls_back(loser, entries):
    home, *laptops = gather("AB", auto=False, rules={"deals": 2})
    play_until(home, lambda: laptops[1].table.results and in_phase("play", *laptops)())
    results = laptops[0].table.results
    for laptop in laptops:
        laptop.crash()
    cut_log(laptops[loser], entries)
    for laptop in (laptops[loser], laptops[1 - loser]):
        laptop.boot()
        laptop.act(intents.Resume())
        home.run(2)
    assert finishes(home, *laptops) and all(each.table.results[:1] == results for each in laptops)


def test_a_cut_log_and_a_lagging_one_do_not_outvote_the_true_one():
    home, a, b, c = gather("ABC", auto=False, rules={"deals": 2})
    play_until(home, played(a, 6))
    c.crash()
    play_until(home, lambda: b.table.results)
    a.crash()
    b.crash()
    cut_log(b, 20)
    for laptop in (b, c):
        laptop.boot()
        laptop.act(intents.Resume())
    home.run(20)
    assert c.table.hold.kind == "stuck"
    a.boot()
    a.act(intents.Resume())
    home.run(5)
    assert len(c.table.results) == 1 and finishes(home, a, b, c)


def without_its_seed(home, laptop):
    laptop.crash()
    laptop.disk.rows = {key: row for key, row in laptop.disk.rows.items() if key[0] != "seed"}
    laptop.boot()
    laptop.act(intents.Resume())
    home.run(5)


def test_a_lost_seed_and_a_closed_lid_do_not_stick_two_of_three():
    home, a, b, c = mid_deal("ABC", grace_s=10)
    b.freeze()
    without_its_seed(home, c)
    home.run(60)
    assert a.table.hold is None, a.table.hold


def test_leaving_without_a_seed_is_not_cheating():
    home, a, b, c = mid_deal("ABC", grace_s=30)
    home.cut(b)
    without_its_seed(home, c)
    c.act(intents.Leave(play_on=True))
    home.run(3)
    home.mend()
    home.run(20)
    assert not [r.named for r in a.table.results if r.cheat]


def test_a_leaver_is_told_beforehand_when_nobody_could_take_over_its_cards():
    home, a = gather("A", auto=False, rules={"deals": 2})
    home.run(1)
    late = home.add("L")
    late.act(intents.Join(a.table.id))
    home.run(1)
    assert a.table.actions.leave.redeals and not late.table.actions.leave.redeals
    play_until(home, lambda: a.table.results and in_phase("pass", a)())
    assert not a.table.actions.leave.redeals
