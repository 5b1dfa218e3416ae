"""Finding each other, the waiting room, and taking seats."""

import pytest

from lanhearts.views import intents
from lanhearts.views.intents import Setup
from tests.sim.home import Home
from tests.sim.tables import gather, in_phase, play_until, played, session, told


def names(laptop):
    return [seat and seat.name for seat in laptop.table.seats]


def tables_of(*laptops):
    return {laptop.table and laptop.table.id for laptop in laptops}


def quick(home, name, **setup):
    laptop = home.add(name)
    laptop.act(intents.QuickMatch(Setup(pace=0, **setup)))
    return laptop


@pytest.mark.parametrize("seed", range(8))
def test_quick_match_in_the_same_instant_ends_at_one_table(seed):
    home = Home(seed)
    laptops = [quick(home, name) for name in "ABCD"]
    home.run_until(in_phase("pass", *laptops), within_s=2)
    assert len(tables_of(*laptops)) == 1 and sorted(names(laptops[0])) == list("ABCD")


@pytest.mark.parametrize("seed", range(4))
def test_quick_tables_opened_out_of_sight_of_each_other_merge(seed):
    home = Home(seed)
    laptops = [quick(home, name) for name in "ABCD"]
    home.cut(*laptops[:2])
    home.run(3)
    assert len(tables_of(*laptops)) == 2
    home.mend()
    home.run_until(in_phase("pass", *laptops), within_s=3)
    assert len(tables_of(*laptops)) == 1


def test_the_fifth_at_a_quick_match_for_four_opens_another_table():
    home = Home(1)
    laptops = [quick(home, name) for name in "ABCDE"]
    home.run(8)
    assert sorted(laptop.table.phase for laptop in laptops) == ["pass"] * 4 + ["waiting"]
    assert all(laptop.table.you is not None for laptop in laptops)


def test_quick_match_never_mixes_variants_or_ignores_a_chosen_rule():
    home = Home(1)
    plain, short = quick(home, "A"), quick(home, "B", rules={"target": 50})
    spot, long = (
        quick(home, "C", rules={"variant": "spot"}),
        quick(home, "D", rules={"target": 200}),
    )
    home.run(8)
    assert len(tables_of(short, spot, long)) == 3
    assert plain.table.id in tables_of(short, long)
    assert (short.table.rules.goal, long.table.rules.goal) == (50, 200)


def test_a_quick_table_yields_to_a_hosted_one_with_the_same_rules():
    home = Home(1)
    a, b = quick(home, "A"), quick(home, "B")
    home.run(3)
    host = home.add("H")
    host.act(intents.OpenTable(Setup(name="Porch")))
    home.run(3)
    assert {each.table.name for each in (a, b, host)} == {"Porch"}
    assert sorted(names(host)[:3]) == ["A", "B", "H"]


def test_wait_for_deals_as_soon_as_that_many_sit_and_bots_take_the_rest():
    home, a, b = gather("AB", start=False, auto=False, wait_for=2)
    home.run_until(in_phase("pass", a, b))
    assert [seat.bot for seat in b.table.seats] == [False, False, True, True]


def test_a_table_does_not_deal_by_itself_to_someone_who_has_gone_quiet():
    home, a, b = gather("AB", start=False, auto=False, wait_for=3)
    b.freeze()
    home.run(2.1)
    c = home.add("C")
    c.act(intents.Join("Kitchen"))
    home.run(2)
    assert names(a) == [*"ABC", None] and a.table.phase == "waiting"
    b.thaw()
    home.run_until(in_phase("pass", a, b, c))


def test_those_waiting_regroup_when_the_creator_vanishes_and_it_returns_as_a_player():
    home, a, b, c = gather("ABC", start=False, auto=False, rules={"variant": "spot"})
    before = b.table
    a.crash(power_cut=True)
    home.run(6)
    assert len(tables_of(b, c)) == 1 and b.table.id != before.id and "regrouped" in told(c)
    assert (b.table.name, b.table.rules, names(b)) == ("Kitchen", before.rules, [None, *"BC", None])
    b.act(intents.Start())
    home.run(1)
    a.boot()
    a.act(intents.Join("Kitchen"))
    home.run(3)
    assert a.table.id == b.table.id and a.table.must_move


