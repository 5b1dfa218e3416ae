"""Choosing cards by mouse and by keyboard."""

import pygame
import pytest
from pygame import K_DOWN, K_END, K_HOME, K_LEFT, K_RETURN, K_RIGHT, K_SPACE

from lanhearts.rules import Rules, cards
from lanhearts.ui.window.scene import CardRefused
from lanhearts.ui.window.scene.arrangement import in_hand_order
from lanhearts.views.intents import PassCards, PlayCard
from tests.ui.sample_views import SampleDeal
from tests.ui.window.scene.stage import Stage

SAMPLE = SampleDeal(seed=2)
TURN = SAMPLE.my_turn(0)
LEGAL, OTHER = TURN.deal.legal[:2]
ILLEGAL = next(iter(TURN.deal.refusals))
PASS = SAMPLE.passing()
DEALT = in_hand_order(PASS.deal.legal)


def test_a_click_selects_and_a_second_click_plays():
    stage = Stage(TURN)
    assert stage.click(LEGAL) == []
    assert (stage.scene.selected, stage.scene.can_confirm) == ((LEGAL,), True)
    assert stage.click(LEGAL) == [PlayCard(LEGAL)]


def test_a_double_click_only_selects():
    stage = Stage(TURN)
    assert stage.click(LEGAL) + stage.click(LEGAL, after=0.2) == []
    assert stage.scene.selected == (LEGAL,)


def test_a_quick_click_on_another_card_moves_the_selection():
    stage = Stage(TURN)
    assert stage.click(LEGAL) + stage.click(OTHER, after=0.1) == []
    assert stage.scene.selected == (OTHER,)


def test_with_one_click_a_double_click_does_not_also_lead_to_the_next_trick():
    stage = Stage(TURN, one_click=True)
    spot = stage.scene.card_rect(LEGAL).center
    assert stage.drag(spot, spot) == [PlayCard(LEGAL)]
    stage.show(SAMPLE.my_turn(1))
    stage.now += 0.2
    assert stage.drag(spot, spot) == []


def test_one_click_never_sends_a_pass():
    stage = Stage(PASS, one_click=True)
    assert [action for card in DEALT[:3] for action in stage.click(card)] == []


def test_dragging_a_card_to_the_table_plays_it_and_dragging_it_back_does_not():
    stage = Stage(TURN)
    start = stage.scene.card_rect(LEGAL).center
    assert stage.drag(start, stage.scene.card_rect(ILLEGAL).move(200, 0).center) == []
    assert stage.scene.selected == ()
    assert stage.drag(start, stage.scene.layout.middle) == [PlayCard(LEGAL)]


def test_a_hand_that_slips_while_clicking_still_selects():
    stage = Stage(TURN)
    x, y = stage.scene.card_rect(LEGAL).center
    assert stage.drag((x, y), (x, y - 30)) == []
    assert stage.scene.selected == (LEGAL,)


def test_an_illegal_card_is_refused_with_its_reason_however_it_is_reached():
    stage, refused = Stage(TURN), [CardRefused(ILLEGAL, "must-follow-suit")]
    assert stage.click(ILLEGAL) == refused
    assert stage.drag(stage.scene.card_rect(ILLEGAL).center, stage.scene.layout.middle) == refused
    stage.scene.focused = True
    assert stage.press(K_RETURN) == refused


def test_a_card_is_refused_out_of_turn():
    assert Stage(SAMPLE.after(0)).click(LEGAL) == [CardRefused(LEGAL, "not-your-turn")]


def test_a_pass_needs_exactly_its_number_of_cards():
    stage = Stage(PASS)
    for card in DEALT[:3]:
        assert stage.scene.confirm(stage.now) == []
        stage.click(card)
    assert stage.click(DEALT[3]) == [CardRefused(DEALT[3], "bad-pass")]
    assert stage.click(DEALT[0]) + stage.click(DEALT[3]) == []
    assert stage.scene.confirm(stage.now) == [PassCards(cards(DEALT[1:4]))]


