"""What comes between a player and the cards: holds, questions from elsewhere, and leaving."""

import pytest
from msgspec.structs import replace

from lanhearts import coach, settings
from lanhearts.archive import Archive
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.router import RESULT_S
from lanhearts.views import Actions, Hold, Leaving, NextMatch, Notice
from lanhearts.views import intents as ask
from tests.ui.window.driver import Driver, at_table
from tests.ui.window.gallery import (
    APART,
    BUSY,
    ROSE,
    SCREENS,
    finished,
    living_room,
    sample,
    table,
)

STUCK = Hold(kind="stuck", names=("Aram",), drops_deal=True)


def test_going_on_is_offered_only_after_the_wait_and_says_what_it_costs():
    window = table(sample().after(9, hold=replace(STUCK, offline=True, go_on_in_s=24)), Driver)
    assert "offline" in window.text and "In 24 s" in window.text
    assert not (window.controls.find("remedy") or window.controls.find("go on"))
    window.show(sample().after(9, hold=STUCK))
    assert "This deal and its points will not count" in window.text
    assert "will not count" not in window.click("remedy").text and window.sent == []
    assert window.click("remedy", "go on").sent == [ask.ContinueWithBots()]


@pytest.mark.parametrize(
    ("cause", "said"), [("offline", "is offline"), ("cut_off", "cannot reach")]
)
def test_a_laptop_that_lost_the_network_and_waits_does_not_blame_the_others(cause, said):
    window = table(sample().after(9, hold=replace(STUCK, **{cause: True})), Driver).click("remedy")
    assert said in window.text and "Waiting for Aram" not in window.text


@pytest.mark.parametrize(("hold", "key"), [(STUCK, "remedy"), (None, "rejoin:0")])
def test_the_other_table_is_one_press_away_and_says_what_is_lost(hold, key):
    view = sample().after(9, hold=hold, other_table=APART, actions=Actions(rejoin=True))
    window = table(view, Driver)
    assert "the 2 deals that you played apart" in window.text
    assert window.click(key).sent == [ask.Rejoin()]


def test_the_other_table_stays_in_the_menu_after_not_now():
    window = SCREENS["other-table"](Driver).click("rejoin:1")
    assert "played apart" not in window.text
    assert window.click("Menu", "Join the other table").sent == [ask.Rejoin()]


def test_a_screen_without_a_seat_can_end_a_break_if_the_node_allows_it():
    view = sample(you=None).after(9, hold=Hold(kind="break", names=("Aram",)))
    window = table(view, Driver)
    assert not window.controls.find("remedy")
    window.show(replace(view, actions=Actions(end_break=True)))
    assert window.click("remedy").sent == [ask.TeaBreak(on=False)]


@pytest.mark.parametrize(
    ("answer", "sent"),
    [
        ("Stay", []),
        ("Play on without me", [ask.Leave(play_on=True)]),
        ("Stop for tonight", [ask.Leave(stop=True)]),
        ("Give up my seat", [ask.Leave()]),
    ],
)
def test_leaving_asks_what_becomes_of_the_seat(answer, sent):
    assert table(sample().after(3), Driver).click("Menu", "Leave", answer).sent == sent


def test_closing_the_window_says_whom_it_strands_and_closes_only_on_an_answer():
    window = SCREENS["closing"](Driver)
    window.app.quit()  # the system sends two events for one click
    assert "The phones of Նարե and Grandma Rose" in window.draw().text
    assert len(window.click("Stay").app.stack) == 1
    window.app.quit()
    assert window.draw().click("Stop for tonight").app.stack == []
    assert window.sent == [ask.Leave(stop=True)]


def test_playing_on_promises_the_same_cards_only_if_they_are_kept():
    for redeals in (False, True):
        may = Actions(leave=Leaving(resumable=True, play_on=True, redeals=redeals))
        text = table(sample().after(9, actions=may), Driver).click("Menu", "Leave").text
        assert ("dealt again" in text, "on your cards" in text) == (redeals, not redeals)


def test_a_solo_game_shows_no_address_and_closes_without_a_question():
    alone = sample(bots=(1, 2, 3)).after(9, actions=Actions(leave=Leaving(resumable=True)))
    window = table(alone, Driver).click("Menu")
    assert alone.address not in window.text
    window.app.quit()
    assert window.app.stack == []


