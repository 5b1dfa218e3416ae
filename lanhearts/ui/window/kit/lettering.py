"""Wrapping and fitting text, in pixels, remembered from frame to frame."""

from functools import lru_cache

import pygame

from lanhearts.ui.window.kit.theme import Colour
from lanhearts.ui.window.scene import emoji, fonts
from lanhearts.ui.window.scene.fonts import width


def line(
    text: str, size: int, smallest: int, room: int, colour: Colour, bold: bool
) -> tuple[pygame.Surface, bool]:
    """The text at the largest size that fits, and whether all of it is there."""
    shown, size = _fitted(text, size, smallest, room, bold)
    return fonts.render(shown, size, colour, bold=bold), shown == text


@lru_cache(maxsize=256)
def _fitted(text: str, size: int, smallest: int, room: int, bold: bool) -> tuple[str, int]:
    while size > smallest and width(text, size, bold) > room:
        size -= 1
    return fonts.fit(text, size, room, bold=bold), size


@lru_cache(maxsize=512)
def wrap(text: str, size: int, room: int, bold: bool) -> tuple[str, ...]:
    """Lines broken at spaces, and inside a word that is longer than a line."""
    lines = []
    for paragraph in text.splitlines():
        current = ""
        for word in paragraph.split(" "):
            longer = f"{current} {word}" if current else word
            if width(longer, size, bold) <= room:
                current = longer
                continue
            if current:
                lines.append(current)
            current = ""
            for letter in emoji.signs(word):
                if current and width(current + letter, size, bold) > room:
                    lines.append(current)
                    current = ""
                current += letter
        lines.append(current)
    return tuple(lines)
