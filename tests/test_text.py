from random import Random

import pytest

from lanhearts.text import NAME_LIMIT, all_apart, is_plain, plain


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


def test_equal_names_are_numbered_within_the_limit():
    assert all_apart(["Ani", "ANI", "Ani (2)"]) == ("Ani", "ANI (2)", "Ani (2) (2)")
    assert all_apart(["x" * NAME_LIMIT] * 2)[1] == "x" * (NAME_LIMIT - 4) + " (2)"
