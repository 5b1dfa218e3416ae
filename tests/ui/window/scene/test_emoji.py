"""Emoji are pictures in any text, with no help from the system."""

import pygame
import pytest

from lanhearts.ui.window.kit.lettering import wrap
from lanhearts.ui.window.scene import emoji, fonts

ASTRONAUT = "🧑🏿\u200d🚀"
SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")


def is_coloured(text):
    shades = pygame.surfarray.array3d(fonts.render(text, 24, "white")).astype(int)
    return (shades.max(axis=2) - shades.min(axis=2)).max(initial=0) > 30


@pytest.mark.parametrize(
    "sign", [*"🌻🥰👍🎉🤣🔥😀☕⏰", "👍🏽", "🇦🇲", "❤\ufe0f", "1\ufe0f\u20e3", ASTRONAUT, SCOTLAND]
)
def test_an_emoji_is_one_coloured_picture(sign):
    assert is_coloured(f"Մամ {sign}")
    assert fonts.width(sign, 24) == fonts.width("🔥", 24)


@pytest.mark.parametrize("text", ["Q♠ ♥♦♣", "© 1 # ▶ ✔ ↔", "☕\ufe0e", "\ufe0f", "a\u200db"])
def test_suits_and_plain_signs_stay_text(text):
    assert not is_coloured(text)


@pytest.mark.parametrize("sign", ["🐱\u200d🐉", "🇿🇿"])
def test_an_unknown_sequence_is_shown_as_its_parts(sign):
    assert fonts.width(sign, 24) == 2 * fonts.width("🔥", 24)


def test_shortening_and_wrapping_never_cut_an_emoji():
    for room in range(40, 140, 7):
        pieces = [fonts.fit(ASTRONAUT * 9, 20, room)[:-1], *wrap(ASTRONAUT * 9, 20, room, False)]
        assert not "".join(piece.replace(ASTRONAUT, "") for piece in pieces)


def test_every_bundled_emoji_is_found_in_text_and_drawn():
    assert emoji.PACK.stat().st_size < 2_500_000
    for name, (page, line) in emoji._index().items():
        assert emoji.signs(name) == [name]
        assert "<use" not in emoji._lines(page)[line]
        assert emoji.picture(name, 8).get_bounding_rect()
