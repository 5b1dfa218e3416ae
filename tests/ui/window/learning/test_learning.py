"""The lessons and practice, worked with the mouse and the keys."""

from functools import partial

import pytest
from msgspec.structs import replace

from lanhearts import coach, i18n, settings
from lanhearts.coach.syllabus import LESSONS
from lanhearts.i18n import _
from lanhearts.rules import Card, Rules, Suit
from lanhearts.ui.window.learning.lessons import LessonsScreen
from lanhearts.ui.window.learning.offer import offer_lessons
from lanhearts.ui.window.learning.practice import PracticeScreen, may_practise
from lanhearts.ui.window.screens.home import HomeScreen
from lanhearts.ui.words.coach import why
from lanhearts.views.advice import Reason
from tests.coach.games import ANI
from tests.coach.test_practice import UNDER_THE_QUEEN
from tests.coach.test_tips import CHECKS as TIP_CHECKS
from tests.ui.window.driver import Driver, at_table
from tests.ui.window.gallery import sample
from tests.ui.window.learning.seated import opened, play, settled


def under_the_queen(**chosen):
    game = coach.Practice(ANI, Rules(), "easy", seed=0, think_s=0.05, start=UNDER_THE_QUEEN)
    return opened(partial(PracticeScreen, game=game), **chosen)


def test_the_lessons_lead_to_a_real_match_and_tell_the_node_nothing_before():
    i18n.set_language("hy")  # the longer words
    window = opened(LessonsScreen)
    for lesson in LESSONS:
        for step in lesson.steps:
            assert window.app.ui.clipped == []
            play(window, step.right)
        assert window.app.ui.clipped == window.sent == []
        if lesson is not LESSONS[-1]:
            settled(window.click(_("Next lesson")))
    window.click(_("Play with bots"))
    assert isinstance(window.app.screen, HomeScreen)
    assert [intent.setup.wait_for for intent in window.sent] == [1]


@pytest.mark.parametrize(
    ("answer", "screen"), [("Teach me", LessonsScreen), ("I know how to play", HomeScreen)]
)
def test_the_offer_of_lessons_is_remembered_whatever_the_answer(answer, screen):
    window = Driver()
    window.app.open(offer_lessons)
    assert isinstance(window.draw().click(answer).app.screen, screen)
    assert settings.load()[0].taught


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_tip_fits_the_bar_of_the_smallest_window(language, monkeypatch):
    i18n.set_language(language)
    window = Driver(at_table(sample().passing()), tips=True, reduced_motion=True)
    for code in TIP_CHECKS:
        tip = Reason(code, (Card.CT,), (Card.DT,), Suit.DIAMONDS, numbers=(3,))
        monkeypatch.setattr(coach, "tip", lambda _view, tip=tip: tip)
        window.app.screen.tips.next_move(window.app.table)
        assert why(tip)[-9:] in window.draw().text
        assert window.app.ui.clipped == []


def test_how_to_play_defines_its_words_and_leads_to_the_lessons():
    window = Driver().click("How to play")
    for said in ("A trick is", "To lead is", "A penalty card adds", "no trumps", "+13"):
        assert said in window.text
    assert isinstance(window.click("Lessons").app.screen, LessonsScreen)


def test_a_lesson_needs_no_mouse():
    window = opened(LessonsScreen)
    settled(window.press("space", "return"))
    settled(window.press("home", "space", "return"))
    assert "4♦ is lower than 10♦" in window.text
    assert "Now take this one" in settled(window.press("return")).text


def test_a_key_pressed_while_the_bots_play_presses_no_button():
    window = opened(LessonsScreen).press("space", "return", "return", "space", "return")
    assert "Now take this one" in settled(window).text


def test_a_lesson_can_be_skipped_and_a_forbidden_card_is_explained():
    window = settled(opened(LessonsScreen).click("Skip this lesson"))
    assert "Lesson 2 of 6" in window.text
    assert "You must follow suit" in window.click_card(Card.SA).text
    assert isinstance(window.click("back").app.screen, HomeScreen)


def test_a_costly_card_is_pointed_out_and_taken_back():
    window = play(under_the_queen(), "AS")
    assert "was better than A♠" in window.text
    window.click("Take it back")
    assert "Still out" in window.text
    game = settled(window.press("h")).app.screen.game
    assert why(game.view.hint_reason) in window.text
    assert "was better" not in play(window, "4S").text
    assert window.sent == []


def test_turning_the_warnings_off_is_remembered():
    window = play(under_the_queen().press("w"), "AS")
    assert "was better" not in window.text
    assert not settings.load()[0].coach_warns


def test_a_practice_deal_ends_in_its_summary_and_the_next_deal():
    window = under_the_queen().press("w")
    game = window.app.screen.game
    while game.view.must_move:
        play(window, game.view.deal.legal[0])
    assert "Same deal again" in window.wait(9).text
    assert window.click("Next deal").app.screen.game.view.deal.number == 2


@pytest.mark.parametrize("alone", [False, True])
def test_there_is_no_practice_while_others_wait_at_the_table(alone):
    view = sample().after(3)
    seats = (view.seats[0], *(replace(seat, person=None) for seat in view.seats[1:]))
    window = Driver(at_table(replace(view, seats=seats) if alone else view))
    assert may_practise(window.app) == alone
