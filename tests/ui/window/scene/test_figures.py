"""The faces at the table."""

import pygame
import pytest
from msgspec.structs import replace

from lanhearts.rules import Card
from lanhearts.ui import cast
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene.arrangement import Moment
from lanhearts.ui.window.scene.busts import Bust
from lanhearts.ui.window.scene.camera import point_on
from lanhearts.ui.window.scene.moods import mood_of, watched
from tests.ui.sample_views import SampleDeal, finished_match
from tests.ui.window.scene.stage import Stage

SAMPLE = SampleDeal(seed=2)


def moods(view, **moment):
    return [mood_of(Moment(view, 0, **moment), seat) for seat in range(len(view.seats))]


def face(stage, place):
    stage.settled()
    head = stage.scene.layout.places[place].head.inflate(-30, 0)  # clear of a bubble's shadow
    return pygame.image.tobytes(stage.surface.subsurface(head), "RGB")


def test_no_face_depends_on_a_hidden_card():
    """Those who see every hand see the same faces as those who see none."""
    seeing, blind = (SampleDeal(seed=2, you=None, all_open=known) for known in (True, False))
    for plays in range(1, 53):
        holding = plays % 4 == 0
        views = seeing.after(plays), blind.after(plays)
        assert moods(views[0], holding=holding) == moods(views[1], holding=holding)
        assert watched(Moment(views[0], 0, holding)) == watched(Moment(views[1], 0, holding))


def test_the_player_on_turn_thinks_and_whoever_gets_the_queen_is_shocked():
    view = SAMPLE.after(1)
    assert moods(view) == ["thinking" if seat == view.deal.turn else "calm" for seat in range(4)]
    tricks = SAMPLE.after(52).deal.tricks
    at = next(n for n, trick in enumerate(tricks) if Card.SQ in dict(trick.plays).values())
    assert moods(SAMPLE.after(4 * at + 4), holding=True)[tricks[at].winner] == "shocked"


def test_no_bot_seems_to_hold_up_a_pass_that_waits_for_a_person():
    sample = SampleDeal(seed=2, bots=(1, 3))
    assert moods(sample.passing()) == ["thinking", "calm", "thinking", "calm"]
    assert moods(sample.passing((0, 2))) == ["calm", "thinking", "calm", "thinking"]


def test_a_moon_a_win_and_an_absence_show():
    moon, over = SampleDeal(seed=2, moon=True).scored(), finished_match()
    assert sorted(moods(moon)) == ["glad", "shocked", "shocked", "shocked"]
    assert [seat for seat, mood in enumerate(moods(over)) if mood == "glad"] == list(over.winners)
    away = tuple(replace(seat, away=True) for seat in over.seats)
    assert moods(replace(over, seats=away)) == ["asleep"] * 4


@pytest.mark.parametrize(
    ("settings", "changes", "moves"),
    [
        ({}, True, True),
        ({"reduced_motion": True}, True, False),
        ({"flat_view": True}, False, False),
    ],
)
def test_an_emote_shows_on_the_figure_as_calmly_as_the_settings_ask(settings, changes, moves):
    stage = Stage(SAMPLE.my_turn(1), **settings)
    before = face(stage, 2)
    stage.scene.emote(2, "laugh", stage.now)
    stage.draw()
    assert stage.scene.needs_frame(stage.now) == moves
    assert (face(stage, 2) != before) == changes


@pytest.mark.parametrize("picture", [*cast.PORTRAITS, *cast.CHARACTERS])
def test_a_figure_is_as_it_was_after_a_mood_has_passed(picture):
    bust = Bust(picture, 0.5, turn=1)
    before = pygame.surfarray.array3d(bust.surface).astype(int)
    bust.look("shocked", 1)
    shocked = pygame.surfarray.array3d(bust.surface)
    bust.look("calm")
    solid = pygame.surfarray.array_alpha(bust.surface) > 250
    assert abs(before - shocked)[solid].max() > 100
    assert abs(before - pygame.surfarray.array3d(bust.surface))[solid].max() < 30


def test_faces_keep_up_when_every_frame_brings_a_new_view():
    stage = Stage(SAMPLE.my_turn(1), reduced_motion=True)
    before = face(stage, 2)
    stage.scene.emote(2, "laugh", stage.now)
    for _frame in range(2):
        stage.show(SAMPLE.my_turn(1))
        stage.draw()
    head = stage.scene.layout.places[2].head.inflate(-30, 0)
    assert pygame.image.tobytes(stage.surface.subsurface(head), "RGB") != before


def test_the_card_that_is_winning_is_the_highest_of_the_suit_led():
    for trick, ended in zip(SAMPLE.after(52).deal.tricks, range(4, 53, 4), strict=True):
        assert Moment(SAMPLE.after(ended - 3), 0).winning == trick.plays[0]
        assert Moment(SAMPLE.after(ended), 0, holding=True).winning.seat == trick.winner


def test_nobody_reacts_to_a_trick_before_its_last_card_has_landed():
    stage = Stage(SAMPLE.after(3))
    stage.settled()
    stage.show(SAMPLE.after(4))
    knows = []
    for seconds in 0, 0.1, 0.4:
        stage.now += seconds
        stage.draw()
        knows.append(stage.scene._picture._known.holding)
    assert knows == [False, False, True]


def test_no_mark_lies_on_the_felt_before_its_card():
    stage = Stage(SAMPLE.after(4))
    stage.settled()
    stage.show(SAMPLE.after(5))
    layout, leader = stage.scene.layout, SAMPLE.plays[4].seat
    x, y = point_on(layout.camera.quad(layout.trick_pose(leader)), 0.92, 0.07)
    crowned = []
    for seconds in 0, 0.1, 0.4:
        stage.now += seconds
        stage.draw()
        corner = pygame.surfarray.array3d(stage.surface.subsurface(x - 8, y - 8, 16, 16))
        crowned.append(bool((corner == theme.GOLD).all(axis=2).any()))
    assert crowned == [False, False, True]
