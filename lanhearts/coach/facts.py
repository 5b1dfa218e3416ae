"""A fact is something certain about a move, which may be the reason for it."""

from collections.abc import Callable
from typing import NamedTuple

from lanhearts.coach.situation import Situation
from lanhearts.coach.trials import Measure, Trials
from lanhearts.rules import Hand
from lanhearts.views.advice import Reason


class Fact(NamedTuple):
    find: Callable[[Situation, Hand], Reason | None]
    helps: Measure = "points"  # what a move of which it is true should do better on
    minor: bool = False  # it speaks of what is kept, more than of the move
    # A sentence that says "probably" is given only where the trial deals bear it out.
    borne_out: Callable[[Trials, int], bool] = lambda _trials, _rival: True
