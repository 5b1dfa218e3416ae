"""People gather once and play several matches."""

import pytest

from lanhearts.views import intents
from tests.sim.tables import (
    Phone,
    finishes,
    gather,
    hand,
    in_phase,
    mid_deal,
    play_until,
    played,
    state,
    told,
)


def names(viewer):
    return [seat and seat.name for seat in viewer.table.seats]


def after_a_match(names="ABC", **options):
    home, *laptops = gather(names, auto=False, matches=None, **options)
    assert finishes(home, *laptops)
    home.run(1)
    return home, *laptops


def test_a_tv_a_laptop_and_three_phones_play_three_games_and_agree_on_the_tally():
    home, tv, b = gather("TB", seated=False, auto=False, start=False, matches=None)
    everyone = [b, *(Phone(tv, name) for name in "PQR")]
    wins, matches = dict.fromkeys("BPQR", 0), set()
    for variant in ("omnibus", "teams", None):
        assert finishes(home, *everyone)
        matches.add(b.table.match)
        for seat in b.table.winners:
            wins[names(b)[seat]] += 1
        if variant:
            everyone[1].act(intents.Ready())
            home.run(1)
            assert everyone[1].act(intents.SetRules({"variant": variant, "deals": 1})) is None
            home.run(1)
            for viewer in everyone:
                viewer.act(intents.Ready())
            home.run_until(in_phase("pass", *everyone), within_s=2)
            assert b.table.rules.variant == variant and names(b) == list("BPQR")
    for viewer in (tv, *everyone):
        assert {row.name: (row.matches, row.wins) for row in viewer.table.tally} == {
            name: (3, won) for name, won in wins.items()
        }
    assert len(matches) == len(tv.filed) == 3 and b.table.match_number == 3


def test_one_ready_deals_nobody_in_and_wipes_no_result_or_chat():
    home, a, b, c = after_a_match()
    result = b.table.results
    a.act(intents.Say("again?"))
    a.act(intents.Rematch())
    home.run(60)
    assert (a.table.phase, b.table.phase, b.table.results) == ("waiting", "over", result)
    assert (b.table.next_match.ready, b.table.next_match.awaited) == (("A",), ("B", "C"))
    assert a.table.chat == b.table.chat == c.table.chat != ()


def test_seats_and_bots_are_kept_and_whoever_sits_out_watches():
    home, a, b, c = gather("ABC", auto=False, start=False, matches=None)
    a.act(intents.SetBot(3, "easy"))
    a.act(intents.SwapSeats(0, 2))
    a.act(intents.Start())
    assert finishes(home, a, b, c)
    a.act(intents.SitOut())
    b.act(intents.Ready())
    c.act(intents.Ready())
    home.run_until(in_phase("pass", a, b, c), within_s=3)
    assert names(a) == ["C", "B", "Bot 3", "Bot 4"] and a.table.seats[3].level == "easy"
    a.crash(power_cut=True)
    assert finishes(home, b, c) and [row.matches for row in b.table.tally if row.name == "A"] == [1]


def test_a_change_of_rules_clears_the_ready_marks_and_may_change_the_chairs():
    home, a, b, c = after_a_match()
    for laptop in (a, b):
        laptop.act(intents.Ready())
    c.act(intents.MoveOn())
    home.run(1)
    c.act(intents.SetRules({"players": 3}))
    home.run(1)
    c.act(intents.Ready())
    home.run(5)
    assert [seat.ready for seat in a.table.seats] == [False, False, True] and a.table.actions.ready
    c.act(intents.SetRules({"variant": "teams", "players": 3}))
    assert told(c) == ["bad-rules"]


def test_starting_without_someone_names_them_first_and_leaves_their_result_on_their_screen():
    home, a, b = after_a_match("AB")
    a.act(intents.MoveOn())
    assert a.table.actions.start and a.table.actions.starts_without == ("B",)
    a.act(intents.Start())
    home.run(2)
    assert names(a) == ["A", "Bot 2", "Bot 3", "Bot 4"]
    assert b.table.phase == "over" and b.table.next_match.started
    b.act(intents.MoveOn())
    assert b.table.unseated and b.table.actions.sit


@pytest.mark.parametrize("goes", [0, 2], ids=["the creator", "another"])
@pytest.mark.parametrize("how", ["leaves", "vanishes"])
def test_someone_who_has_gone_is_not_dealt_in(goes, how):
    home, *laptops = after_a_match()
    gone = laptops.pop(goes)
    gone.act(intents.Leave()) if how == "leaves" else gone.crash(power_cut=True)
    for laptop in laptops:
        laptop.act(intents.Ready())
    if how == "vanishes":  # It may be a blip, so somebody must say again that they are ready.
        home.run(10)
        assert in_phase("waiting", *laptops)()
        [asked] = [laptop for laptop in laptops if laptop.table.actions.ready]
        asked.act(intents.Ready())
    home.run_until(in_phase("pass", *laptops), within_s=10)
    assert gone.name not in names(laptops[0]) and len(laptops[0].table.tally) == 3


