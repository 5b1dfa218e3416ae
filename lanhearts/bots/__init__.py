"""The bots: one seat's view in, a move out."""

from collections.abc import Callable
from dataclasses import dataclass

from lanhearts.bots import baseline
from lanhearts.rules import Hand, Position

__all__ = ["LEVELS", "Mistake", "choose", "review"]

LEVELS = ("easy", "normal", "expert")


@dataclass(frozen=True)
class Mistake:
    index: int | None  # into the position's plays; None is the pass
    played: Hand
    better: Hand
    cost: float  # expected points


def choose(position: Position, level: str, *, seed: int = 0, think_s: float = 0.5) -> Hand:
    """The cards that `position.seat` passes, or a 1-tuple of the card it plays.

    Raises `RulesError` if the position is impossible or the seat has nothing to move.
    """
    if level not in LEVELS:
        raise ValueError(f"the levels are {', '.join(LEVELS)}, not {level!r}")
    return baseline.choose(position)


def review(
    position: Position,
    seat: int,
    *,
    think_s: float = 0.5,
    progress: Callable[[int, int], None] | None = None,
) -> list[Mistake]:
    """A seat's mistakes in a finished, open deal, costliest first.

    `think_s` is spent on each move; `progress` hears (moves judged, moves in all).
    """
    raise NotImplementedError
