"""Text as pictures: DejaVu Sans, bundled emoji, and the system's fonts for other scripts."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import pygame
from pygame.typing import ColorLike

from lanhearts.paths import ASSETS
from lanhearts.ui.window.scene import emoji
from lanhearts.ui.window.scene.surface_cache import surface_cache

LONGEST = 1000  # characters; no line on any screen holds more
WIDEST_PX = 16000

# Asked in this order, and only for a character that DejaVu Sans cannot draw.
_SYSTEM_FONTS = (
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui"),
    *("ebrima", "segoeuisymbol", "segoeuiemoji"),
    *("arialunicodems", "arialunicode", "pingfangsc", "hiraginosansgb", "applesdgothicneo"),
    *("notosanscjksc", "notosanscjkjp", "wenquanyizenhei", "wenquanyimicrohei", "ipagothic"),
    *("notosansdevanagari", "notosansbengali", "notosanstamil", "notosansthai"),
    *("notosansethiopic", "droidsansfallback", "freesans", "freeserif", "symbola", "unifont"),
)
_FIRST_SYMBOL = "\u2000"  # every character before it is text unless a mark follows
_RIGHT_TO_LEFT = {"R": "Hebr", "AL": "Arab"}


def font(px: int, bold: bool = False) -> pygame.Font:
    """DejaVu Sans with an em of `px` pixels."""
    return _open(_bundled(bold), px)


def render(text: str, px: int, colour: ColorLike, bold: bool = False) -> pygame.Surface:
    """One line of any text, as high as `font(px)`. The surface is shared: copy it to change it."""
    return _render(text[:LONGEST], px, tuple(pygame.Color(colour)), bold)


@lru_cache(maxsize=4096)
def width(text: str, px: int, bold: bool = False) -> int:
    """How wide `render` makes this text."""
    return sum(face.size(run)[0] for face, run in _runs(text[:LONGEST], px, bold))


_measure = width


@lru_cache(maxsize=1024)
def fit(text: str, px: int, width: int, bold: bool = False) -> str:
    """The text if it fits in `width` pixels, else as much of it as fits before an ellipsis."""
    text = text[:LONGEST]
    if _measure(text, px, bold) <= width:
        return text
    signs = emoji.signs(text)
    fits, too_long = -1, len(signs)
    while too_long - fits > 1:
        middle = (fits + too_long) // 2
        if _measure("".join(signs[:middle]).rstrip() + "…", px, bold) <= width:
            fits = middle
        else:
            too_long = middle
    return "" if fits < 0 else "".join(signs[:fits]).rstrip() + "…"


@surface_cache.keeps
def _render(text: str, px: int, colour: tuple[int, ...], bold: bool) -> pygame.Surface:
    main = font(px, bold)
    if width(text, px, bold) > WIDEST_PX:
        text = fit(text, px, WIDEST_PX, bold)
    line = pygame.Surface((width(text, px, bold), main.get_height()), pygame.SRCALPHA)
    line.fill((*colour[:3], 0))
    left = 0
    for face, run in _runs(text, px, bold):
        try:
            picture = face.render(run, True, colour)
        except pygame.error:  # SDL refuses a run of no width, such as a lone accent
            continue
        line.blit(picture, (left, main.get_ascent() - face.get_ascent()))
        left += face.size(run)[0]
    return line


class _Pictures:
    """Stands where a font does, and draws one emoji."""

    def __init__(self, main: pygame.Font, px: int) -> None:
        self._side = max(1, min(round(px * 1.1), main.get_height()))
        self._size = self._side + 2 * (px // 14), main.get_height()
        self.get_ascent = main.get_ascent

    def size(self, _name: str) -> tuple[int, int]:
        return self._size

    def render(self, name: str, _smooth: bool, _colour: ColorLike) -> pygame.Surface:
        cell = pygame.Surface(self._size, pygame.SRCALPHA)
        picture = emoji.picture(name, self._side)
        cell.blit(picture, picture.get_rect(center=cell.get_rect().center))
        return cell


def _runs(text: str, px: int, bold: bool) -> list[tuple[pygame.Font | _Pictures, str]]:
    """The text in pieces that are each one emoji, or have one font and one direction."""
    if text.isascii() and text.isprintable():
        return [(font(px, bold), text)]
    runs: list[tuple[pygame.Font | _Pictures, str]] = []
    for is_text, signs in groupby(emoji.signs(text), lambda sign: not _pictures_in(sign)):
        if is_text:
            runs += _text_runs("".join(signs), px, bold)
        else:
            face = _Pictures(font(px, bold), px)
            runs += [(face, name) for sign in signs for name in _pictures_in(sign)]
    return runs


@lru_cache(maxsize=4096)
def _pictures_in(sign: str) -> list[str]:
    if len(sign) == 1 and sign < _FIRST_SYMBOL:
        return []
    return emoji.pictures_in(sign, has_glyph=_draws(_bundled(False), _drawable(sign[0])))


def _text_runs(text: str, px: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    letters = [letter for letter in map(_drawable, text) if letter]
    styles: list[tuple[str, str]] = []
    for letter in letters:
        goes_with_last = styles and unicodedata.category(letter) in ("Zs", "Mn", "Mc")
        script = _RIGHT_TO_LEFT.get(unicodedata.bidirectional(letter), "")
        styles.append(styles[-1] if goes_with_last else (_file_for(letter, bold), script))
    return [
        (_open(file, px, script), "".join(letter for _style, letter in run))
        for (file, script), run in groupby(zip(styles, letters, strict=True), lambda pair: pair[0])
    ]


def _drawable(letter: str) -> str:
    kind = unicodedata.category(letter)
    if kind in ("Cc", "Zl", "Zp"):
        return " "
    return "" if kind in ("Cs", "Cf") or "\ufe00" <= letter <= "\ufe0f" else letter


@cache
def _bundled(bold: bool) -> str:
    return str(ASSETS / "fonts" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))


@lru_cache(maxsize=4096)
def _file_for(letter: str, bold: bool) -> str:
    for file in (_bundled(bold), _bundled(False)):
        if _draws(file, letter):
            return file
    return next((file for file in _system_files() if _draws(file, letter)), _bundled(bold))


def _draws(file: str, letter: str) -> bool:
    # SDL has no direct question for this; a font draws all that it lacks as one and the same box.
    try:
        face = _open(file, 16)
        drawn, box = (face.render(each, True, "white") for each in (letter, "\U0010fffd"))
    except (pygame.error, OSError):
        return False
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(box, "RGBA")


@cache
def _system_files() -> tuple[str, ...]:
    installed = set(pygame.font.get_fonts())
    files = (pygame.font.match_font(name) for name in _SYSTEM_FONTS if name in installed)
    return tuple(file for file in files if file)


def _open(file: str, px: int, script: str = "") -> pygame.Font:
    if not pygame.font.get_init():
        pygame.font.init()
    return _opened(file, max(1, px), script)


@lru_cache(maxsize=96)
def _opened(file: str, px: int, script: str) -> pygame.Font:
    pygame.register_quit(_opened.cache_clear)  # a font does not outlive pygame.quit
    face = pygame.Font(file, px)
    if script:
        face.set_script(script)
        face.set_direction(pygame.DIRECTION_RTL)
    return face
