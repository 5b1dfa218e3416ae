"""Emoji as bundled pictures, so that they look the same on every system."""

import io
import re
import unicodedata
import zipfile
from functools import cache, lru_cache

import pygame

from lanhearts.paths import ASSETS
from lanhearts.ui.window.scene.surface_cache import surface_cache

PACK = ASSETS / "emoji" / "twemoji.zip"

_AS_TEXT, _AS_PICTURE, _JOINER = "\ufe0e", "\ufe0f", "\u200d"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_MARKS = "[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_SYMBOL = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_SIGN = re.compile(f"{_FLAG}|.{_MARKS}(?:{_JOINER}{_SYMBOL}{_MARKS})*", re.DOTALL)
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 36 36">{}</svg>'


def signs(text: str) -> list[str]:
    """The text's characters, with those of one emoji kept together."""
    return _SIGN.findall(text)


def bare(sign: str) -> str:
    return sign.replace(_AS_PICTURE, "")


def pictures_in(sign: str, *, has_glyph: bool) -> list[str]:
    """The pictures that stand for a sign. Empty if it is text, as the suits are unless marked."""
    if len(sign) == 1:
        is_picture = sign >= "\U0001f000" or unicodedata.east_asian_width(sign) == "W"
        if has_glyph and not is_picture:
            return []
    if _AS_TEXT in sign and has_glyph:
        return []
    sign, known = bare(sign).replace(_AS_TEXT, ""), _index()
    if sign in known:
        return [sign]
    # A sequence that is newer than our set falls into its parts, as Unicode intends.
    parts = [each for part in sign.split(_JOINER) for each in ([part] if part in known else part)]
    return [part for part in parts if part in known] if parts and parts[0] in known else []


@surface_cache.keeps
def picture(name: str, px: int) -> pygame.Surface:
    page, line = _index()[name]
    return pygame.image.load_sized_svg(
        io.BytesIO(_SVG.format(_lines(page)[line]).encode()), (px, px)
    )


@cache
def _index() -> dict[str, tuple[str, int]]:
    return {
        name: (str(page), line)
        for page, names in enumerate(_lines("index"))
        for line, name in enumerate(names.split(" "))
    }


@lru_cache(maxsize=2)
def _lines(member: str) -> list[str]:
    with zipfile.ZipFile(PACK) as pack:
        return pack.read(member).decode().split("\n")
