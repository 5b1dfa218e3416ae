"""Finds the moves of a finished deal that cost a seat most, judged by what it could see then."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from lanhearts.bots.turn import Turn
from lanhearts.rules import Hand, Malformed, Position


@dataclass(frozen=True)
class Mistake:
    index: int | None  # into the position's plays; None is the pass
    played: Hand
    better: Hand
    cost: float  # expected points


def review(
    position: Position,
    seat: int,
    *,
    think_s: float = 0.5,
    progress: Callable[[int, int], None] | None = None,
) -> list[Mistake]:
    """A seat's mistakes in a finished deal, costliest first. The same deal gives the same list.

    About `think_s` is spent on each move; `progress` hears (moves judged, moves in all), and may
    raise to stop the review. Raises `RulesError` if the deal is wrong or unfinished.
    """
    from lanhearts.bots import critique

    if not 0 <= seat < position.rules.players:
        raise Malformed(f"{seat} is not a seat at this table")
    if position.replay().phase != "over":
        raise Malformed("only a finished deal can be reviewed")
    choices, found = list(_choices(position, seat)), []
    for done, (index, turn, played) in enumerate(choices):
        if progress:
            progress(done, len(choices))
        if verdict := critique.improve(turn, played, think_s):
            found.append(Mistake(index, played, *verdict))
    if progress:
        progress(len(choices), len(choices))
    return sorted(found, key=lambda mistake: -mistake.cost)


def before(position: Position, seat: int, index: int | None) -> Position:
    """The position in which a seat chose play `index` or, for None, its pass."""
    passes = (None,) * len(position.passes) if index is None else position.passes
    return replace(position, passes=passes, plays=position.plays[: index or 0], seat=seat)


def _choices(position: Position, seat: int) -> Iterator[tuple[int | None, Turn, Hand]]:
    if gave := position.passes[seat]:
        yield None, Turn.of(before(position, seat, None)), gave
    for index, play in enumerate(position.plays):
        if play.seat == seat and len((turn := Turn.of(before(position, seat, index))).legal) > 1:
            yield index, turn, (play.card,)
