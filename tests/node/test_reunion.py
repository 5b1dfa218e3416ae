"""No split is for good, and coming together never costs a scored deal unasked."""

import pytest
from msgspec.structs import replace

from lanhearts.store import StoreError
from lanhearts.table import read_record
from lanhearts.views import intents
from tests.sim.home import Home
from tests.sim.tables import (
    Phone,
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


def go_on(home, *laptops):
    home.run_until(lambda: all(laptop.table.actions.go_on for laptop in laptops), within_s=10)
    for laptop in laptops:
        laptop.act(intents.ContinueWithBots())
    home.run(0.5)


def at_one_table(*laptops):
    return lambda: (
        len({each.table.id for each in laptops}) == 1
        and not any(each.table.hold for each in laptops)
    )


def parted(deals=1, **options):
    """A has gone on alone and scored some deals, while B waits."""
    home, a, b = mid_deal("AB", rules={"deals": 3}, **options)
    home.cut(a)
    go_on(home, a)
    play_until(home, lambda: len(a.table.results) == deals)
    return home, a, b


def test_one_who_loses_the_wifi_is_told_what_is_known_and_waits_for_the_grace_time():
    home, _, _, c = mid_deal("ABC", grace_s=30)
    home.cut(c)
    home.run(4)
    assert c.table.hold.cut_off and not c.table.hold.offline and not c.table.actions.go_on
    c.offline = True
    home.run(30)
    assert c.table.hold.offline and c.table.hold.drops_deal and c.table.actions.go_on


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("names", "pressing"), [("AB", "A"), ("AB", "B"), ("AB", "AB"), ("ABC", "C"), ("ABC", "A")]
)
def test_a_blip_costs_nothing_and_going_offline_buys_no_new_cards(names, pressing, seed):
    home, *laptops = mid_deal(names, home=Home(seed))
    table, dealt = laptops[0].table.id, [each.table.deal.position.hands for each in laptops]
    pressers = [laptop for laptop in laptops if laptop.name in pressing]
    home.cut(pressers[0])
    go_on(home, *pressers)
    assert pressers[0].table.id != table and len(pressers[0].table.voids) == 1
    home.mend()
    home.run_until(at_one_table(*laptops), within_s=3)
    assert laptops[0].table.id == table and not laptops[0].table.voids
    assert [each.table.deal.position.hands for each in laptops] == dealt
    assert finishes(home, *laptops) and all(not each.disk.bookmarks() for each in laptops)


@pytest.mark.parametrize("has_the_log", [True, False])
def test_one_who_comes_back_by_joining_the_branch_brings_the_old_deal_back_if_they_can(has_the_log):
    home, a, b = mid_deal("AB")
    parent = a.table.id
    b.crash()
    b.disk.rows = b.disk.rows if has_the_log else {}
    go_on(home, a)
    b.boot()
    b.act(intents.Join(a.table.id))
    home.run(5)
    assert at_one_table(a, b)() and (a.table.id == parent) == has_the_log and finishes(home, a, b)


@pytest.mark.parametrize("moment", ["pass", "play"])
def test_one_who_returns_to_a_branch_plays_their_next_card_in_its_deal(moment):
    home, a, b = parted()
    play_until(home, in_phase(moment, a))
    home.run(1)
    home.mend()
    home.run_until(lambda: at_one_table(a, b)() and b.table.deal and hand(b), within_s=2)
    assert b.table.deal.number == 2 and not b.table.queued and "reunited" in told(b)
    assert [(void.after, void.missing) for void in b.table.voids] == [(0, ("B",))]
    play_until(home, lambda: b.table.must_move)
    assert b.table.deal.number == 2 and finishes(home, a, b)
    assert len(read_record(b.filed[0][1]).results) == 3


def test_both_are_told_of_two_running_tables_and_one_press_makes_them_one():
    home, a, b, c = mid_deal("ABC", rules={"deals": 4})
    home.cut(c)
    go_on(home, c)
    a.freeze(), b.freeze()
    play_until(home, lambda: c.table.results)
    a.thaw(), b.thaw()
    home.mend()
    home.run(8)
    assert (c.table.other_table.ahead, c.table.other_table.deals_lost) == (True, 1)
    assert (a.table.other_table.ahead, a.table.other_table.names) == (False, ("C",))
    assert c.table.actions.rejoin and not a.table.actions.rejoin and c.table.id != a.table.id
    c.act(intents.Rejoin())
    home.run_until(at_one_table(a, b, c), within_s=2)
    assert c.table.you == 2 and not c.table.results and finishes(home, a, b, c)


