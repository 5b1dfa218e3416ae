"""Plays a few moves out on the same imagined deals, and notes what came of each."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from lanhearts.bots import normal, policy, utility
from lanhearts.bots.bits import Array, hand_of, lowest, mask_of, place
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds
from lanhearts.rules import Card, Hand
from lanhearts.views.advice import TRIAL_DEALS

Measure = Literal[
    "worth", "points", "queen", "jack", "moon", "their-moon", "won", "lost", "trick", "clean"
]
_UNWANTED = ("points", "queen", "their-moon", "lost", "trick")
_FRESH = 7919  # The worlds that picked a move would flatter it.


class Trials:
    """Move 0 is the one to explain. Each measure is an array of [move, trial deal]."""

    def __init__(self, turn: Turn, worlds: Worlds, moves: Sequence[Hand], seed: int) -> None:
        self.moves = list(moves)
        rules, seat = turn.deal.rules, turn.seat
        side = list(rules.side(seat))
        dealt = worlds.deal(TRIAL_DEALS, normal.generator(turn, seed + _FRESH))
        batch = dealt.select(np.tile(np.arange(TRIAL_DEALS), len(moves)))
        masks = np.array([mask_of(move) for move in moves]).repeat(TRIAL_DEALS)
        gone, taken = batch.gone.copy(), np.zeros(len(batch), np.int64)
        first: tuple[Array, Array] | None = None
        if batch.to_pass:
            batch.gave[seat] = masks
            batch.exchange()
        else:
            batch.move(lowest(masks))
        while True:
            if not batch.in_trick:
                trick, gone = batch.gone & ~gone, batch.gone.copy()
                taken |= np.where(np.isin(batch.turn, side), trick, 0)
                first = first or (batch.turn == seat, trick & batch.pack.penalties == 0)
            if batch.over:
                break
            batch.move(policy.moves(policy.shipped("policy"), batch))
        assert first is not None
        shot = batch.penalty == batch.pack.total
        moon, after = shot[side].any(axis=0), utility.scores_after(batch)
        ended = utility.ended(rules, batch.number, after)
        ahead = after[seat] == after.min(axis=0)
        measured: dict[Measure, Array] = {
            "worth": utility.worth(batch)[seat],
            "points": batch.penalty[side].sum(axis=0) * ~moon + batch.bonus[side].sum(axis=0),
            "queen": (taken >> place(Card.SQ) & 1) * ~moon,
            "jack": taken & batch.pack.counting & ~batch.pack.penalties != 0,
            "moon": moon,
            "their-moon": shot.any(axis=0) & ~moon,
            "won": ended & ahead,
            "lost": ended & ~ahead,
            "trick": first[0],
            "clean": first[1],
        }
        self._measured = {
            name: values.reshape(len(moves), -1).astype(float) for name, values in measured.items()
        }

    def count(self, measure: Measure, move: int = 0) -> int:
        """In how many of the trial deals this happened."""
        return int(self._measured[measure][move].sum())

    def gain(self, measure: Measure, rival: int, errors: float = 0.0) -> float:
        """How much better move 0 did than a rival, less so many standard errors."""
        ours, theirs = self._measured[measure][[0, rival]]
        gains = theirs - ours if measure in _UNWANTED else ours - theirs
        return float(gains.mean() - errors * gains.std() / math.sqrt(TRIAL_DEALS))

    def alike(self, rival: int) -> bool:
        """Whether a rival came to the same in every trial deal."""
        return bool((self._measured["worth"][0] == self._measured["worth"][rival]).all())


def likely_moves(turn: Turn, worlds: Worlds) -> list[Hand]:
    """The moves that a good player would think of, the likeliest first."""
    return [hand_of(mask) for mask in normal.ranked(turn, worlds.seen)[0]]
