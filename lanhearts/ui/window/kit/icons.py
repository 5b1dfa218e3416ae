"""Line icons on a 24-unit grid, and the bundled pictures."""

import io
from functools import lru_cache

import pygame

from lanhearts.paths import ASSETS
from lanhearts.ui.window.kit.theme import Colour


def _ring(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0z"


_DIAL = _ring(12, 12, 9)
_SPEAKER = "M3 9.5h3.5L11 5.5v13l-4.5-4H3z"
PATHS = {
    "back": "M19 12H5M11 6l-6 6 6 6",
    "bell": "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20.5h4",
    "book": "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zM12 6v14",
    "bot": "M6 8h12l2 2v8l-2 2H6l-2-2v-8zM12 8V4M9 13v2M15 13v2M10.5 4h3",
    "cards": "M10 4h10v15H10zM10 6.5L3.5 8l3 12.5 6-1.5",
    "chart": "M4 4v16h16M8 15l4-5 3 3 5-7",
    "chat": "M5 4h14l2 2v9l-2 2h-8l-5 4v-4H5l-2-2V6z",
    "check": "M5 12.5l5 5L19.5 7",
    "clock": _DIAL + "M12 7v5l3.5 2",
    "close": "M6 6l12 12M18 6L6 18",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "crown": "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
    "down": "M6 9l6 6 6-6",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0z" + _ring(12, 12, 2.5),
    "first": "M6 5v14M18 6l-6 6 6 6",
    "flash": "M13 2L5 14h6l-1 8 9-13h-6z",
    "hint": "M9 17c0-3-3.5-4-3.5-8a6.5 6.5 0 0 1 13 0c0 4-3.5 5-3.5 8zM10 21h4",
    "info": _DIAL + "M12 11v6M12 7.4v.2",
    "last": "M18 5v14M6 6l6 6-6 6",
    "leave": "M10 4H4v16h6M9 12h12M16 7l5 5-5 5",
    "left": "M15 6l-6 6 6 6",
    "link": _DIAL + "M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18z",
    "lock": "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
    "menu": "M4 6h16M4 12h16M4 18h16",
    "minus": "M5 12h14",
    "moon": "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
    "mute": _SPEAKER + "M16 9.5l5 5M21 9.5l-5 5",
    "pause": "M8 5v14M16 5v14",
    "person": _ring(12, 8, 4) + "M4 21c0-8 16-8 16 0",
    "phone": "M8 2h8l2 2v16l-2 2H8l-2-2V4zM11 18h2",
    "play": "M7 4.5v15L19.5 12z",
    "plus": "M5 12h14M12 5v14",
    "replay": "M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15",
    "right": "M9 6l6 6-6 6",
    "save": "M12 3v12M7 10l5 5 5-5M4 20h16",
    "scores": "M4 4h16v16H4zM4 9.5h16M4 15h16M10 4v16",
    "search": _ring(10.5, 10.5, 6.5) + "M15.5 15.5L21 21",
    "settings": "M3 7h9M18 7h3M3 17h3M12 17h9" + _ring(15, 7, 3) + _ring(9, 17, 3),
    "shield": "M12 2.5l8 3V12c0 5-4 8-8 9.5C8 20 4 17 4 12V5.5zM8.5 12l2.5 2.5 4.5-5",
    "sound": _SPEAKER + "M15 9c1.5 2 1.5 4 0 6M18.5 6c3.5 4 3.5 8 0 12",
    "swap": "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
    "tea": "M4 10h13v5a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5zM17 11h1a3 3 0 0 1 0 6h-1M8 3v3M13 3v3",
    "up": "M6 15l6-6 6 6",
    "warning": "M12 3L2 20.5h20zM12 10v4M12 17.4v.2",
}


@lru_cache(maxsize=256)
def icon(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" viewBox="0 0 24 24">'
        f'<path d="{PATHS[name]}" fill="none" stroke="#{bytes(colour).hex()}" stroke-width="2" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (pixels, pixels))


@lru_cache(maxsize=32)
def emote(name: str, pixels: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(ASSETS / "emotes" / f"{name}.svg", (pixels, pixels))


def emblem(pixels: int) -> pygame.Surface:
    """The game's icon: a heart on a card on the felt."""
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 64 64">'
        '<rect x="2" y="2" width="60" height="60" rx="13" fill="#17603f" stroke="#f4c964" '
        'stroke-width="3"/><rect x="15" y="9" width="34" height="46" rx="5" fill="#faf5e8"/>'
        '<path d="M32 45C12 31 23 16 32 26 41 16 52 31 32 45z" fill="#c8202f"/></svg>'
    )
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (pixels, pixels))