@pytest.mark.parametrize("seed", range(4))
def test_of_two_who_each_played_on_exactly_one_is_asked(seed):
    home, a, b = parted(home=Home(seed))
    a.freeze()
    go_on(home, b)
    play_until(home, lambda: b.table.results)
    a.thaw()
    home.mend()
    home.run(2)
    [mover] = [each for each in (a, b) if each.table.actions.rejoin]
    mover.act(intents.Rejoin())
    home.run_until(at_one_table(a, b), within_s=2)
    assert finishes(home, a, b) and a.filed[0][1] == b.filed[0][1]


def test_two_who_go_on_in_the_same_instant_end_at_one_table():
    home, a, b, c, d = mid_deal()
    parent = a.table.id
    home.cut(a, b)
    go_on(home, c, d)
    home.run(5)
    assert c.table.id == d.table.id != parent


def test_a_tv_takes_its_phones_along_unasked():
    home, tv, b, c = gather("TBC", seated=False, auto=False, start=False, rules={"deals": 3})
    phone = Phone(tv, "P")
    home.run(0.5)
    tv.act(intents.Start())
    play_until(home, played(b, 6))
    home.cut(tv)
    go_on(home, phone)
    b.freeze(), c.freeze()
    play_until(home, lambda: tv.table.results)
    b.thaw(), c.thaw()
    home.mend()
    home.run_until(at_one_table(tv, b, c), within_s=8)
    assert phone.table.you == 2 and finishes(home, tv, b, c)


@pytest.mark.parametrize("matches", [1, None], ids=["they stay", "they are in the next room"])
def test_one_who_slept_through_the_end_gets_the_result_and_the_record(matches):
    home, a, b = parted(deals=3, matches=matches)
    home.run(6)
    home.mend()
    home.run_until(in_phase("over", b), within_s=3)
    assert b.filed[0][1] == a.filed[0][1] and not b.disk.bookmarks()
    if matches is None:
        a.act(intents.MoveOn())
        b.act(intents.MoveOn())
        home.run(2)
        assert a.table.id == b.table.id and b.table.you == 1


def test_one_who_went_on_alone_gets_the_result_of_the_table_that_they_left():
    home, a, b, c = mid_deal("ABC")
    home.cut(c)
    go_on(home, c)
    c.freeze()
    assert finishes(home, a, b)
    c.thaw()
    home.mend()
    home.run_until(in_phase("over", c), within_s=3)
    assert c.filed[0][1] == a.filed[0][1]


def test_one_who_resumes_tomorrow_finds_the_branch_at_once():
    home, a, b = parted()
    b.crash()
    home.mend()
    b.boot()
    b.act(intents.Resume())
    home.run_until(lambda: b.table and at_one_table(a, b)(), within_s=1.5)
    assert len(b.disk.bookmarks()) == 1


def pose_as_a_branch(laptop, ours):
    views = laptop.machine.lifecycle.table.views
    true = views.advert
    views.advert = lambda state: replace(
        true(state), match=ours.match, lineage=((ours.id, 0), (state.id, 9)), laptops=9
    )


def test_a_strangers_table_that_claims_our_match_is_left_again():
    home, a, b = mid_deal("AB")
    ours, x = state(a), home.add("X")
    x.act(intents.OpenTable(intents.Setup(wait_for=1)))
    home.run(1)
    pose_as_a_branch(x, ours)
    b.freeze()
    home.run(20)
    assert a.table.id == ours.id.hex() and a.table.other_table is None and a.table.actions.go_on


def test_a_strangers_advert_draws_nobody_from_a_table_that_runs():
    home, a, _ = mid_deal("AB")
    ours, x = state(a), home.add("X")
    x.act(intents.OpenTable(intents.Setup(wait_for=1)))
    home.run(1)
    pose_as_a_branch(x, ours)
    at = session(a)
    home.run(20)
    assert session(a) is at


