"""The bots: one seat's view in, a move out. numpy is imported only when a level needs it."""

import os
import time
from collections.abc import Callable

from lanhearts.bots import blunders, casual, easy
from lanhearts.bots.deduction import possible_cards
from lanhearts.bots.mistakes import Mistake, review
from lanhearts.bots.turn import Turn
from lanhearts.rules import Hand, Position

__all__ = ["LEVELS", "Mistake", "choose", "review"]

LEVELS = ("easy", "casual", "normal", "expert")
_GLANCE_S = 0.04  # the search with which normal checks a likely moon, or the end of the match

# Read when numpy is imported. Our matrices are small: more threads would only spin.
for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")


def choose(
    position: Position,
    level: str,
    *,
    seed: int = 0,
    think_s: float = 0.5,
    clock: Callable[[], float] = time.perf_counter,
) -> Hand:
    """The cards that `position.seat` passes, or a 1-tuple of the card it plays.

    The move depends only on the seat's view, `seed` and `think_s`, unless `clock` runs past
    `think_s` first. Raises `RulesError` if the position is impossible or the seat has no move.
    """
    if level not in LEVELS:
        raise ValueError(f"the levels are {', '.join(LEVELS)}, not {level!r}")
    turn = Turn.of(position)
    possible_cards(turn)
    if len(turn.legal) == 1:
        return turn.legal
    if level == "easy":
        return easy.choose(turn, seed)
    if level == "casual":
        return casual.choose(turn)

    from lanhearts.bots import expert, normal

    if level == "expert":
        return expert.choose(turn, seed, think_s, clock)
    if blunders.needs_thought(turn):
        return expert.choose(turn, seed, _GLANCE_S, clock=lambda: 0.0)
    return normal.choose(turn, seed)
