"""Keeps other people's text harmless: one line, no control characters, a bounded length."""

import unicodedata
from collections.abc import Iterable
from itertools import count

NAME_LIMIT = 32
TABLE_NAME_LIMIT = 48
CHAT_LIMIT = 200
PORTRAIT_LIMIT = 24

# Listed by hand because every node must agree on them, whatever its Unicode tables say.
_UNSAFE = dict.fromkeys(
    [
        *range(0x20),
        *range(0x7F, 0xA0),
        0x061C,
        0x200B,
        0x200E,
        0x200F,
        *range(0x2028, 0x202F),
        *range(0x2060, 0x2070),
        *range(0xD800, 0xE000),
        0xFEFF,
        *range(0xFFF9, 0xFFFC),
    ]
)
_SPACES = dict.fromkeys(map(ord, "\t\n\r"), " ")


def is_harmless(char: str) -> bool:
    return ord(char) not in _UNSAFE


def is_plain(text: str, limit: int) -> bool:
    """Whether text may be shown as it is."""
    return len(text) <= limit and text.strip(" ") != "" and text.translate(_UNSAFE) == text


def plain(text: str, limit: int) -> str:
    """Text without what could steer a terminal or turn a line around. May be empty."""
    kept = text[: limit * 8].translate(_SPACES).translate(_UNSAFE)
    return " ".join(unicodedata.normalize("NFC", kept).split())[:limit].rstrip()


def apart(name: str, others: Iterable[str]) -> str:
    """The name, with a number if one of the others has it too."""
    taken = {other.casefold() for other in others}
    marks = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: NAME_LIMIT - len(mark)] + mark for mark in marks)
    return next(each for each in names if each.casefold() not in taken)


def all_apart(names: Iterable[str], others: Iterable[str] = ()) -> tuple[str, ...]:
    taken = [*others]
    told: list[str] = []
    for name in names:
        told.append(apart(name, [*taken, *told]))
    return tuple(told)