def test_a_chair_is_freed_after_the_grace_time_and_taken_again_on_return():
    home, a, b = gather("AB", start=False, auto=False)
    b.freeze()
    home.run(3)
    assert a.table.seats[1].away
    home.run(5)
    assert names(a) == ["A", None, None, None]
    b.thaw()
    home.run(3)
    assert names(a) == ["A", "B", None, None] and b.table.you == 1


def test_the_waiting_room_swaps_seats_sets_bots_and_sends_away():
    home, a, b, c = gather("ABC", start=False, auto=False)
    b.act(intents.SwapSeats(1, 3))
    b.act(intents.SetBot(1, "expert"))
    b.act(intents.SendAway(2))
    home.run(1)
    assert names(c) == ["A", None, "C", "B"] and c.table.chair_levels[1] == "expert"
    assert told(b) == ["not-creator"]
    a.act(intents.SendAway(2))
    home.run(1)
    assert c.view.failure.code == "sent-away"
    c.act(intents.Join("Kitchen"))
    home.run(2)
    assert c.view.failure.code == "sent-away" and names(a) == ["A", None, None, "B"]


def test_a_latecomer_watches_then_takes_the_chosen_bots_seat_and_score():
    home, a = gather("A", auto=False, rules={"deals": 2})
    play_until(home, played(a, 4))
    late = home.add("L", finish_settled=False)
    late.act(intents.Join(seat=2))
    home.run_until(lambda: late.table)
    assert late.table.queued and late.table.you is None and a.table.seats[2].claimed_by == "L"
    play_until(home, lambda: late.table.results and in_phase("pass", late)())
    assert late.table.you == 2 and late.table.must_move
    assert late.table.seats[2].score == a.table.results[0].scores[2]


def test_joining_a_full_table_watches_it():
    home, *_ = gather(auto=False)
    late = home.add("L")
    late.act(intents.Join("kitchen"))
    home.run(3)
    assert late.table.you is None and told(late) == ["table-full"]
    assert home.laptops[1].table.spectators == ("L",)


@pytest.mark.parametrize(
    ("wanted", "code"), [("Attic", "no-such-table"), ("10.0.0.99:24747", "unreachable")]
)
def test_a_table_that_is_not_there_is_given_up_after_ten_seconds(wanted, code):
    home, _ = gather("A", start=False)
    lost = home.add("L")
    lost.act(intents.Join(wanted))
    home.run(9)
    assert lost.view.stage == "searching"
    home.run(2)
    assert (lost.view.failure.code, lost.view.failure.name) == (code, wanted)


def test_with_two_tables_a_bare_join_asks_which():
    home, _ = gather("A", start=False)
    home.add("B").act(intents.OpenTable(Setup(name="Porch")))
    guest = home.add("G")
    home.run(1)
    guest.act(intents.Join())
    home.run(1)
    assert guest.view.failure.code == "several-tables" and "Porch" in guest.view.failure.detail


def test_an_invitation_from_the_lobby_opens_a_table_and_one_click_accepts():
    home = Home(1)
    a, b = home.add("A"), home.add("B")
    home.run(1)
    a.act(intents.Invite(a.view.people[0].id))
    home.run(1)
    [invitation] = b.view.invitations
    b.act(intents.Join(invitation.table.id))
    home.run(1)
    assert invitation.name == "A" and names(a)[:2] == ["A", "B"] and not b.view.invitations


def test_rules_that_cannot_be_played_are_refused_with_the_reason():
    laptop = Home(1).add("A")
    laptop.act(intents.OpenTable(Setup(rules={"variant": "teams", "players": 5})))
    assert laptop.view.failure.code == "bad-rules" and "four players" in laptop.view.failure.detail


@pytest.mark.parametrize("after_ms", range(0, 120, 8))
def test_a_host_that_vanishes_as_the_match_starts_leaves_nobody_stuck(after_ms):
    home, a, b, c = gather("ABC", auto=False)
    home.run(after_ms / 1000)
    a.crash(power_cut=True)
    home.run(4.5)
    assert len(tables_of(b, c)) == 1 and b.table.host in ("B", "C")