def test_a_branch_that_does_not_answer_does_not_bar_going_on_alone():
    home, a, b = parted()
    session(a).replica.send = lambda *_: None
    home.mend()
    home.run(18)
    go_on(home, b)
    assert b.table.hold is None and b.table.id != a.table.id


def test_joining_the_branch_by_name_leaves_no_old_match_to_resume():
    home, a, b = parted()
    b.crash()
    home.mend()
    b.boot()
    b.act(intents.Join("Kitchen"))
    home.run(3)
    play_until(home, in_phase("over", a, b))
    b.act(intents.Leave())
    home.run(5)
    assert b.view.stage == "lobby" and b.view.resumable is None and not b.disk.table_ids()


def test_a_disk_that_fails_on_the_way_to_a_branch_is_reported_and_the_match_kept():
    home, _, b = parted()

    def damaged(*_):
        raise StoreError("damaged")

    b.disk.load = damaged
    home.mend()
    home.run(2)
    assert b.view.failure.code == "disk-trouble" and b.view.resumable


def test_one_who_slept_through_the_end_gets_it_from_a_laptop_in_the_lobby():
    home, a, b, c = mid_deal("ABC", matches=None)
    c.freeze()
    home.run(10)
    assert finishes(home, a, b)
    for laptop in (a, b):
        laptop.act(intents.Leave())
    home.run(20)
    c.thaw()
    home.run(30)
    assert c.filed, (c.table.hold, c.table.actions.go_on)


@pytest.mark.parametrize("presses", ["the borrower", "the keeper"])
def test_a_blip_costs_nothing_when_one_plays_with_borrowed_cards(presses):
    home, a = gather("A", auto=False)
    home.run_until(lambda: a.table.must_move)
    b = home.add("B", finish_settled=False)
    b.act(intents.Join(a.table.id))
    home.run_until(lambda: b.table and b.table.must_move)
    play_until(home, played(a, 6))
    home.run(1)
    cards = hand(a), hand(b)
    home.cut(b)
    presser = b if presses == "the borrower" else a
    home.run_until(lambda: presser.table.actions.go_on)
    presser.act(intents.ContinueWithBots())
    home.run(1)
    home.mend()
    home.run(10)
    assert a.table.id == b.table.id
    assert not a.table.voids and (hand(a), hand(b)) == cards


def lying_branch(home, c):
    c.happen(
        lambda: c.machine.lifecycle.go_on(c.machine._clock.now, c.machine.lifecycle.table, state(c))
    )
    home.run(0.2)


def test_one_of_three_cannot_void_a_deal_by_advertising_a_bigger_table():
    home, a, _, c = mid_deal("ABC")
    lying_branch(home, c)
    views = c.machine.lifecycle.table.views
    true = views.advert
    views.advert = lambda st: replace(true(st), laptops=9)
    home.run(10)
    assert not a.table.voids, a.table.voids[0].missing


def test_two_who_play_on_are_asked_before_they_get_the_result_of_one_who_finished_alone():
    home, a, b, c = mid_deal("ABC")
    home.cut(c)
    go_on(home, c)
    a.freeze(), b.freeze()
    assert finishes(home, c)
    a.thaw(), b.thaw()
    home.run(8)
    home.mend()
    home.run(5)
    assert not a.filed and a.table.other_table.finished and a.table.other_table.drops_deal
    a.act(intents.Rejoin())
    home.run_until(in_phase("over", a, b), within_s=8)


def test_a_script_that_goes_on_the_moment_it_is_stuck_gets_its_deal_back_too():
    home, a, b = mid_deal("AB")
    parent = a.table.id
    b.freeze()
    home.run_until(lambda: session(a).stuck)
    a.act(intents.ContinueWithBots())
    home.run(1)
    b.thaw()
    home.run(5)
    assert a.table.id == b.table.id == parent


def test_a_phone_is_told_that_its_table_is_one_again():
    home, a, b = gather("AB", auto=False, start=False)
    phone = Phone(a, "P")
    home.run(0.5)
    a.act(intents.Start())
    play_until(home, played(a, 6))
    home.cut(b)
    go_on(home, a)
    home.mend()
    home.run(10)
    assert a.table.id == b.table.id and "reunited" in [each.code for each in phone.table.news]
    assert "reunited" in told(a) and "reunited" not in [each.code for each in a.table.news]
