"""Stories told on the real screens, with real nodes in a simulated home."""

from collections import Counter

import pytest

from lanhearts.views import intents as ask
from tests.sim.home import Home
from tests.sim.tables import Phone, in_phase, play_until
from tests.ui.window.driver import Driver
from tests.ui.window.monkey import Client, quickly, screen_name


@pytest.fixture
def house():
    with quickly():
        yield Home(seed=1)


def window_of(house, name, deals=1):
    client = Client(house.add(name, matches=None), Counter())
    window = Driver(client=client, reduced_motion=True)
    window.app.setup = ask.Setup(rules={"deals": deals}, pace=0, grace_s=5)
    return window, client.laptop


def press(house, window, *keys):
    for key in keys:
        window.draw().click(key)
        house.run(2)
    return window.draw()


def living_room(house, *guests):
    tv, laptop = window_of(house, "TV")
    press(house, tv, "Living room")
    phones = [Phone(laptop, name) for name in guests]
    house.run(1)
    phones[0].act(ask.Start())
    house.run_until(in_phase("pass", laptop))
    return tv, laptop, phones


def after_a_match(house):
    (ani, first), (aram, second) = window_of(house, "Ani"), window_of(house, "Aram")
    press(house, ani, "New table", "Open the table")
    press(house, aram, f"join:{first.table.id}", "Start")
    play_until(house, in_phase("over", first, second))
    house.run(2)
    return (ani, first), (aram, second)


def test_an_invitation_after_a_game_against_bots_opens_a_waiting_room(house):
    (ani, _), (aram, other) = window_of(house, "Ani"), window_of(house, "Aram")
    press(house, ani, "Play with bots", "Menu", "Leave", "Give up the match")
    press(house, ani, f"invite:{other.view.person}", "Invite Aram")
    assert screen_name(ani) == "Waiting"
    press(house, aram, f"accept:{ani.app.table.id}")
    assert "Aram sat down." in ani.draw().text


def test_a_result_shows_the_rules_that_play_again_agrees_to(house):
    (ani, _), (aram, _) = after_a_match(house)
    assert "Next match" not in ani.draw().wait(9).text
    press(house, aram.draw().wait(9), "Waiting room", "Change the rules", "variant:spot")
    press(house, aram, "Use these rules")
    assert "Next match: Spot" in ani.draw().text
    assert ani.app.settings.family_rules["variant"] == "spot"


def test_a_long_blip_between_matches_starts_no_match_and_the_room_is_one_again(house):
    (ani, first), (aram, second) = after_a_match(house)
    press(house, ani.draw().wait(9), "Play again")
    house.cut(second)
    press(house, aram.draw().wait(9), "Play again")
    house.run(40)
    assert first.table.phase == second.table.phase == "waiting"
    house.mend()
    house.run(10)
    for window in (ani, aram):
        press(house, window, "I’m ready")
    assert first.table.id == second.table.id and first.table.phase == "pass"


def test_whoever_gives_up_a_match_is_not_told_that_they_are_watching(house):
    ani, laptop = window_of(house, "Ani")
    press(house, ani, "Play with bots", "Menu", "Leave").click("Give up the match")
    while laptop.table:
        assert not laptop.table.unseated
        house.run(0.001)


def test_a_living_room_that_leaves_names_whom_it_strands_and_can_resume(house):
    tv, _, phones = living_room(house, "Ani", "Aram", "Nare")
    hands = [phone.table.deal.hands for phone in phones]
    assert "The phones of Ani, Aram and Nare" in press(house, tv, "Menu", "Leave").text
    press(house, tv, "Save and leave", "Resume")
    assert [phone.table.deal.hands for phone in phones] == hands and tv.app.living_room


def test_a_living_room_can_end_the_break_of_a_phone_that_has_gone(house):
    tv, laptop, [phone] = living_room(house, "Ani")
    phone.act(ask.TeaBreak())
    house.run(1)
    phone.open(False)
    house.run(30)
    assert "End the break" in tv.draw().text
    press(house, tv, "remedy")
    assert laptop.table.hold.kind != "break"


def test_two_laptops_that_played_apart_become_one_table_at_one_press(house):
    (ani, first), (aram, second) = window_of(house, "Ani", deals=4), window_of(house, "Aram")
    press(house, ani, "New table", "Open the table")
    press(house, aram, f"join:{first.table.id}", "Start")
    house.cut(first)
    house.run(20)
    for window in (ani, aram):
        assert "will not count" in window.draw().text
        press(house, window, "go on")
    play_until(house, lambda: first.table.results and second.table.results)
    house.mend()
    house.run(5)
    [behind] = [each for each in (ani, aram) if each.draw().controls.find("rejoin:0")]
    assert "that you played apart will not count" in behind.text
    press(house, behind, "rejoin:0")
    assert first.table.id == second.table.id and {first.table.you, second.table.you} == {0, 1}


def test_a_new_table_takes_up_tonights_tally_and_a_game_against_bots_does_not(house):
    (ani, first), (aram, second) = window_of(house, "Ani"), window_of(house, "Aram")
    for played in (1, 2):
        press(house, ani, "New table", "Open the table")
        press(house, aram, f"join:{first.table.id}", "Start")
        play_until(house, in_phase("over", first, second))
        assert [row.matches for row in second.table.tally] == [played, played]
        assert ("Wins tonight" in ani.draw().wait(9).text) == (played == 2)
        for window in (ani, aram):
            window.app.send(ask.Leave())
        house.run(10)
    press(house, ani, "Play with bots")
    assert first.table.tally == ()


def test_chat_reaches_someone_who_is_looking_at_the_result(house):
    (ani, _), (aram, _) = after_a_match(house)
    ani.draw().wait(9)
    aram.app.send(ask.Say("One more?"))
    house.run(1)
    assert "Aram: One more?" in ani.draw().text
