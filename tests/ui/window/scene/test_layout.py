"""Where things lie, at every size and for every number of seats."""

import random
from itertools import combinations, groupby, pairwise

import pygame
import pytest

from lanhearts.rules import Card, Rules, cards
from lanhearts.settings import Settings
from lanhearts.ui.window.scene.arrangement import held, in_hand_order
from lanhearts.ui.window.scene.camera import Camera, point_on
from lanhearts.ui.window.scene.layout import RAISE, Layout
from tests.ui.sample_views import SampleDeal

SIZES = [
    *((800, 600), (1024, 600), (1024, 768), (1280, 720), (1280, 1024), (1366, 768), (1920, 1080)),
    *((3840, 2160), (3440, 1440), (3000, 600), (800, 1280), (1080, 1920)),
]


def bounds(layout, pose):
    xs, ys = zip(*layout.camera.quad(pose), strict=True)
    return pygame.FRect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def layouts(size):
    for seats in range(3, 7):
        for tv, open_hands in (False, False), (True, False), (True, True):
            for flat in False, True:
                yield Layout(size, seats, tv, Settings(flat_view=flat), open_hands)


def furniture(layout):
    """Named rectangles, none of which may cover another."""
    yield "marker", layout.marker
    for place, spot in enumerate(layout.places):
        if place or layout.tv:
            yield f"plate {place}", spot.plate
            yield f"tags {place}", spot.tags.inflate(-0.3 * spot.tags.width, -2)
        if place:
            yield f"face {place}", spot.head.scale_by(0.6, 0.3)
        yield f"pile {place}", bounds(layout, layout.pile_pose(place, 0, 0.2)).scale_by(0.7)
        yield f"trick {place}", bounds(layout, layout.trick_pose(place)).scale_by(0.62)


def hands(layout):
    count = Rules(players=len(layout.places)).hand_size
    pose = layout.open_pose if layout.open_hands else layout.fan_pose
    for index in range(count):
        for place in range(0 if layout.tv else 1, len(layout.places)):
            yield f"fan {place}", bounds(layout, pose(place, index, count)).scale_by(0.9)
        if not layout.tv:
            yield "hand", bounds(layout, layout.hand_pose(index, count, RAISE)).scale_by(0.98)


@pytest.mark.parametrize("size", SIZES)
def test_the_windows_bar_corners_and_prompt_stay_free(size):
    for layout in layouts(size):
        free = [layout.top_bar, *layout.corners, layout.prompt]
        assert not any(a.colliderect(b) for a, b in combinations(free, 2))
        for name, rect in (*furniture(layout), *hands(layout)):
            assert rect.collideobjects(free) is None, (name, len(layout.places), layout.tv)
            assert rect.left >= 0 and rect.right <= size[0], (name, len(layout.places), layout.tv)


@pytest.mark.parametrize("size", SIZES)
def test_plates_piles_and_the_trick_do_not_cover_each_other(size):
    for layout in layouts(size):
        for (first, a), (second, b) in combinations(furniture(layout), 2):
            assert not a.colliderect(b), (first, second, len(layout.places), layout.tv)


@pytest.mark.parametrize("size", SIZES)
def test_no_hand_covers_the_trick_or_another_plate(size):
    for layout in layouts(size):
        things = [thing for thing in furniture(layout) if not thing[0].startswith("pile")]
        for name, rect in hands(layout):
            covered = {other for other, there in things if rect.colliderect(there)}
            assert covered <= (set() if layout.open_hands else {f"plate {name[-1]}"}), (
                name,
                len(layout.places),
            )


@pytest.mark.parametrize("size", SIZES)
def test_a_played_card_lies_nearest_to_its_player_and_is_large_enough_to_read(size):
    for layout in layouts(size):
        seats, middle = range(len(layout.places)), pygame.Vector2(layout.middle)
        lying = [bounds(layout, layout.trick_pose(place)).center - middle for place in seats]
        for place in seats:
            towards = (layout.places[place].plate.center - middle).normalize()
            likeness = [towards.dot(card.normalize()) for card in lying]
            assert likeness[place] > 0.65, (len(seats), place)
            assert likeness[place] == max(likeness) or size[0] / size[1] < 1.7 or layout.tv
        assert layout.trick_px > 68 * layout.unit, (len(seats), layout.tv, layout.open_hands)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("large", "index_width"), [(False, 0.2), (True, 0.27)])
def test_a_hand_of_seventeen_shows_every_index(size, large, index_width):
    layout = Layout(size, 3, False, Settings(large_indices=large))
    quads = [layout.camera.quad(layout.hand_pose(index, 17)) for index in range(17)]
    for under, over in pairwise(quads):
        assert point_on(under, index_width, 0.3)[0] < point_on(over, 0, 0.3)[0]


@pytest.mark.parametrize("size", SIZES)
def test_open_hands_leave_room_around_every_index_and_keep_apart(size):
    for layout in layouts(size):
        seats = len(layout.places)
        count, rows = Rules(players=seats).hand_size, []
        for place in range(seats) if layout.open_hands else ():
            row = [bounds(layout, layout.open_pose(place, i, count)) for i in range(count)]
            assert row[1].left - row[0].left > 0.215 * row[0].height, (seats, place)
            rows.append(row[0].unionall(row))
        assert not any(a.colliderect(b) for a, b in combinations(rows, 2)), seats


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("seats", range(3, 7))
def test_on_a_laptop_every_pile_lies_on_the_table_and_not_on_an_arm(size, seats):
    layout = Layout(size, seats, False, Settings())
    for place in range(seats):
        pile = bounds(layout, layout.pile_pose(place, 0, 0))
        assert pile.top > layout.table.edge_at(pile.centerx), place


def test_far_things_are_smaller_unless_the_view_is_flat():
    tilted, flat = (Camera.of((1280, 720), flat) for flat in (False, True))
    assert tilted.project(100, -200)[0] < tilted.project(100, 200)[0]
    assert flat.project(100, -200)[0] == flat.project(100, 200)[0]
    assert tilted.unproject(tilted.project(30, -70, 50), 50) == pytest.approx((30, -70))


def test_a_hand_is_sorted_by_suit_then_rank():
    assert " ".join(in_hand_order(cards("AH 2H QS TD 9D 3C"))) == "3C 9D TD QS 2H AH"


def test_colours_alternate_whichever_suits_are_missing():
    chance = random.Random(1)
    for _hand in range(300):
        hand = in_hand_order(cards(chance.sample(list(Card), chance.randint(1, 7))))
        suits = [suit for suit, _run in groupby(card.suit for card in hand)]
        reds = [suit in "DH" for suit in suits]
        assert len(suits) == len(set(suits))
        assert len(set(reds)) == 1 or all(a != b for a, b in pairwise(reds))


@pytest.mark.parametrize("seed", range(5))
def test_no_card_changes_places_with_another_as_the_hand_is_played(seed):
    sample = SampleDeal(seed=seed)
    first = held(sample.after(0).deal, 0)
    for plays in range(52):
        hand = held(sample.after(plays).deal, 0)
        assert hand == tuple(card for card in first if card in hand)
