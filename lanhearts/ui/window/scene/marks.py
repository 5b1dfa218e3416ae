"""What is marked on the felt: the pass, the suit led, the winning card, whether hearts broke."""

import math
from collections.abc import Container
from functools import lru_cache
from itertools import pairwise

import pygame

from lanhearts.i18n import _
from lanhearts.rules import Card, Suit
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.arrangement import Moment
from lanhearts.ui.window.scene.camera import Point, Quad, point_on
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.shapes import (
    SUIT_ICONS,
    badge,
    centre,
    code,
    drawn,
    floating,
    icon,
    label,
    slab,
)
from lanhearts.ui.window.scene.surface_cache import surface_cache
from lanhearts.ui.words import seat_name
from lanhearts.views import DealView

HEART_RED = (255, 92, 100)

Placed = tuple[pygame.Surface, pygame.Rect]


def hearts_are_out(deal: DealView) -> bool:
    """The view waits for the trick to end; people say so when the heart lands."""
    return deal.hearts_broken or any(play.card.suit is Suit.HEARTS for play in deal.trick)


def draw_marks(surface: pygame.Surface, moment: Moment, layout: Layout, dealing: bool) -> None:
    view, deal = moment.view, moment.view.deal
    if deal is None or view.phase not in ("pass", "play"):
        return
    if deal.passing and not dealing:
        receiver = (moment.angle + deal.pass_offset) % len(view.seats)
        surface.blit(*_arrow(layout, moment.place(receiver)))
        px = round(18 * layout.plate_unit)
        name = fonts.fit(seat_name(view, receiver), px, 13 * px, bold=True)
        words = label(_("to {name}").format(name=name), px)
        centre(surface, words, (layout.middle[0], layout.middle[1] + layout.trick_px * 0.68))
    elif not deal.passing:
        broken = hearts_are_out(deal)
        text = _("Hearts broken") if broken else _("Hearts not broken")
        centre(surface, _marker(text, broken, layout.marker.size), layout.marker.center)
        if deal.turn is not None and not (moment.holding or dealing):
            slot = surface.blit(*_slot(layout, moment.place(deal.turn)))
            if deal.trick:
                px, led = round(layout.trick_px * 0.36), deal.trick[0].card.suit
                centre(surface, _painted_suit(led, px, layout.camera.tilt), slot.center)


def mark_trick(
    surface: pygame.Surface, moment: Moment, layout: Layout, lying: Container[Card | None]
) -> None:
    """The suit on the card that led and a crown on the winning one, clear of their indices."""
    if moment.winning is None:
        return
    lead, px = moment.on_table[0], round(layout.trick_px * 0.2)
    suit = lead.card.suit
    ink = theme.RED if suit in (Suit.DIAMONDS, Suit.HEARTS) else theme.INK
    for (seat, card), picture, corner in (
        (lead, badge(SUIT_ICONS[suit], px, theme.PAPER, ink), (0.1, 0.9)),
        (moment.winning, badge("crown", px, theme.GOLD, theme.INK), (0.92, 0.07)),
    ):
        if card in lying:
            quad = layout.camera.quad(layout.trick_pose(moment.place(seat)))
            centre(surface, picture, point_on(quad, *corner))


@surface_cache.keeps
def _marker(text: str, broken: bool, size: tuple[int, int]) -> pygame.Surface:
    unit, ink = size[1] / 60, theme.TEXT if broken else theme.MUTED
    marker = slab(size, 11 * unit, theme.PANEL, HEART_RED if broken else theme.LINE, 1.5 * unit)
    heart = (
        icon("broken", round(24 * unit), HEART_RED)
        if broken
        else icon("heart", round(20 * unit), ink)
    )
    centre(marker, heart, (size[0] / 2, 16 * unit))
    for row, line in enumerate(text.split(" ", 1)):
        words = fonts.render(line, round(12 * unit), ink, bold=True)
        centre(marker, words, (size[0] / 2, (35 + 14 * row) * unit))
    return floating(marker, 5 * unit)


def _shape(outline: list[Point], paint: str, margin: float) -> Placed:
    xs, ys = zip(*outline, strict=True)
    rect = pygame.Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    rect.inflate_ip(2 * margin + 4, 2 * margin + 4)
    points = " ".join(f"{x - rect.x:.1f},{y - rect.y:.1f}" for x, y in outline)
    return drawn(f'<polygon points="{points}" stroke-linejoin="round" {paint}/>', rect.size), rect


@lru_cache(maxsize=6)
def _slot(layout: Layout, place: int) -> Placed:
    """The outline of the card that is awaited."""
    quad: Quad = layout.camera.quad(layout.trick_pose(place))
    outline = [
        point_on(
            quad,
            across + 0.07 * math.cos(angle := (corner + step / 4) * math.pi / 2),
            down + 0.05 * math.sin(angle),
        )
        for corner, (across, down) in enumerate(
            ((0.9, 0.93), (0.1, 0.93), (0.1, 0.07), (0.9, 0.07))
        )
        for step in range(5)
    ]
    paint = f'fill="#000" fill-opacity=".14" stroke="{code(theme.GOLD)}" stroke-opacity=".75" '
    return _shape(outline, paint + f'stroke-width="{2 * layout.unit}"', layout.unit)


@surface_cache.keeps
def _painted_suit(suit: Suit, px: int, tilt: float) -> pygame.Surface:
    sign = icon(SUIT_ICONS[suit], px, theme.GOLD)
    sign = pygame.transform.smoothscale(sign, (px, px * math.cos(tilt * 0.8)))
    sign.set_alpha(190)
    return sign


@lru_cache(maxsize=1)
def _arrow(layout: Layout, place: int) -> Placed:
    """From the bottom seat towards another's plate, lying on the felt."""
    camera, size = layout.camera, layout.trick_px
    middle = pygame.Vector2(camera.unproject(layout.middle))
    target = pygame.Vector2(camera.unproject(layout.places[place].plate.center))
    start, bend = middle + pygame.Vector2(0, size * 0.58), middle - pygame.Vector2(0, size * 0.15)
    heading = (target - bend).normalize()
    end = bend + heading * size * (0.25 + 0.6 * abs(heading.x))
    spine = [start.lerp(bend, t / 20).lerp(bend.lerp(end, t / 20), t / 20) for t in range(21)]
    ribs = [
        (b, (b - a).normalize().rotate(90) * size * (0.06 + 0.003 * index))
        for index, (a, b) in enumerate(pairwise(spine))
    ]
    barb = heading.rotate(90) * size * 0.28
    outline = [
        *(point + rib for point, rib in ribs),
        *(end + barb, end + heading * size * 0.42, end - barb),
        *(point - rib for point, rib in reversed(ribs)),
    ]
    paint = f'fill="{code(theme.GOLD)}" stroke="#fff0c4" stroke-width="{2 * layout.unit}"'
    arrow, rect = _shape([camera.project(*point) for point in outline], paint, layout.unit)
    arrow = floating(arrow, 6 * layout.unit)
    return arrow, arrow.get_rect(center=rect.center)
