"""Keeps other people's text harmless: one line, no control characters, a bounded length."""

import unicodedata

NAME_LIMIT = 32
TABLE_NAME_LIMIT = 48
CHAT_LIMIT = 200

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
