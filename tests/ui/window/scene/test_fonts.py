"""Any text can be measured, shortened and drawn."""

import random

import pygame
import pytest

from lanhearts.ui.window.scene import fonts


def pixels(text):
    return pygame.image.tobytes(fonts.render(text, 20, "white"), "RGBA")


@pytest.mark.parametrize("text", ["", " ", "\0", "\ud800", "\u0301", "a\nb", "שלום", "W" * 99_999])
def test_odd_text_is_one_line(text):
    assert fonts.render(text, 40, "white").height == fonts.font(40).get_height()


def test_random_text_is_as_wide_as_it_measures():
    chance = random.Random(1)
    for _text in range(60):
        text = "".join(chr(chance.randrange(chance.choice([0x700, 0x110000]))) for _ in range(5))
        assert fonts.render(text, 16, "white", True).width == fonts.width(text, 16, True)


def test_armenian_letters_and_suits_each_have_a_shape():
    letters = "ԱԲաբև♣♦♥♠\U0010fffd"
    assert len(set(map(pixels, letters))) == len(letters)


def test_a_letter_that_the_bundled_font_lacks_comes_from_the_system(monkeypatch):
    bold, regular = fonts._bundled(True), fonts._bundled(False)
    only_in_bold = "\U0001d5d4"
    assert not fonts._draws(regular, only_in_bold)
    monkeypatch.setattr(fonts, "_system_files", lambda: ("no such font", bold))
    assert fonts._file_for.__wrapped__(only_in_bold, False) == bold


def test_fit_keeps_what_fits_and_ends_the_rest_in_an_ellipsis():
    name = "Հովհաննես Թումանյան"
    assert fonts.fit(name, 16, 999) == name
    assert fonts.fit(name, 16, 1) == ""
    for room in range(20, fonts.width(name, 16), 9):
        short = fonts.fit(name, 16, room)
        assert short.endswith("…") and name.startswith(short[:-1])
        assert fonts.width(short, 16) <= room


def test_text_can_be_drawn_after_pygame_was_shut_down():
    before = fonts.font(23).size("Hearts")
    pygame.quit()
    assert fonts.font(23).size("Hearts") == before
