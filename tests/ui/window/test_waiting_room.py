"""Arranging the chairs, and letting phones in."""

import pygame
import pytest
import zxingcpp
from msgspec.structs import replace

from lanhearts.rules import Rules
from lanhearts.views import Nearby
from lanhearts.views import intents as ask
from tests.ui.window.driver import Driver, at_table
from tests.ui.window.gallery import PHONES, SCREENS, next_room, sample, unready, waiting


def test_seats_are_swapped_bots_are_set_and_the_match_is_started():
    window = waiting(Driver).click("swap:1", "swap:3", "right:2", "left:3", "invite:p3", "Start")
    assert window.sent == [
        ask.SwapSeats(1, 3),
        ask.SetBot(2, "expert"),
        ask.SetBot(3, "casual"),
        ask.Invite("p3"),
        ask.Start(),
    ]


def test_sending_away_asks_first_and_follows_the_person_to_their_new_chair():
    window, view = waiting(Driver).click("away:1"), sample().waiting()
    assert window.sent == []
    window.show(sample().waiting(seats=(view.seats[0], None, view.seats[1], None)))
    assert window.click("Send away").sent == [ask.SendAway(2)]


def test_people_at_another_table_of_the_same_name_can_be_invited():
    table = sample().waiting()
    people = tuple(
        Nearby(id=name, name=name, table=table.name, table_id=at)
        for name, at in (("Rose", "another"), ("TV", table.id))
    )
    window = Driver(at_table(table, people=people))
    assert window.controls.find("invite:Rose") and not window.controls.find("invite:TV")


def test_who_has_sat_down_is_named_beside_the_qr_code():
    window = waiting(Driver, phones=PHONES)
    assert "At the table: Ani and Aram" in window.text


def test_a_stray_escape_does_not_leave_the_table():
    window = Driver(at_table(sample(you=1).waiting())).press("escape", "escape")
    assert window.sent == [] and window.click("back").sent == [ask.Leave()]


def test_only_the_creator_is_offered_sending_away():
    assert not Driver(at_table(sample(you=1).waiting())).controls.find("away:0")


def test_a_spectator_can_take_an_empty_chair():
    assert Driver(at_table(sample(you=None).waiting())).click("sit:3").sent == [ask.Sit(3)]


def test_the_firewall_is_explained_before_phones_are_served():
    window = waiting(Driver).click("Phones and friends")
    assert "use the network" in window.text and "trusts this computer" in window.text
    assert window.sent == []
    assert window.click("Show the QR code").sent == [ask.ServePhones()]


def test_play_with_phones_opens_a_table_and_goes_on_to_the_firewall_note():
    window = Driver().click("Play with phones").show(sample().waiting(1))
    assert window.sent == [ask.OpenTable()] and "use the network" in window.text


def test_both_qr_codes_can_be_read_in_the_smallest_window():
    window = waiting(Driver, phones=PHONES)
    for _screen in ("phones", "waiting room"):
        pixels = pygame.surfarray.array3d(window.surface).swapaxes(0, 1).copy()
        assert [code.text for code in zxingcpp.read_barcodes(pixels)] == [PHONES.url]
        assert PHONES.code in window.text
        window.press("escape")


def test_when_no_phone_comes_the_fixes_appear_with_a_choice_of_addresses():
    window = waiting(Driver, phones=PHONES).click("Done")
    window.show(replace(window.client.view, phones=replace(PHONES, nobody_came=True)))
    assert "hotspot" in window.text
    assert window.click("10.8.0.2").sent == [ask.ServePhones(address="10.8.0.2")]


def test_the_table_appears_when_the_match_starts_whatever_dialog_was_open():
    window = waiting(Driver).click("away:1").show(sample().passing())
    assert "Pass 3 cards to" in window.text and "Send away" not in window.text


def test_each_house_rule_has_its_line_and_the_rules_can_be_changed():
    window = Driver(at_table(next_room()), size=(1280, 720))
    assert "Q♠ breaks hearts Hearts may be led once" in window.text
    assert "Matches won tonight 1 of 2 Ani" in window.text
    window.click("Change the rules", "bots:easy", "variant:spot", "Use these rules")
    rules = {"variant": "spot", "queen_breaks_hearts": True, "moon": "safe"}
    assert window.sent == [ask.SetBot(3, "easy"), ask.SetRules(rules)]


def test_rules_with_too_few_chairs_cannot_be_used():
    window = waiting(Driver, people=4).click("Change the rules", "players:3", "Use these rules")
    assert window.sent == [] and "too few chairs" in window.text


def test_starting_without_someone_asks_and_the_question_goes_when_they_are_ready():
    window = unready(Driver).click("Start anyway")
    assert window.sent == [] and "Start without Aram?" in window.text
    assert window.click("Start").sent == [ask.Start()]
    assert "Start without" not in window.click("Start anyway").show(next_room()).text


def test_a_name_and_a_portrait_are_changed_while_seated():
    window = waiting(Driver).click("profile").type("ta").click("portrait:bob", "Done")
    assert window.sent == [ask.Rename("Anita", "bob")]


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_a_second_press_does_not_fall_on_the_button_that_the_first_brought_up(device):
    window = Driver(at_table(next_room())).click("I’m ready")
    spot = window.controls.find("I’m ready").rect.center
    window.show(unready(Driver).client.view).controls.focus_on("Not ready")
    assert window.controls.at(spot).key == "Not ready"
    for wait_s, sent in ((0.2, [ask.Ready()]), (0.2, [ask.Ready(), ask.Ready(on=False)])):
        window.wait(wait_s)
        if device == "mouse":
            window.event(pygame.MOUSEBUTTONDOWN, pos=spot, button=1)
            window.event(pygame.MOUSEBUTTONUP, pos=spot, button=1)
        else:
            window.event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        assert window.sent == sent


def test_a_half_typed_message_outlasts_the_start_of_the_match():
    window = waiting(Driver).click("Chat").type("Good lu").show(sample().passing()).type("ck")
    assert window.press("return").sent == [ask.Say("Good luck")]


@pytest.mark.parametrize("name", ["tv-gathering", "tv-free-seat", "tv-tally"])
@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
def test_a_living_room_shows_a_code_that_can_be_read(name, size):
    window = SCREENS[name](lambda: Driver(size=size))
    assert window.sent == [ask.OpenTable(seated=False), ask.ServePhones()]
    for number in range(3):
        window.app.toast(f"Message {number} must not cover the code. " * 2)
    window.draw()
    pixels = pygame.surfarray.array3d(window.surface).swapaxes(0, 1).copy()
    assert [code.text for code in zxingcpp.read_barcodes(pixels)] == [PHONES.url]


def test_an_open_form_takes_up_the_rules_that_someone_else_changes():
    window = Driver(at_table(sample().waiting(rules=Rules(sun=True)))).click("Change the rules")
    window.click("players:5").show(sample().waiting(rules=Rules("omnibus")))
    assert window.click("Use these rules").sent == [
        ask.SetRules({"variant": "omnibus", "players": 5})
    ]


@pytest.mark.parametrize(
    ("way_in", "remembered"), [(ask.OpenTable(), {"variant": "spot"}), (ask.Join("Attic"), {})]
)
def test_rules_that_a_guest_sets_at_our_own_table_are_the_next_tables_too(way_in, remembered):
    window = Driver()
    window.app.send(way_in)
    window.show(sample().waiting()).show(sample().waiting(rules=Rules("spot")))
    assert window.app.settings.family_rules == remembered