def test_the_menu_says_who_can_see_which_hand():
    view = sample(bots=(2,)).after(9)
    seats = (*view.seats[:2], replace(view.seats[2], keeper="Aram"), view.seats[3])
    window = table(replace(view, seats=seats), Driver).click("Menu")
    assert "The computer of Aram holds the cards of Bruno Bot." in window.text


def test_the_creator_frees_a_seat_after_a_question():
    window = SCREENS["free-a-seat"](Driver).click("away:2")
    assert window.sent == [] and window.click("Free the seat").sent == [ask.SendAway(2)]


def test_a_move_to_a_new_browser_is_confirmed_on_any_screen():
    window = table(sample().after(9), Driver).click("Menu", "Settings")
    window.show(sample().after(9, browser_moves=(ROSE,))).click("move:g1:1", "back", "move:g1:0")
    assert window.sent == [ask.ConfirmMove("g1", yes=False), ask.ConfirmMove("g1")]


def test_an_invitation_accepted_during_a_match_asks_how_to_leave_it():
    window = table(sample().after(9), Driver, invitations=BUSY.invitations)
    assert window.click("invitation:t1:0").sent == []
    assert window.click("Play on without me").sent == [ask.Leave(play_on=True), ask.Join("t1")]


def test_news_is_told_once_and_machinery_never():
    old, new = Notice("sat-down", "Aram", serial=1), Notice("left-seat", "Նարե", serial=2)
    window = table(sample().after(9, news=(old,)), Driver)
    later = at_table(sample().after(9, news=(old, new)), notices=(Notice("new-host", "Aram"),))
    assert "Նարե got up." in window.show(later).text
    assert "sat down" not in window.text and "hosts" not in window.text
    assert "got up" not in window.wait(30).show(replace(later)).text


@pytest.mark.parametrize("code", ["sat-down", "came-back", "left-seat"])
def test_nobody_is_told_of_their_own_coming_and_going(code):
    now = sample(you=None if code == "left-seat" else 0).after(9)
    news = (Notice(code, "Ani", serial=1), Notice(code, "Aram", serial=2))
    text = table(sample().after(9), Driver).show(replace(now, news=news)).text
    assert [words.news(each) in text for each in news] == [False, True]


def test_a_living_room_that_is_filling_shows_arrivals_in_their_chairs_alone():
    room = sample(you=None).waiting(2)
    news = (Notice("sat-down", "Aram", serial=1), Notice("left-seat", "Նարե", serial=2))
    text = living_room(room, Driver).show(replace(room, news=news)).text
    assert [words.news(each) in text for each in news] == [False, True]


@pytest.mark.parametrize("started", [False, True])
def test_a_living_room_moves_on_from_the_result_by_itself(started):
    after = NextMatch(started=started)
    over = replace(finished(you=None), actions=Actions(move_on=True), next_match=after)
    window = living_room(over, Driver)
    assert window.sent.count(ask.MoveOn()) == started
    assert window.app.frame_due_at <= window.now + RESULT_S or started
    assert window.wait(RESULT_S).wait(1).sent.count(ask.MoveOn()) == 1


def test_the_next_level_is_suggested_and_taken_only_on_a_yes(monkeypatch):
    monkeypatch.setattr(App, "background", lambda _app, work, done: done(work()))
    monkeypatch.setattr(Archive, "against_bots", lambda _: [("casual", 1, 4)] * coach.levels.RUN)
    window = table(replace(finished(bots=(1, 2, 3)), actions=Actions(move_on=True)), Driver)
    assert "Try the level Normal next?" in window.text
    assert window.sent == [] and window.app.settings.bots == "casual"
    window.click("level:0").show(sample().waiting(1, needs_ready=True))
    assert window.sent == [ask.MoveOn(), *(ask.SetBot(seat, "normal") for seat in (1, 2, 3))]
    assert settings.load()[0].bots == "normal"


@pytest.mark.parametrize(("answer", "stays"), [("Close this window", False), ("Stay", True)])
def test_a_game_that_is_opened_twice_asks_whether_that_was_meant(answer, stays):
    window = Driver()
    window.show(replace(window.client.view, notices=(Notice("second-instance", "2", serial=1),)))
    assert "Hearts is already open" in window.text
    assert bool(window.click(answer).app.stack) == stays