def test_a_half_chosen_pass_outlasts_the_passes_of_others_and_a_break():
    stage = Stage(PASS)
    stage.click(DEALT[5])
    for view in SAMPLE.passing([2]), SAMPLE.passing([2], must_move=False), SAMPLE.passing([1, 2]):
        stage.show(view)
    assert stage.scene.selected == (DEALT[5],)


def test_a_move_leaves_the_hand_at_once_and_is_sent_only_once():
    stage = Stage(TURN, one_click=True)
    stage.click(LEGAL)
    assert LEGAL in stage.lying("trick")
    stage.show(TURN)
    assert stage.click(OTHER) == [CardRefused(OTHER, "not-your-turn")]


def test_a_move_that_the_table_never_takes_comes_back_and_can_be_made_again():
    stage = Stage(TURN, one_click=True)
    stage.click(LEGAL)
    stage.wait(5)
    assert LEGAL in stage.lying("hand")
    assert stage.click(LEGAL) == [PlayCard(LEGAL)]


def test_cards_can_be_chosen_while_they_are_still_being_dealt():
    stage = Stage(SAMPLE.dealing())
    stage.show(PASS)
    stage.click(DEALT[-1], after=0.01)
    assert stage.scene.busy_until(stage.now) > stage.now
    assert stage.scene.selected == (DEALT[-1],)


def test_keys_do_nothing_without_the_focus():
    stage = Stage(TURN)
    assert stage.press(K_RETURN, K_RETURN) == []
    assert stage.scene.selected == ()


def test_the_keyboard_starts_on_a_legal_card_and_enter_selects_before_it_plays():
    stage = Stage(TURN)
    stage.scene.focused = True
    assert stage.press(K_RETURN) == []
    assert stage.press(K_RETURN) == [PlayCard(LEGAL)]


def test_enter_on_another_card_does_not_play_the_one_selected_before():
    stage = Stage(TURN)
    stage.scene.focused = True
    assert stage.press(K_SPACE, K_RIGHT, K_RETURN) == []
    assert stage.scene.selected == (OTHER,)


def test_a_pass_is_chosen_by_keyboard():
    stage = Stage(PASS)
    stage.scene.focused = True
    stage.press(K_END, K_RIGHT, K_SPACE, K_LEFT, K_SPACE, K_DOWN, K_HOME, K_SPACE, K_RIGHT, K_SPACE)
    assert stage.press(K_RETURN) == [PassCards(cards([DEALT[-1], *DEALT[:2]]))]


def test_a_drag_ends_when_the_window_loses_the_focus():
    stage = Stage(TURN)
    stage.send(pygame.MOUSEBUTTONDOWN, pos=stage.scene.card_rect(LEGAL).center, button=1)
    stage.send(pygame.WINDOWFOCUSLOST)
    assert stage.send(pygame.MOUSEBUTTONUP, pos=stage.scene.layout.middle, button=1) == []


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("size", [(800, 600), (3840, 2160), (900, 1600)])
def test_every_corner_of_a_cards_rect_hits_that_card(players, size):
    view = SampleDeal(Rules(players=players), you=1).passing()
    stage = Stage(view, size=size)
    stage.click(view.deal.legal[4])
    for card in view.deal.legal:
        rect = stage.scene.card_rect(card)
        assert stage.surface.get_rect().contains(rect)
        corners = (rect.topleft, rect.topright, rect.bottomleft, rect.bottomright)
        assert {stage.animator.picker.card_at(corner) for corner in corners} == {card}


def test_a_spectator_cannot_pick_from_an_open_hand():
    stage = Stage(SampleDeal(you=None, all_open=True).after(0))
    stage.scene.focused = True
    assert stage.press(K_RETURN, K_RETURN) + stage.drag((400, 560), (400, 300)) == []


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_refused_card_shakes_unless_motion_is_reduced(reduced_motion):
    stage = Stage(TURN, reduced_motion=reduced_motion)
    piece = stage.animator.cards.find(ILLEGAL)
    rest = piece.spot.pose
    stage.click(ILLEGAL)
    assert (piece.sight(stage.now + 0.07).pose == rest) == reduced_motion
    assert piece.sight(stage.now + 1).pose == rest
