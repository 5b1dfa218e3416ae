"""Cards in the player's chosen style, and round portraits, drawn from their SVG files."""

import io

import pygame

from lanhearts.paths import ASSETS
from lanhearts.rules import Card, Suit
from lanhearts.settings import Settings
from lanhearts.ui import cast
from lanhearts.ui.window.scene.camera import CARD_ASPECT
from lanhearts.ui.window.scene.surface_cache import surface_cache

_FOUR_COLOURS = {Suit.CLUBS: ("#15151a", "#0a6b2d"), Suit.DIAMONDS: ("#c0111f", "#1450c8")}
_LARGE_INDICES = (
    ('"index" transform="scale(1)"', '"index" transform="scale(1.4)"'),
    ('"picture" transform="scale(.86)"', '"picture" transform="scale(.64)"'),
)


def card_image(card: Card | None, height_px: int, settings: Settings) -> pygame.Surface:
    """A card seen flat; None is the back. The surface is shared: copy it to change it."""
    side = card or cast.back(settings.card_back)
    return _kept(side, height_px, settings.large_indices, settings.four_colours)


def draw_card(card: Card | str, height_px: int, large: bool, four: bool) -> pygame.Surface:
    """A face, or a back by the name of its file."""
    drawing = (ASSETS / "cards" / f"{card}.svg").read_text(encoding="utf-8")
    if four and isinstance(card, Card) and card.suit in _FOUR_COLOURS:
        drawing = drawing.replace(*_FOUR_COLOURS[card.suit])
    for normal, enlarged in _LARGE_INDICES if large else ():
        drawing = drawing.replace(normal, enlarged)
    return from_svg(drawing, (round(height_px * CARD_ASPECT), height_px))


_kept = surface_cache.keeps(draw_card)


@surface_cache.keeps
def portrait_image(picture: str, px: int, mood: cast.Mood = "calm") -> pygame.Surface:
    """One of `cast`'s pictures in a circle. The surface is shared."""
    image = from_svg(cast.drawing(picture, mood), (px, px))
    disc = '<svg width="2" height="2"><circle cx="1" cy="1" r="1" fill="#fff"/></svg>'
    image.blit(from_svg(disc, (px, px)), special_flags=pygame.BLEND_RGBA_MIN)
    return image


def from_svg(drawing: str, size: tuple[int, int]) -> pygame.Surface:
    """Exactly this size, in the pixel format that blits fastest."""
    size = (max(2, size[0]), max(2, size[1]))
    loaded = pygame.image.load_sized_svg(io.BytesIO(drawing.encode()), size)
    if loaded.get_size() != size:
        loaded = pygame.transform.smoothscale(loaded, size)
    surface = pygame.Surface(size, pygame.SRCALPHA)
    loaded.set_alpha(None)  # to copy it, where blending would take ten times as long
    surface.blit(loaded)
    return surface
