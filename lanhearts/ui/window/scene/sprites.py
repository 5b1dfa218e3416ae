"""Paints cards within a fixed amount of work a frame.

Copying a finished sprite is a hundred times cheaper than warping one. So each card keeps its last
sprite, and a frame warps again only those that are furthest from their true shape.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pygame

from lanhearts.rules import Card
from lanhearts.settings import Settings
from lanhearts.ui.window.kit.theme import Colour
from lanhearts.ui.window.scene.camera import CARD_ASPECT, Point, Quad, area
from lanhearts.ui.window.scene.shapes import floating
from lanhearts.ui.window.scene.textures import texture, texture_px
from lanhearts.ui.window.scene.warp import faces_us, haze, silhouette, warp

DIMMED = (172, 178, 176)  # multiplies a card that may not be played

# Work is counted in pixels of a quick warp.
_WORK_A_FRAME = 200_000
_WORK_A_SPRITE = 22_000
_WORK_A_FACE = 150_000  # when it first shows, as its texture may have to be drawn
_SMOOTH_COST = 2.5
_LARGEST_KEPT_DIMMED = 150_000  # pixels; at 4K a dimmed copy of a hand would be 12 MB

Shadow = Literal["whole", "left", "none"]


class Showing(NamedTuple):
    """One card in one frame."""

    key: int
    card: Card | None
    quad: Quad
    moving: bool = False
    flying: bool = False  # too fast for anyone to see a rough edge
    small: bool = False  # in another's open hand, where only large indices can be read
    shadow: Shadow = "whole"
    altitude_px: float = 0.0  # above whatever catches its shadow
    dim: bool = False
    ring: Colour | None = None


@dataclass
class _Sprite:
    source: tuple[Card | None, Quad, Shadow]  # as it was asked for
    card: Card | None  # None if that shows the back
    shape: Quad  # around its middle
    smooth: bool
    picture: pygame.Surface
    corner: tuple[int, int]  # of the picture, from the middle
    shadow: pygame.Surface | None
    dimmed: pygame.Surface | None = None
    ring: tuple[Colour, pygame.Surface] | None = None


class Painter:
    def __init__(self, size: tuple[int, int], unit: float, settings: Settings) -> None:
        self._texture_px = texture_px(size)
        self._unit, self._settings = unit, settings
        self._most_work = _WORK_A_FRAME * max(1.0, unit / 1.7)  # above 1080p, cards would lag
        self._sprites: dict[int, _Sprite] = {}
        self.behind = False  # some sprite is still to be made exact

    def prepare(self, showings: Sequence[Showing], share: float = 1.0) -> None:
        """Bring the sprites as near to this frame as a `share` of a frame's work allows."""
        self._sprites = {s.key: self._sprites[s.key] for s in showings if s.key in self._sprites}
        errors = [(self._error(showing), showing) for showing in showings]
        wanting = sorted((pair for pair in errors if pair[0]), key=lambda pair: -pair[0])
        allowed = left = self._most_work * share
        at_leisure = sum(_work(showing, True) for _error, showing in wanting) <= allowed
        self.behind = False
        for error, showing in wanting:
            smooth = at_leisure or not showing.flying
            if left < allowed and left < _work(showing, smooth):
                self.behind = True
                if error < math.inf:
                    break
                smooth = False  # a card cannot be left out, but it can be rough for a moment
            self._make(showing, smooth)
            left -= _work(showing, smooth) + _WORK_A_FACE * bool(error == math.inf and showing.card)

    def _error(self, showing: Showing) -> float:
        """How many pixels a sprite is off by: 0 if it will do, infinite if it is not there."""
        sprite = self._sprites.get(showing.key)
        if sprite and sprite.smooth and sprite.source == (*showing[1:3], showing.shadow):
            return 0.0
        card, shape = _seen(showing)
        if _edge_on(shape):
            self._sprites.pop(showing.key, None)
            return 0.0
        if sprite is None or sprite.card != card:
            return math.inf
        error = max(map(math.dist, shape, sprite.shape))
        if showing.moving:
            return error if error > 1 else 0.0
        exact = error <= 0.05 and sprite.smooth and sprite.source[2] == showing.shadow
        return 0.0 if exact else error + 0.1

    def paint(self, surface: pygame.Surface, showing: Showing) -> None:
        sprite = self._sprites.get(showing.key)
        if sprite is None:
            return
        x, y = _middle(showing.quad)
        spot = sprite.picture.get_rect(
            left=round(x) + sprite.corner[0], top=round(y) + sprite.corner[1]
        )
        if shadow := sprite.shadow:
            drop, margin = (
                showing.altitude_px + 2.5 * self._unit,
                (shadow.height - spot.height) // 2,
            )
            shadow.set_alpha(round(35 + 105 / (1 + showing.altitude_px / (25 * self._unit))))
            surface.blit(shadow, spot.move(-margin - drop / 4, drop - margin))
        if ring := self._ring(sprite, showing.ring):
            surface.blit(ring, ring.get_rect(center=spot.center))
        picture = _dimmed(sprite) if showing.dim else sprite.picture
        surface.blit(picture, spot, special_flags=pygame.BLEND_PREMULTIPLIED)

    def _ring(self, sprite: _Sprite, colour: Colour | None) -> pygame.Surface | None:
        if colour is None:
            sprite.ring = None
        elif sprite.ring is None or sprite.ring[0] != colour:
            grown = sprite.picture.get_rect().inflate((2 * round(3.5 * self._unit),) * 2).size
            ring = silhouette(pygame.transform.smoothscale(sprite.picture, grown), colour)
            sprite.ring = (colour, floating(ring, 8 * self._unit, colour))
        return sprite.ring[1] if sprite.ring else None

    def _make(self, showing: Showing, smooth: bool) -> None:
        card, shape = _seen(showing)
        art = texture(card, self._texture_px, self._settings, showing.small)
        picture, corner = warp(art, shape, smooth)
        shadow = None
        if showing.shadow == "whole":
            shadow = haze(picture, (0, 0, 0), max(4 * self._unit, picture.height / 22))
        elif showing.shadow == "left":
            edge = picture.subsurface(0, 0, picture.width // 5 + 1, picture.height)
            shadow = haze(edge, (0, 0, 0), (2 if showing.small else 4) * self._unit)
        smooth = smooth or faces_us(shape, art.width / art.height)
        source = (showing.card, showing.quad, showing.shadow)
        self._sprites[showing.key] = _Sprite(source, card, shape, smooth, picture, corner, shadow)


def _dimmed(sprite: _Sprite) -> pygame.Surface:
    if (dimmed := sprite.dimmed) is None:
        dimmed = sprite.picture.copy()
        dimmed.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        sprite.dimmed = dimmed if dimmed.width * dimmed.height < _LARGEST_KEPT_DIMMED else None
    return dimmed


def _work(showing: Showing, smooth: bool) -> float:
    xs, ys = zip(*showing.quad, strict=True)
    cost = _SMOOTH_COST if smooth and not faces_us(showing.quad, CARD_ASPECT) else 1
    return _WORK_A_SPRITE + float((max(xs) - min(xs)) * (max(ys) - min(ys))) * cost


def _middle(quad: Quad) -> Point:
    return (quad[0][0] + quad[2][0]) / 2, (quad[0][1] + quad[2][1]) / 2


def _seen(showing: Showing) -> tuple[Card | None, Quad]:
    """The side of a card that faces us, and its corners around its middle."""
    x, y = _middle(showing.quad)
    a, b, c, d = ((across - x, down - y) for across, down in showing.quad)
    return (showing.card, (a, b, c, d)) if area(showing.quad) > 0 else (None, (b, a, d, c))


def _edge_on(shape: Quad) -> bool:
    return area(shape) < 3 * max(abs(length) for corner in shape for length in corner) + 1