def test_a_phone_that_slept_through_the_end_comes_back_to_its_result_and_its_chair():
    home, a = gather("A", auto=False, start=False, matches=None)
    phone = Phone(a, "P")
    home.run(0.5)
    a.act(intents.Start())
    phone.open(False)
    assert finishes(home, a)
    home.run(1)
    phone.open(True)
    assert phone.table.phase == "over"
    phone.act(intents.Ready())
    home.run(1)
    assert (phone.table.phase, phone.table.you) == ("waiting", 1)


def test_a_process_in_its_last_match_stays_behind_and_holds_nobody_up():
    home, a = gather("A", auto=False, start=False, matches=None)
    once = home.add("O")
    once.act(intents.Join(a.table.id))
    home.run(1)
    a.act(intents.Start())
    assert finishes(home, a, once)
    a.act(intents.Ready())
    home.run_until(in_phase("pass", a), within_s=2)
    assert once.table.phase == "over" and once.table.next_match is None


def test_a_spectator_follows_to_the_next_table():
    home, a = gather("A", auto=False, matches=None)
    spectator = home.add("S", matches=None)
    spectator.act(intents.Join(a.table.id, watch=True))
    assert finishes(home, a, spectator)
    a.act(intents.Ready())
    home.run(2)
    assert spectator.table.phase == "over"
    spectator.act(intents.MoveOn())
    assert spectator.table.id == a.table.id and spectator.table.you is None


def test_spectators_whose_players_have_all_gone_wait_for_no_next_match():
    home, a = gather("A", auto=False)
    person, script = home.add("P", matches=None), home.add("S", matches=2)
    for spectator in (person, script):
        spectator.act(intents.Join(a.table.id, watch=True))
    assert finishes(home, a, person, script)
    home.run(15)
    assert person.table.phase == "over" and person.table.next_match is None
    assert script.view.failure.code == "table-closed"


def test_a_waiting_room_is_not_a_saved_match_and_a_solo_game_hides_none():
    home, a, b = mid_deal("AB")
    family, cards = a.table.id, hand(a)
    a.act(intents.OpenTable(intents.Setup(name="Solo", wait_for=1)))
    home.run(1)
    a.act(intents.OpenTable(intents.Setup(name="Room")))
    home.run(1)
    a.crash()
    a.boot()
    assert [saved.name for saved in a.view.saved] == ["Solo", "Kitchen"]
    a.act(intents.Resume(match="attic"))
    assert a.view.failure.code == "no-such-match"
    a.act(intents.Forget(a.view.saved[0].id))
    home.run(1)
    assert a.disk.table_ids() == [bytes.fromhex(family)]
    a.act(intents.Resume(match="kitchen"))
    home.run(3)
    assert hand(a) == cards and finishes(home, a, b)


def test_a_solo_game_that_is_given_up_leaves_nothing_on_the_disk():
    home, a = mid_deal("A")
    a.act(intents.Leave())
    home.run(1)
    assert a.view.stage == "lobby" and not a.disk.rows


def test_a_solo_game_whose_bookmark_was_lost_is_offered_again():
    home, a = mid_deal("A")
    a.crash()
    a.disk.clear_bookmark(a.disk.table_ids()[0])
    a.boot()
    home.run(1)
    assert a.view.resumable.name == "Kitchen"


@pytest.mark.parametrize("seated", [False, True])
def test_a_laptop_that_leaves_its_phones_says_whom_that_strands_and_can_resume(seated):
    home, tv = gather("T", seated=seated, auto=False, start=False)
    phones = [Phone(tv, name) for name in "PQR"]
    home.run(0.5)
    tv.act(intents.Start())
    play_until(home, played(tv, 6))
    home.run(0.5)
    dealt = [phone.table.deal.position.hands for phone in phones]
    assert tv.table.actions.leave.strands == tuple("PQR")
    tv.act(intents.Leave())
    home.run(1)
    assert tv.view.resumable.phones
    tv.act(intents.Resume())
    home.run(1)
    assert [phone.table.deal.position.hands for phone in phones] == dealt
    assert finishes(home, *phones)


def test_the_laptop_can_end_a_break_whose_only_phone_has_gone():
    home, tv = gather("T", seated=False, auto=False, start=False, wait_for=1)
    phone = Phone(tv, "P")
    home.run(1)
    phone.act(intents.TeaBreak())
    phone.open(False)
    home.run(1)
    assert tv.table.hold.kind == "break" and tv.table.actions.end_break


def test_a_phone_that_sleeps_in_the_waiting_room_keeps_its_chair_or_is_told():
    home, tv = gather("T", seated=False, auto=False, start=False)
    sleeper, other = Phone(tv, "P"), Phone(tv, "Q")
    home.run(1)
    sleeper.open(False)
    home.run(300)
    assert names(tv)[0] == "P" and other.table.actions.send_away == (0,)
    other.act(intents.SendAway(0))
    home.run(1)
    sleeper.open(True)
    assert sleeper.table.unseated and sleeper.table.actions.sit


