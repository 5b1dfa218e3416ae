"""The expert's move, and why."""

from typing import NamedTuple

from lanhearts import bots
from lanhearts.bots.turn import Turn
from lanhearts.rules import Hand, IllegalMove, Position, cards
from lanhearts.views.advice import Reason

# The reasons that name nothing in the position.
GENERAL = frozenset({"did-best", "close", "no-difference", "outdone"})


class Advice(NamedTuple):
    move: Hand
    reason: Reason


def advise(position: Position, *, seed: int = 0, think_s: float = 0.5) -> Advice:
    """Raises `RulesError` if the position is impossible or its seat has no move.

    A slow machine takes longer rather than give another move, which a review might then fault.
    """
    move = bots.choose(position, "expert", seed=seed, think_s=think_s, clock=lambda: 0.0)
    return Advice(move, explain(position, move, seed=seed))


def explain(position: Position, move: Hand, *, seed: int = 0) -> Reason:
    """What speaks for a legal move, by the view of `position.seat` alone."""
    from lanhearts.coach.reasons import reason_for  # It needs numpy.

    turn = Turn.of(position)
    size = position.rules.pass_size if turn.deal.passing else 1
    if not len(move) == len(set(move) & set(turn.legal)) == size:
        code = "bad-pass" if turn.deal.passing else turn.deal.refusal(turn.seat, move[0])
        raise IllegalMove(code or "bad-pass", f"seat {turn.seat} may not move {' '.join(move)}")
    return reason_for(turn, cards(move), seed)
