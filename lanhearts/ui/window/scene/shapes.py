"""Smooth-edged shapes and small pictures, of which plates, labels and badges are made."""

import pygame

from lanhearts.rules import Suit
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.kit.theme import Colour
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.art import from_svg
from lanhearts.ui.window.scene.surface_cache import surface_cache
from lanhearts.ui.window.scene.warp import haze

_LINE = 'fill="none" stroke="INK" stroke-linecap="round" stroke-linejoin="round" stroke-width='
_LEFT_HALF = "M12 6C9 0 1 2 1 8.5 1 14 8 17 12 22l-1-5 2.5-4-3-3.5z"
_RIGHT_HALF = "M12 6c3-6 11-4 11 2.5 0 5.5-7 8.5-11 13.5l-1-5 2.5-4-3-3.5z"
_ICONS = {
    "heart": '<path d="M12 6C9 0 1 2 1 8.5 1 14 8 17 12 22c4-5 11-8 11-13.5C23 2 15 0 12 6z"/>',
    "left-half": f'<path d="{_LEFT_HALF}"/>',
    "right-half": f'<path d="{_RIGHT_HALF}"/>',
    "broken": f'<path transform="translate(.4 2) rotate(-7 11 20) scale(.9)" d="{_LEFT_HALF}"/>'
    f'<path transform="translate(2 2) rotate(7 11 20) scale(.9)" d="{_RIGHT_HALF}"/>',
    "spade": '<path d="M12 1c3 5 10 8 10 13 0 5-7 6-9 2 0 3 1 5 3 7H8c2-2 3-4 3-7-2 4-9 3-9-2'
    'C2 9 9 6 12 1z"/>',
    "diamond": '<path d="M12 0q4 7 9.5 12Q16 17 12 24 8 17 2.5 12 8 7 12 0z"/>',
    "club": '<circle cx="12" cy="6.5" r="5.2"/><circle cx="6" cy="14" r="5.2"/>'
    '<circle cx="18" cy="14" r="5.2"/><path d="M10 10h4l-1 5q0 5 3 8H8q3-3 3-8z"/>',
    "crown": '<path d="M3 20 1 6l6.5 5L12 3l4.5 8L23 6l-2 14z"/>',
    "star": '<path d="m12 1 3.2 7.2 7.8.8-5.8 5.3 1.6 7.7-6.8-4-6.8 4 1.6-7.7L1 9l7.8-.8z"/>',
    "received": f'<path {_LINE}"4" d="M12 3v17M4 13l8 8 8-8"/>',
    "pointer": '<path stroke="#111" stroke-width="2" stroke-linejoin="round" d="M2 5h20L12 21z"/>',
    "moon": '<circle cx="12" cy="12" r="11.5"/><path fill-opacity=".1" fill="#543" d="M12 .5a11.5'
    ' 11.5 0 1 1-8 19.7A11.5 11.5 0 0 0 12 .5"/><g fill="#654" fill-opacity=".16">'
    '<circle cx="8" cy="8" r="2.6"/><circle cx="15.5" cy="14.5" r="3.2"/>'
    '<circle cx="7" cy="15" r="1.4"/><circle cx="15" cy="6" r="1.2"/></g>',
}
SUIT_ICONS = {
    Suit.CLUBS: "club",
    Suit.DIAMONDS: "diamond",
    Suit.HEARTS: "heart",
    Suit.SPADES: "spade",
}


def code(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def drawn(content: str, size: tuple[int, int]) -> pygame.Surface:
    """SVG elements whose coordinates are pixels."""
    width, height = max(2, size[0]), max(2, size[1])
    return from_svg(f'<svg width="{width}" height="{height}">{content}</svg>', (width, height))


@surface_cache.keeps
def icon(name: str, px: int, colour: Colour) -> pygame.Surface:
    content = _ICONS[name].replace("INK", code(colour))
    return drawn(f'<g fill="{code(colour)}" transform="scale({px / 24})">{content}</g>', (px, px))


@surface_cache.keeps
def _slab(
    size: tuple[int, int], radius: float, fill: Colour, edge: Colour | None, edge_px: float
) -> pygame.Surface:
    stroke = f'stroke="{code(edge)}" stroke-width="{edge_px}"' if edge else ""
    return drawn(
        f'<rect x="{edge_px / 2}" y="{edge_px / 2}" width="{size[0] - edge_px}" '
        f'height="{size[1] - edge_px}" rx="{radius - edge_px / 2}" fill="{code(fill)}" {stroke}/>',
        size,
    )


def slab(
    size: tuple[int, int],
    radius: float,
    fill: Colour,
    edge: Colour | None = None,
    edge_px: float = 1,
) -> pygame.Surface:
    """A rounded rectangle, to draw on."""
    return _slab(size, radius, fill, edge, edge_px).copy()


def centre(surface: pygame.Surface, picture: pygame.Surface, point: tuple[float, float]) -> None:
    surface.blit(picture, picture.get_rect(center=(round(point[0]), round(point[1]))))


@surface_cache.keeps
def badge(name: str, px: int, fill: Colour, ink: Colour) -> pygame.Surface:
    disc = slab((px, px), px / 2, fill, ink, px / 14)
    centre(disc, icon(name, px - 2 * round(px * 0.2), ink), (px // 2, px // 2))
    return disc


@surface_cache.keeps
def label(
    text: str,
    px: int,
    fill: Colour = theme.SUNKEN,
    ink: Colour = theme.TEXT,
    picture: pygame.Surface | None = None,
    edge: Colour | None = None,
) -> pygame.Surface:
    """Bold words on a pill of their own, so that their contrast is the same anywhere."""
    words, pad = fonts.render(text, px, ink, bold=True), round(px * 0.55)
    lead = picture.width + pad // 2 if picture else 0
    height = round(px * 1.55)
    pill = slab((words.width + lead + 2 * pad, height), height / 2, fill, edge, px / 9)
    if picture:
        pill.blit(picture, (pad, (height - picture.height) // 2))
    pill.blit(words, (pad + lead, (height - words.height) // 2))
    return pill


def floating(picture: pygame.Surface, blur_px: float, glow: Colour | None = None) -> pygame.Surface:
    """The picture in the middle of its own shadow, or of a glow."""
    result = haze(picture, glow or (0, 0, 0), blur_px)
    centre(result, picture, (result.width // 2, result.height // 2))
    return result