def test_a_match_whose_only_phone_is_queued_serves_phones_when_resumed():
    home, a = mid_deal("A")
    assert Phone(a, "P")
    home.run(1)
    a.crash()
    a.boot()
    assert a.view.resumable.phones


@pytest.mark.parametrize("how", ["wifi", "lid"])
def test_a_blip_at_the_result_screen_starts_no_match(how):
    home, a, b = after_a_match("AB", grace_s=30)
    b.act(intents.Ready())
    home.run(1)
    home.cut(b) if how == "wifi" else a.freeze()
    home.run(4)
    home.mend() if how == "wifi" else a.thaw()
    home.run(5)
    assert (a.table.phase, b.table.phase) == ("over", "waiting")


def test_a_ready_mark_does_not_outlive_the_match_that_it_was_for():
    home, a, b, c = after_a_match(grace_s=30)
    a.act(intents.Ready())
    home.run(1)
    a.freeze()
    home.run(10)
    b.act(intents.Ready())
    c.act(intents.Ready())
    home.run(45)
    if b.table.phase == "waiting":
        b.act(intents.Start())
        home.run(3)
    assert b.table.phase == "pass"
    a.thaw()
    home.run(5)
    assert a.table.id == b.table.id
    assert finishes(home, a, b, c)
    home.run(2)
    assert b.table.next_match.ready == ()


def test_a_laptop_that_sleeps_through_a_whole_match_finds_the_evening_again():
    home, a, b = after_a_match("AB", grace_s=30)
    b.freeze()
    home.run(10)
    a.act(intents.MoveOn())
    a.act(intents.Start())
    home.run(3)
    assert finishes(home, a)
    home.run(40)
    b.thaw()
    home.run(30)
    assert state(b).id == state(a).id, (state(a).opened.number, state(b).opened.number)


def test_two_halves_of_one_room_that_both_start_are_two_matches():
    home, a, b = after_a_match("AB", grace_s=30)
    home.cut(b)
    for laptop in (a, b):
        laptop.act(intents.Ready())
    home.run(40)
    for laptop in (a, b):
        if laptop.table.phase == "waiting":
            laptop.act(intents.Start())
    home.run(3)
    assert a.table.phase == b.table.phase == "pass"
    home.mend()
    home.run(10)
    one_table = a.table.id == b.table.id
    assert one_table or a.table.match != b.table.match


@pytest.mark.parametrize("lid_s", [3, 45])
def test_a_creator_that_wakes_does_not_start_the_room_that_the_others_have_left(lid_s):
    home, a, b, c = after_a_match(grace_s=30)
    a.act(intents.Ready())
    home.run(1)
    a.freeze()
    b.act(intents.Ready())
    c.act(intents.Ready())
    home.run(lid_s)
    a.thaw()
    home.run(60)
    assert a.table.id == b.table.id, (a.table.phase, a.table.hold)


def test_a_sleeping_phone_keeps_its_chair_or_is_told_when_the_room_regroups():
    home, a, b = gather("AB", auto=False, start=False)
    phone = Phone(b, "P")
    home.run(1)
    phone.open(False)
    home.run(30)
    assert "P" in names(b)
    a.act(intents.Leave())
    home.run(5)
    phone.open(True)
    home.run(1)
    assert phone.table.you is not None or phone.table.unseated


def test_a_tv_outlasts_a_lid_closed_in_the_waiting_room():
    home, a = gather("A", auto=False, matches=None)
    tv = home.add("T", matches=None)
    tv.act(intents.Join(a.table.id, watch=True))
    assert finishes(home, a, tv)
    home.run(3)
    a.freeze()
    home.run(20)
    a.thaw()
    home.run(10)
    assert tv.table, tv.view.failure


def test_nobody_is_ready_for_rules_that_were_changed_while_they_were_cut_off():
    home, a, b, _ = after_a_match(grace_s=30)
    phone = Phone(b, "P")  # never ready, so that B's own room does not start
    b.act(intents.Ready())
    home.run(1)
    home.cut(b)
    a.act(intents.MoveOn())
    a.act(intents.SetRules({"variant": "omnibus"}))
    home.run(4)
    home.mend()
    home.run(15)
    assert b.table.id == a.table.id and b.table.rules.variant == "omnibus" and phone.table
    assert not b.table.seats[b.table.you].ready


def test_ready_from_a_phone_whose_page_has_just_closed_raises_nothing():
    home, a = gather("A", auto=False, start=False, matches=None)
    b = home.add("B", matches=None, finish_settled=False)
    b.act(intents.Join(a.table.id))
    home.run(1)
    phone = Phone(b, "P")
    home.run(0.5)
    a.act(intents.Start())
    play_until(home, lambda: state(b).closed)
    phone.open(False)
    phone.act(intents.Ready())


def test_a_result_screen_shows_the_rules_that_its_ready_would_agree_to():
    home, a, b = after_a_match("AB")
    a.act(intents.MoveOn())
    a.act(intents.SetRules({"variant": "omnibus"}))
    home.run(1)
    assert b.table.phase == "over" and b.table.next_match.rules.variant == "omnibus"
