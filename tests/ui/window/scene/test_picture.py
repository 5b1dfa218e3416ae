"""What is drawn, and when nothing needs to be."""

import re

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from lanhearts import i18n
from lanhearts.rules import Card, Rules
from lanhearts.settings import Settings
from lanhearts.ui.window.scene import card_image, fonts, plates
from lanhearts.ui.window.scene.camera import point_on
from lanhearts.ui.window.scene.sprites import DIMMED
from lanhearts.ui.window.scene.surface_cache import SurfaceCache, surface_cache
from lanhearts.ui.window.scene.warp import warp
from tests.ui.sample_views import SampleDeal
from tests.ui.window.scene.stage import Stage

SAMPLE = SampleDeal(seed=2)
TURN = SAMPLE.my_turn(0)


def luminance(colour):
    shares = np.array(colour[:3]) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def contrast(first, second):
    dark, light = sorted((luminance(first), luminance(second)))
    return (light + 0.05) / (dark + 0.05)


def commonest(surface):
    colours, counts = np.unique(pygame.surfarray.array2d(surface), return_counts=True)
    return [surface.unmap_rgb(int(colour)) for colour in colours[np.argsort(-counts)]]


def test_a_still_table_asks_for_no_frames_and_no_waking():
    stage = Stage(TURN)
    stage.settled()
    stage.show(SAMPLE.my_turn(0))
    stage.send(pygame.MOUSEMOTION, pos=(400, 200))
    assert not stage.scene.needs_frame(stage.now + 1000)
    assert stage.scene.next_wake(stage.now) is None


def test_a_resting_trick_lets_the_window_sleep_until_it_is_gathered():
    stage = Stage(SAMPLE.after(3))
    stage.show(SAMPLE.after(4))
    held = stage.settled()
    wake = stage.scene.next_wake(stage.now)
    assert wake > stage.now and stage.scene.needs_frame(wake)
    stage.now = wake
    assert stage.settled() != held


