"""Judges one move against the expert's, and objects only when sure."""

import math

import numpy as np

from lanhearts.bots import expert, normal
from lanhearts.bots.bits import lowest, mask_of
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds
from lanhearts.rules import Hand

LEAST_COST = 0.5 / 26  # in moons
SURE_ERRORS = 3.0
FEWEST_WORLDS = 100
HINT_S = 0.5  # for which a hint thinks, unless told otherwise


def improve(turn: Turn, played: Hand, think_s: float) -> tuple[Hand, float] | None:
    """The expert's move and the points that it saves, if it is clearly better than `played`."""
    better = expert.choose(turn, 0, think_s, clock=lambda: 0.0)
    return _priced(turn, better, played, think_s)


def as_hinted(
    turn: Turn, played: Hand, verdict: tuple[Hand, float], think_s: float
) -> tuple[Hand, float] | None:
    """A quick verdict, again with the move that a hint gives, so that the two never disagree."""
    hinted = expert.choose(turn, 0, HINT_S, clock=lambda: 0.0)
    return verdict if hinted == verdict[0] else _priced(turn, hinted, played, think_s)


def _priced(turn: Turn, better: Hand, played: Hand, think_s: float) -> tuple[Hand, float] | None:
    worlds, rules = Worlds(turn), turn.position.rules
    moves = np.array([mask_of(better), mask_of(played)])
    if better == played or (not turn.deal.passing and _equal(worlds, *moves)):
        return None
    # Fresh worlds: those that picked the better move would flatter it.
    rng = normal.generator(turn, 1)
    size = min(max(expert.affordable(worlds, think_s) // 2, FEWEST_WORLDS), expert.MOST_WORLDS)
    rounds = math.ceil(2 * size / expert.PLAYOUTS_AT_ONCE)
    results = np.hstack(
        [expert.play_out(worlds, moves, size // rounds, rng, lambda: False) for _ in range(rounds)]
    )
    # A point taken is also a point that the others do not take; count it once.
    rivals = 1 if rules.partners else rules.players - 1
    saved = (results[0] - results[1]) * rivals / (rivals + 1)
    cost, error = float(saved.mean()), saved.std() / math.sqrt(len(saved))
    if cost < max(LEAST_COST * worlds.seen.pack.total, SURE_ERRORS * error):
        return None
    return better, cost


def _equal(worlds: Worlds, one: int, other: int) -> bool:
    return bool(worlds.seen.equals(lowest(np.array([one | other])))[0] & max(one, other))
