from random import Random

import pytest

from lanhearts.text import is_plain, plain


@pytest.mark.parametrize("name", ["Անի", "李雷", "نور", "O'Neil", "<b>x</b>", "👩‍👧"])
def test_a_name_in_any_script_is_kept(name):
    assert plain(name, 32) == name


def test_escape_codes_line_breaks_and_direction_marks_are_removed():
    assert plain("\x1b[2J a\r\nb\x9b\u202e\x00\ud800 ", 32) == "[2J a b"


def test_whatever_comes_in_what_comes_out_is_plain_or_empty():
    rng = Random(1)
    for _ in range(2000):
        codes = (
            rng.randrange(rng.choice([0x30, 0x2100, 0x110000])) for _ in range(rng.randrange(50))
        )
        cleaned = plain("".join(map(chr, codes)), 12)
        assert cleaned == "" or is_plain(cleaned, 12)