@pytest.mark.parametrize("after_ms", range(0, 40, 4))
def test_a_host_whose_only_guest_vanishes_as_the_match_starts_is_not_left_waiting(after_ms):
    home, a, b = gather("AB", auto=False)
    home.run(after_ms / 1000)
    b.crash(power_cut=True)
    home.run(8)
    assert session(a).replica.hosting or a.table.actions.go_on


def test_a_guest_whose_wifi_drops_in_the_waiting_room_is_back_as_soon_as_it_is():
    home, a, b = gather("AB", start=False, auto=False)
    home.cut(b)
    home.run(5)
    assert b.table.id != a.table.id
    newcomer = home.add("N")
    home.mend()
    newcomer.act(intents.Join("Kitchen"))
    home.run(2)
    assert tables_of(b, newcomer) == {a.table.id}


@pytest.mark.parametrize("seed", range(8))
def test_of_two_tables_with_one_name_join_always_asks_which(seed):
    home, _ = gather("A", start=False, home=Home(seed))
    slow = home.add("B")
    slow.act(intents.OpenTable(Setup(name="Kitchen")))
    guest = home.add("G")
    home.block(slow, guest)
    home.after(1, home.mend)
    guest.act(intents.Join("Kitchen"))
    home.run(3)
    assert guest.view.failure.code == "several-tables"


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_a_friend_who_joins_during_the_first_pass_sits_at_once(seat):
    home, a = gather("A", auto=False)
    home.run(5)
    friend = home.add("F")
    friend.act(intents.Join(a.table.id, seat=seat))
    home.run(1)
    assert friend.table.you == seat and friend.table.must_move and not friend.table.queued
    dealt = friend.table.deal.hands[seat]
    play_until(home, in_phase("over", a, friend))
    [result] = a.table.results
    assert result.verified and (result.position.hands[seat], result.players[seat].name) == (
        dealt,
        "F",
    )


def test_someone_who_gives_up_a_seat_gets_that_one_back_with_its_cards_and_no_other():
    home, a, b = gather("AB", auto=False, rules={"deals": 3})
    play_until(home, lambda: a.table.results and in_phase("play", b)())
    dealt = b.table.deal.position.hands[1]
    b.act(intents.Leave())
    home.run(2)
    b.act(intents.Join(a.table.id, watch=True))
    home.run(1)
    assert b.table.actions.sit == (1,)
    b.act(intents.Sit(3))
    home.run(1)
    assert b.table.you == 1 and b.table.deal.position.hands[1] == dealt
    play_until(home, in_phase("over", a, b))
    assert all(result.verified for result in a.table.results)


def test_an_invitation_after_a_game_with_bots_opens_a_room_that_waits():
    home, a = gather("A", auto=False, wait_for=1)
    b = home.add("B")
    home.run(1)
    a.act(intents.Leave())
    a.act(intents.Invite(a.view.people[0].id, Setup(wait_for=1)))
    home.run(2)
    assert a.table.phase == "waiting" and b.view.invitations[0].table.id == a.table.id


def test_equal_names_are_told_apart_and_a_name_can_change_while_seated():
    home, a, b, c = gather(["Ani", "ani", "Bot 4"], auto=False)
    home.run(1)
    assert names(a) == ["Ani", "ani (2)", "Bot 4 (2)", "Bot 4"]
    b.act(intents.Rename("Nare", "sun"))
    home.run(1)
    assert (names(c)[1], c.table.seats[1].portrait) == ("Nare", "sun")
    assert (c.table.news[-1].code, c.table.news[-1].detail) == ("renamed", "ani (2)")


def test_the_creator_frees_a_seat_mid_match_and_its_player_is_told():
    home, a, b = gather("AB", auto=False, rules={"deals": 2})
    play_until(home, played(a, 6))
    assert (a.table.actions.send_away, b.table.actions.send_away) == ((1,), ())
    a.act(intents.SendAway(1))
    home.run(1)
    assert b.table.you is None and b.table.unseated and a.table.news[-1].code == "left-seat"
    play_until(home, in_phase("over", a, b))
    assert [result.players[1].name for result in a.table.results] == ["B", "Bot 2"]