CHANGES = {
    "hint": lambda s: s.show(SAMPLE.my_turn(0, hint=TURN.deal.legal[:1])),
    "hover": lambda s: s.send(pygame.MOUSEMOTION, pos=s.scene.card_rect(TURN.deal.legal[0]).center),
    "focus": lambda s: setattr(s.scene, "focused", True),
    "selection": lambda s: s.click(TURN.deal.legal[0]),
    "last trick": lambda s: setattr(s.scene, "show_last_trick", True),
    "words": lambda s: s.scene.say(1, "hello", s.now),
    "emote": lambda s: s.scene.emote(2, "wow", s.now),
    "language": lambda s: i18n.set_language("hy"),
    "size": lambda s: s.scene.resize((820, 600)),
    "flat view": lambda s: s.scene.configure(Settings(flat_view=True)),
    "card back": lambda s: s.scene.configure(Settings(card_back="carpet")),
    "felt": lambda s: s.scene.configure(Settings(felt="carpet")),
    "large indices": lambda s: s.scene.configure(Settings(large_indices=True)),
    "four colours": lambda s: s.scene.configure(Settings(four_colours=True)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_every_change_asks_for_a_frame_and_shows(change):
    stage = Stage(TURN)
    before = stage.settled()
    CHANGES[change](stage)
    assert stage.scene.needs_frame(stage.now)
    assert stage.settled() != before


def test_a_bubble_goes_away_by_itself():
    stage = Stage(TURN)
    before = stage.settled()
    stage.scene.say(0, "W" * 200, stage.now)
    stage.settled()
    stage.now = stage.scene.next_wake(stage.now)
    assert stage.settled() == before


def test_motion_ends_in_the_same_picture_as_a_fresh_start():
    stage = Stage(SAMPLE.after(5))
    for plays in 6, 7, 8, 9:
        stage.show(SAMPLE.after(plays))
        for _frame in range(3):
            stage.now += 0.11
            stage.draw()
    stage.now += 5
    moved, fresh = (
        np.frombuffer(each.settled(), np.uint8).astype(int)
        for each in (stage, Stage(SAMPLE.after(9)))
    )
    assert np.abs(moved - fresh).max() < 24


def test_legal_cards_and_the_seat_on_turn_stand_out_in_greyscale():
    stage = Stage(TURN)
    stage.settled()
    layout, lightness = stage.scene.layout, {}
    for card in TURN.deal.hands[0]:
        x, y = point_on(layout.camera.quad(stage.animator.cards.find(card).spot.pose), 0.04, 0.45)
        lightness[card] = luminance(stage.surface.get_at((round(x), round(y))))
    dimmed = max(lightness[card] for card in TURN.deal.refusals)
    assert min(lightness[card] for card in TURN.deal.legal) > 1.8 * dimmed
    lit, *others = (commonest(stage.surface.subsurface(place.plate))[0] for place in layout.places)
    assert all(contrast(lit, other) > 3 for other in others)


@pytest.mark.parametrize("four_colours", [False, True])
@pytest.mark.parametrize("card", [Card.CT, Card.DT, Card.HT, Card.ST])
def test_card_indices_meet_wcag_aa_also_when_dimmed(card, four_colours):
    face = card_image(card, 300, Settings(four_colours=four_colours)).copy()
    assert contrast(*commonest(face)[:2]) >= 4.5
    face.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
    assert contrast(*commonest(face)[:2]) >= 4.5


def test_all_words_on_the_table_meet_wcag_aa(monkeypatch, request):
    """Each text is drawn in a tracer colour, so that what lies behind it can be read off."""
    inks, real = {}, fonts.render

    def traced(text, px, colour, bold=False):
        tracer = inks.setdefault((text, px, colour), (255, len(inks), 254))
        mark = pygame.Surface(real(text, px, colour, bold).size, pygame.SRCALPHA)
        mark.set_at(mark.get_rect().center, tracer)
        return mark

    moon, seen = SampleDeal(Rules(variant="teams"), seed=2, moon=True), set()
    firsts = [
        next(i for i, p in enumerate(moon.plays) if test(p.card))
        for test in (lambda c: c is Card.SQ, lambda c: c.suit == "H")
    ]
    scenes = [(moon.dealing(), moon.passing(), 3), (moon.after(52), moon.scored(), 0.8)]
    scenes += [(moon.after(n), moon.after(n + 1), 0.8) for n in (3, 47, *firsts)]
    monkeypatch.setattr(fonts, "render", traced)
    request.addfinalizer(surface_cache.clear)
    for index, (first, second, seconds) in enumerate(scenes):
        stage = Stage(first)
        surface_cache.clear()
        stage.show(second)
        stage.scene.show_last_trick = index == 3
        if index == 2:
            stage.scene.say(1, "hello", stage.now)
        stage.wait(seconds)
        stage.draw()
        pixels = pygame.surfarray.array3d(stage.surface)
        traces = np.argwhere((pixels[..., 0] == 255) & (pixels[..., 2] == 254))
        for x, y in traces:
            for (text, _px, colour), tracer in inks.items():
                if tracer == tuple(pixels[x, y]):
                    assert contrast(colour, pixels[x + 1, y]) >= 4.5, text
                    seen.add(text)
    expected = {"Aram", "to Aram", "partner", "broken", "not broken", "Last trick", "hello"}
    assert seen >= {*expected, "Hearts are broken!", "Queen of spades +13"}
    assert all(any(re.search(end, text) for text in seen) for end in ("takes? it", "moon!"))


def test_a_plate_tells_who_is_away_or_on_a_phone_and_nothing_of_who_keeps_the_cards():
    seats = list(TURN.seats)
    seats[1] = replace(seats[1], away=True, bot=True, keeper="Ani")
    seats[2] = replace(seats[2], phone=True, keeper="Ani")
    moment = Stage(replace(TURN, seats=tuple(seats))).animator.moment
    assert [plates.tags_for(moment, seat).notes for seat in range(4)] == [(), ("away",), (), ()]
    assert [plates.plate_for(moment, seat).emblem for seat in range(4)] == [
        "",
        "bot",
        "phone",
        "",
    ]


@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
@pytest.mark.parametrize("players", [4, 6])
def test_no_armenian_tag_is_cut_short(size, players, monkeypatch):
    i18n.set_language("hy")
    cut, fit = [], fonts.fit
    monkeypatch.setattr(
        fonts, "fit", lambda *given, **named: cut.append(fit(*given, **named)) or cut[-1]
    )
    rules = Rules(variant="teams") if players == 4 else Rules(players=6)
    sample = SampleDeal(rules, bots=(1, 3, 5), names=("Անի", "", "Արամ", "", "Նարե", ""))
    seats = tuple(replace(seat, bot=True) for seat in sample.after(0).seats)
    surface_cache.clear()
    stage, count = Stage(size=size), len(sample.plays)
    for plays in count - players - 1, count - players, count - 1, count:
        stage.show(sample.after(plays, seats=seats))
        stage.wait(0.6)  # for the card to land
        stage.draw()
    assert "վերցնում է" in cut and not [text for text in cut if text.endswith("…")]


@pytest.mark.parametrize("name", ["W" * 32, "\u0301", "张伟", "<b>&", "🦄"])
@pytest.mark.parametrize("score", [-1_000_000, 0])
def test_no_name_or_score_spills_out_of_its_plate(name, score):
    seats = [replace(seat, name=name, score=score, claimed_by=name) for seat in TURN.seats]
    plain, odd = Stage(TURN), Stage(replace(TURN, seats=tuple(seats)))
    for stage in plain, odd:
        stage.draw()
        for place in stage.scene.layout.places:
            stage.surface.fill(0, place.plate)
            stage.surface.fill(0, place.tags)
    assert plain.surface.get_buffer().raw == odd.surface.get_buffer().raw


@pytest.mark.parametrize("size", [(1, 1), (330, 250), (2400, 300), (300, 2000)])
def test_a_window_of_any_shape_can_be_drawn(size):
    stage = Stage(SAMPLE.passing(), size=size)
    stage.draw()
    stage.show(SampleDeal(Rules(players=6), you=None).after(8))
    assert any(stage.draw())


def test_every_card_has_its_own_face_in_every_style():
    styles = (Settings(), Settings(large_indices=True))
    faces = [card_image(card, 42, style) for card in Card for style in styles]
    assert {face.size for face in faces} == {(30, 42)}
    assert len({pygame.image.tobytes(face, "RGBA") for face in faces}) == 104


def test_the_four_colour_deck_has_four_inks():
    tens = (Card.CT, Card.DT, Card.HT, Card.ST)
    inks = [commonest(card_image(ten, 300, Settings(four_colours=True)))[1] for ten in tens]
    assert len(set(map(tuple, inks))) == 4


@pytest.mark.parametrize("smooth", [False, True])
def test_a_warp_is_in_true_perspective(smooth):
    picture = pygame.Surface((200, 200), pygame.SRCALPHA)
    picture.fill("red")
    picture.fill("blue", (0, 100, 200, 100))
    warped, (_left, top) = warp(picture, ((-50, 0), (50, 0), (100, 150), (-100, 150)), smooth)
    # The middle of a square is seen where the diagonals cross, here a third of the way down.
    column = [tuple(warped.get_at((warped.width // 2, y - top))) for y in (47, 53)]
    assert column[0][0] > 240 > 15 > column[0][2] and column[1][2] > 240
    assert warped.get_at((0, 0)).a == 0


@pytest.mark.parametrize("degrees", [-30, 0, 8])
def test_a_card_that_faces_us_is_turned_into_its_four_corners(degrees):
    picture, colours = pygame.Surface((100, 140), pygame.SRCALPHA), ("red", "lime", "blue", "white")
    for colour, corner in zip(colours, ((0, 0), (50, 0), (50, 70), (0, 70)), strict=True):
        picture.fill(colour, (corner, (50, 70)))
    corners = [
        pygame.Vector2(at).rotate(degrees) for at in ((-40, -56), (40, -56), (40, 56), (-40, 56))
    ]
    seen = pygame.Surface((200, 200))
    warped, (left, top) = warp(picture, tuple(map(tuple, corners)), smooth=False)
    seen.blit(warped, (100 + left, 100 + top))
    for colour, corner in zip(colours, corners, strict=True):
        inside, outside = (seen.get_at(corner * share + (100, 100)) for share in (0.93, 1.07))
        assert max(map(abs, np.subtract(inside, pygame.Color(colour)))) < 6
        assert outside == pygame.Color("black")


def test_kept_pictures_are_bounded_in_bytes_and_the_stalest_goes_first():
    square = SurfaceCache(100_000).keeps(lambda _name: pygame.Surface((100, 100)))
    first, second = square("first"), square("second")
    square("first"), square("third")
    assert square("first") is first and square("second") is not second


@pytest.mark.parametrize("smooth", [False, True])
def test_a_card_is_opaque_but_for_rounding(smooth):
    art = card_image(Card.C2, 260, Settings()).premul_alpha()
    warped, _corner = warp(art, ((0, 0), (101, 7), (107, 133), (-9, 121)), smooth)
    assert pygame.surfarray.array_alpha(warped)[30:90, 30:100].min() >= 252


def test_a_frame_that_outgrows_the_bound_is_not_drawn_afresh_each_time():
    cache, drawn = SurfaceCache(100_000), []
    square = cache.keeps(lambda name: drawn.append(name) or pygame.Surface((100, 100)))
    for names in "abcd", "abcd", "e", "a":
        cache.begin_frame()
        for name in names:
            square(name)
    assert "".join(drawn) == "abcdea"
