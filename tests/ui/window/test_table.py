"""Playing, and everything around the 3D table."""

from functools import partial
from unittest import mock

import pygame
import pytest
from msgspec.structs import replace

from lanhearts import i18n, settings
from lanhearts.ui import words
from lanhearts.ui.window.scene import backdrop
from lanhearts.ui.words.coach import why
from lanhearts.views import Actions, ChatLine, Hold, NextMatch
from lanhearts.views import intents as ask
from tests.ui.window.driver import Driver, at_table
from tests.ui.window.gallery import (
    LOBBY,
    between,
    claiming,
    finished,
    hinted,
    refused,
    sample,
    second_match_over,
    table,
    void_deal,
)


def seated(view, **chosen):
    return table(view, partial(Driver, **chosen))


def test_cards_are_passed_only_once_enough_are_chosen_and_confirmed():
    view = sample().passing(turn_id="t1")
    window, cards = seated(view), view.deal.legal[:3]
    window.click_card(cards[0]).click_card(cards[1]).click("prompt")
    assert "2/3" in window.text and window.sent == []
    assert window.click_card(cards[2]).click("prompt").sent == [ask.PassCards(cards, "t1")]


def test_an_illegal_card_says_why_for_a_while():
    window = refused(Driver)
    assert "You must follow suit" in window.text and window.sent == []
    assert "Your turn" in window.wait(5).text


def test_after_a_click_on_hint_the_keys_still_play_the_hand():
    view = sample().my_turn(3, actions=Actions(hint=True))
    window = seated(view).click("hint").show(replace(view, hint=view.deal.legal[-1:]))
    assert f"would play {view.deal.legal[-1].label}" in window.text
    [hint, play] = window.press("return", "return").sent
    assert hint == ask.AskHint() and play.card in view.deal.legal


def test_a_forced_card_is_played_once_and_only_if_the_player_wants_that():
    view = sample().my_turn(12, turn_id="t1")
    assert seated(view).wait(5).sent == []
    assert seated(view, play_forced=True).wait(5).sent == [ask.PlayCard(view.deal.legal[0], "t1")]
    paused = replace(view, hold=Hold(kind="break", names=("Aram",)))
    assert seated(paused, play_forced=True).sent == []


def test_a_forced_card_takes_as_long_as_a_person_might():
    window, waits = seated(sample().dealing(), play_forced=True, reduced_motion=True), set()
    for turn in range(8):
        window.show(sample().after(3)).show(sample().my_turn(12))
        began = window.now
        while len(window.sent) == turn:
            window.wait(max(0, window.app.frame_due_at - window.now) + 0.001)
        waits.add(window.now - began)
    assert len(waits) == 8 and min(waits) >= 0.9 and max(waits) < 4.1


def test_a_turn_flashes_and_chimes_only_for_a_player_who_is_elsewhere():
    window = seated(sample().dealing())
    window.app.sounds = sounds = mock.Mock()
    window.show(sample().my_turn(1, turn_id="t1"))
    assert not window.app.wants_attention and not sounds.play.called
    window.app.has_focus = False
    window.show(sample().my_turn(2, turn_id="t2")).draw()
    assert window.app.wants_attention and sounds.play.call_args_list == [mock.call("turn")]


def test_a_player_in_the_settings_is_told_of_their_turn():
    window = seated(sample().dealing()).press("escape").click("Settings")
    assert "It is your turn." in window.show(sample().passing()).text


@pytest.mark.parametrize(
    ("hold", "intent"),
    [
        (Hold(kind="break", names=("Aram",)), ask.TeaBreak(False)),
        (Hold(kind="absent", names=("Aram",), seconds_left=9), ask.KeepWaiting(True)),
        (Hold(kind="absent", names=("Aram",)), ask.KeepWaiting(False)),
    ],
)
def test_a_hold_names_who_is_awaited_and_offers_the_way_on(hold, intent):
    window = seated(sample().after(3, hold=hold))
    assert words.hold(window.app.table) in window.text
    assert window.click("remedy").tab_to("remedy").press("return").sent == [intent, intent]


def test_a_slow_player_can_be_nudged_after_a_while():
    window = seated(sample().passing(passed=(0, 1, 3), actions=Actions(nudge=(2,))))
    assert not window.controls.find("nudge")
    assert window.wait(10).click("nudge").sent == [ask.Nudge(2)]


def test_a_hint_comes_with_its_reason():
    window = hinted(Driver)
    assert " ".join(why(window.app.table.hint_reason).split()[-3:]) in window.text


def test_a_table_without_hints_shows_neither_their_button_nor_tips():
    window = seated(sample().passing(hints=False, actions=Actions()), tips=True).press("h")
    assert not window.controls.find("hint") and not window.controls.find("No more tips")
    assert window.sent == []


def test_the_rest_can_be_claimed_only_when_that_is_offered_and_the_table_is_told():
    window = claiming(Driver).click("claim")
    view = window.app.table
    assert window.sent == [ask.Claim()]
    assert not window.show(replace(view, actions=Actions())).controls.find("claim")
    window.show(replace(view, actions=Actions(), must_move=False, claimed=2))
    assert "Նարե takes the rest." in window.text and 2 in window.app.screen.scene._bubbles


