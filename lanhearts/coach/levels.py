"""When to suggest stronger or gentler bots."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import get_args

from lanhearts.views.table import Level

_LEVELS: tuple[Level, ...] = get_args(Level)
RUN, RUN_OF_TWO_SIDES = 3, 4  # Between two sides, three in a row is too often luck.
DROUGHT = 2  # times the number of sides: so many matches without a win count as a run of losses


def suggest_level(played: Sequence[tuple[Level, int, int]]) -> Level | None:
    """The next level up or down, after a run at the latest level; then not until the next run.

    `played` holds finished matches, the oldest first: the bots' level, the player's place counting
    from 1, and the number of sides.
    """
    if not played:
        return None
    level, _, sides = played[-1]
    latest = list(takewhile(lambda match: match[0] == level, reversed(played)))

    def ends_run(length: int, counts: Callable[[int, int], bool]) -> bool:
        run = len(list(takewhile(lambda match: counts(*match[1:]), latest)))
        return run > 0 and run % length == 0

    run, at = RUN if sides > 2 else RUN_OF_TWO_SIDES, _LEVELS.index(level)
    if ends_run(run, lambda place, _of: place == 1):
        return _LEVELS[at + 1] if at + 1 < len(_LEVELS) else None
    last = ends_run(run, lambda place, of: place == of)
    if last or ends_run(DROUGHT * sides, lambda place, _of: place > 1):
        return _LEVELS[at - 1] if at else None
    return None
