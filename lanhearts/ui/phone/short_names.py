"""Names cut to fit a phone's plates, so that no two of them look the same."""

from collections.abc import Sequence
from itertools import takewhile

LIMIT = 20
_TAIL = 10


def short_names(names: Sequence[str]) -> list[str]:
    """A long name loses its end; if another begins alike, it loses what the two share instead."""
    return [_shortened(name, names) for name in names]


def _shared(one: str, other: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def _shortened(name: str, names: Sequence[str]) -> str:
    if len(name) <= LIMIT:
        return name
    shared = max((_shared(name, other) for other in names if other != name), default=0)
    if shared < LIMIT - 3:
        return f"{name[: LIMIT - 1].rstrip()}…"
    word = name.rfind(" ", 0, shared + 1) + 1
    start = word if shared - word < _TAIL - 2 else shared - 3
    tail = name[start:] if len(name) - start <= _TAIL else f"{name[start : start + _TAIL - 1]}…"
    return f"{name[: LIMIT - len(tail) - 1].rstrip()}…{tail}"
