"""The deal's great moments: hearts breaking, the queen landing, and a moon."""

import math
import random
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import pygame

from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.marks import HEART_RED
from lanhearts.ui.window.scene.shapes import centre, floating, icon, label
from lanhearts.ui.window.scene.surface_cache import surface_cache

Kind = Literal["hearts", "queen", "moon"]

LASTS_S: dict[Kind, float] = {"hearts": 1.4, "queen": 1.4, "moon": 2.6}
_MOONLIGHT = (255, 246, 214)
_VIOLET = (206, 170, 255)


@dataclass
class Effect:
    kind: Kind
    caption: str
    seat: int
    starts_at: float
    ends_at: float

    def draw(
        self, surface: pygame.Surface, layout: Layout, place: int, now: float, still: bool
    ) -> None:
        """With `still` there is only the caption, and the moon does not rise."""
        share = (now - self.starts_at) / (self.ends_at - self.starts_at)
        fade = 1.0 if still else min(1.0, share / 0.1, (1 - share) / 0.18)
        unit, x = layout.unit, layout.middle[0]
        if self.kind == "moon":
            self._night(surface, layout, 0.6 if still else share, fade)
            at = (x, layout.middle[1] + 92 * unit)
        else:
            if not still:
                (self._break if self.kind == "hearts" else self._slam)(
                    surface, layout, place, share
                )
            at = (x, layout.table.far_px)  # between the faces and the trick
        _faded(surface, _banner(self.kind, self.caption, unit, layout.stage.width), at, fade)

    @cached_property
    def _scatter(self) -> list[tuple[float, float, float]]:
        """Multiples of irrational numbers look random, but never bunch."""
        chance = random.Random(self.seat)
        return [
            (n * 0.7549 % 1, (n * 0.5698 + chance.random() / 9) % 1, chance.random())
            for n in range(46)
        ]

    def _burst(
        self, surface: pygame.Surface, layout: Layout, place: int, share: float, name: str
    ) -> None:
        """Small suit signs that leap from the card and fall on the felt."""
        card, colour = layout.trick_pose(place), HEART_RED if name == "heart" else _VIOLET
        flown = 1 - (1 - share) ** 3
        for index, (reach, leap, size) in enumerate(self._scatter[:14]):
            angle, far = index * math.tau / 14, card.height * (0.45 + (0.4 + reach * 0.7) * flown)
            z = card.height * (0.2 + leap * 0.5) * math.sin(math.pi * min(1, share * 1.3))
            at = layout.camera.project(
                card.x + far * math.cos(angle), card.y + far * math.sin(angle), z
            )
            sign = icon(name, round((12 + 5 * int(size * 3)) * layout.unit), colour)
            _faded(surface, sign, at, min(1, (1 - share) * 2.5, share * 15))

    def _break(self, surface: pygame.Surface, layout: Layout, place: int, share: float) -> None:
        self._burst(surface, layout, place, share, "heart")
        px, card = round(layout.trick_px * 0.62), layout.trick_pose(place)
        x, y = layout.camera.project(card.x, card.y)
        apart = max(0.0, share - 0.22) / 0.78
        y -= px * (0.9 * (1 - (1 - min(1, share * 4)) ** 2) - 0.7 * apart**2)
        for side, name in ((-1, "left-half"), (1, "right-half")):
            half = pygame.transform.rotozoom(
                icon(name, px, HEART_RED), -side * 38 * apart**0.6, min(1, 0.3 + share * 6)
            )
            _faded(surface, half, (x + side * px * 0.6 * apart**0.6, y), (1 - share) * 2.5)

    def _slam(self, surface: pygame.Surface, layout: Layout, place: int, share: float) -> None:
        card = layout.trick_pose(place)
        for delay in (0, 0.12, 0.24):
            age = (share - delay) / 0.55
            if 0 < age < 1:
                far = card.height * (0.62 + 1.1 * (1 - (1 - age) ** 2))
                for step in range(max(1, round(5 * layout.unit * (1 - age)))):
                    ring = [
                        layout.camera.project(
                            card.x + (far + step * 0.8) * math.cos(n * math.tau / 56),
                            card.y + (far + step * 0.8) * math.sin(n * math.tau / 56),
                        )
                        for n in range(56)
                    ]
                    pygame.draw.aalines(surface, _VIOLET, True, ring)
        self._burst(surface, layout, place, share, "spade")

    def _night(self, surface: pygame.Surface, layout: Layout, share: float, fade: float) -> None:
        dusk = pygame.Color("white").lerp((98, 108, 172), max(0.0, fade))
        surface.fill(dusk, special_flags=pygame.BLEND_RGB_MULT)
        unit, stage = layout.unit, layout.stage
        for across, down, phase in self._scatter:
            star = icon("star", round((6 + 4 * int(phase * 3)) * unit), _MOONLIGHT)
            at = (stage.left + across * stage.width, stage.top + (0.08 + down * 0.7) * stage.height)
            _faded(surface, star, at, fade * (0.6 + 0.4 * math.sin(share * 9 + phase * 40)))
        risen = 1 - (1 - min(1, share * 2)) ** 3
        at = (layout.middle[0], layout.middle[1] + (70 - 105 * risen) * unit)
        _faded(surface, _moon(unit), at, fade)


@surface_cache.keeps
def _moon(unit: float) -> pygame.Surface:
    return floating(icon("moon", round(180 * unit), _MOONLIGHT), 40 * unit, _MOONLIGHT)


@surface_cache.keeps
def _banner(kind: Kind, caption: str, unit: float, widest: int) -> pygame.Surface:
    px = round((28 if kind == "moon" else 22) * unit)
    caption = fonts.fit(caption, px, widest - 4 * px, bold=True)
    if kind == "hearts":
        banner = label(caption, px, theme.PAPER, theme.RED, icon("broken", px, theme.RED))
    elif kind == "queen":
        banner = label(caption, px, _VIOLET, theme.INK, icon("spade", px, theme.INK))
    else:
        banner = label(caption, px, _MOONLIGHT, theme.INK)
    return floating(banner, 8 * unit)


def _faded(
    surface: pygame.Surface, picture: pygame.Surface, at: tuple[float, float], opacity: float
) -> None:
    picture.set_alpha(round(255 * max(0.0, min(1.0, opacity))))
    centre(surface, picture, at)
    picture.set_alpha(255)  # it is shared