def test_continue_is_pressed_by_mouse_or_by_enter_and_then_the_others_are_awaited():
    window = between(Driver).click("continue").press("return")
    assert window.sent == [ask.Proceed()] * 2
    window.show(replace(window.app.table, actions=Actions(), reading=(3,)))
    assert "Waiting for Grandma Rose" in window.text and not window.controls.find("continue")


def test_an_enter_meant_for_the_last_card_does_not_skip_the_summary():
    window = seated(sample().after(51)).show(sample().after(52))
    window.show(sample().scored(actions=Actions(proceed=True))).wait(0.5).press("return")
    assert window.sent == []


def test_the_score_sheet_lists_a_void_deal_and_tells_what_was_checked():
    window = void_deal(Driver)
    assert "Not counted" in window.text and "shuffled together" in window.text
    assert "shuffled alone" in window.click("deal:0").text


def test_the_menu_calls_a_break_and_hands_the_seat_to_a_bot_until_it_is_taken_back():
    view = sample().after(3, must_move=False)
    window = seated(view).click("Menu", "Tea break", "Menu", "Let a bot play for me")
    window.show(replace(view, actions=Actions(take_over=True)))
    assert window.click("take over").sent == [ask.TeaBreak(), ask.Autopilot(), ask.Autopilot(False)]


def test_letters_typed_in_the_chat_are_not_shortcuts():
    window = seated(sample().my_turn(1)).press("c", "t", "h", "space").type("th ere")
    window.press("return").click("emote:moon")
    assert window.sent == [ask.Say("th ere"), ask.Say(emote="moon")]


def test_chat_is_counted_until_it_is_read_and_stays_text():
    line = ChatLine(serial=1, name="{name}", seat=1, text="<b>{0}</b> %s")
    window = seated(sample().after(3)).show(sample().after(3, chat=(line,)))
    assert "Chat (1)" in window.text
    assert "{name} <b>{0}</b> %s" in window.click("chat").text
    assert "Chat (1)" not in window.press("escape").text


def test_each_mark_on_the_score_sheet_explains_itself():
    view = sample(number=3).scored()
    unverified = replace(view.results[0], verified=False, named=("Aram",))
    window = seated(replace(view, results=(unverified, *view.results[1:]))).press("s")
    assert "kept to the rules" in window.text
    assert "could not be checked" in window.click("deal:0").text
    assert window.click("Replay the deal").app.screen.__class__.__name__ == "ReplayScreen"


def test_a_spectator_turns_the_table_and_takes_a_bots_seat():
    window = seated(sample(you=None, bots=(2,)).after(5, actions=Actions(sit=(2,))))
    scene = window.app.screen.scene
    assert window.press("v").click("eye").press("right") and scene.angle == 1
    window.click_at(scene.layout.places[2].plate.center)
    assert scene.angle == 3
    assert window.click("sit", "sit:2").sent == [ask.Sit(2)]


def test_the_end_of_a_first_match_shows_the_winner_ends_the_tips_and_offers_another():
    window = seated(replace(finished(), actions=Actions(ready=True)), tips=True)
    assert "You win!" in window.text and not settings.load()[0].tips
    assert window.press("escape").click("results", "Play again").sent == [ask.Ready()]


def test_after_a_later_match_there_are_tonights_wins_and_just_the_ways_on_that_are_offered():
    window = second_match_over(Driver).click("Sit out", "Waiting room")
    assert "Ani: 2 · Aram: 1" in window.text and window.app.ui.written.count("Ready") == 2
    assert window.sent == [ask.SitOut(), ask.MoveOn()]
    window = second_match_over(
        Driver, actions=Actions(move_on=True), next_match=NextMatch(started=True)
    )
    assert not window.controls.find("Play again") and window.click("Watch").sent == [ask.MoveOn()]


def test_a_tip_can_be_turned_off_for_good():
    window = seated(sample().passing(), tips=True)
    assert "give away" in window.text
    assert "give away" not in window.click("No more tips").text and not settings.load()[0].tips


@pytest.mark.parametrize("key", ["s", "c", "escape"])
def test_being_put_out_of_a_table_closes_its_dialogs(key):
    window = seated(sample().after(3)).press(key).show(LOBBY)
    assert [type(screen).__name__ for screen in window.app.stack] == ["HomeScreen"]


def test_a_still_table_asks_for_no_frames_even_after_a_resize():
    window = seated(sample().my_turn(2))
    window.surface = pygame.Surface((1000, 700))
    for _frame in range(30):
        window.wait(1)
    assert window.app.screen.scene.layout.size == (1000, 700)
    assert window.app.frame_due_at == float("inf")


@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_tip_or_an_absence_is_told_in_full_and_covers_no_part_of_the_table(size, language):
    i18n.set_language(language)
    backdrop(size, settings.Settings(), wait=True)
    view = sample().passing()
    absent = Hold(kind="absent", names=("Aram", "Grandma Rose"), seconds_left=21)
    pictures, texts = set(), set()
    for shown, tips in (view, False), (view, True), (replace(view, hold=absent), False):
        window = Driver(at_table(shown), size=size, tips=tips, reduced_motion=True).wait(9)
        while window.app.screen.scene.needs_frame(window.now):
            window.draw()
        top = window.app.screen.scene.layout.top_bar.bottom
        table = window.surface.subsurface(0, top, size[0], size[1] - top)
        pictures.add(pygame.image.tobytes(table, "RGB"))
        texts.add(window.text)
        assert window.app.ui.clipped == []
    assert (len(pictures), len(texts)) == (1, 3)
