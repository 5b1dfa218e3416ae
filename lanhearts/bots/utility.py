"""What a deal is worth to each seat: points early in a match, and winning it towards the end."""

import numpy as np

from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import Array
from lanhearts.rules import Rules
from lanhearts.rules.house import NO_TRICKS_POINTS

WIN_MOONS = 2.0  # what winning the match is worth in its last deal
LOSS_MOONS = 0.5  # what a lost match costs beyond that: even a seat far behind keeps it going
LAST_POINTS = 0.1  # what a point still counts then
HORIZON_DEALS = 8  # farther from the end than this, only points count


def shared(rules: Rules, points: Array) -> Array:
    """Each seat's points together with its partner's."""
    return points + np.roll(points, 2, axis=0) if rules.partners else points


def scores_after(batch: Batch) -> Array:
    """The scores once these finished deals are counted."""
    rules = batch.rules
    after = _scored(batch, subtract=rules.moon == "subtract")
    if rules.moon != "safe":
        return after
    beaten = (batch.penalty == batch.pack.total) & (after > after.min(axis=0))
    unsafe = beaten.any(axis=0) & ended(rules, batch.number, after)
    return np.where(unsafe, _scored(batch, subtract=True), after)


def _scored(batch: Batch, subtract: bool) -> Array:
    rules = batch.rules
    shooter = batch.penalty == batch.pack.total
    sun = rules.sun & (batch.tricks.max(axis=0) == rules.hand_size)
    spared = shared(rules, shooter.astype(np.int64))
    moon = rules.moon_points * (1 + sun) * ((not subtract) - spared)
    taken = shared(rules, batch.penalty)
    if rules.no_tricks_bonus:
        taken = taken + NO_TRICKS_POINTS * batch.trickless()
    gains = np.where(shooter.any(axis=0), moon, taken)
    after: Array = batch.scores + gains + shared(rules, batch.bonus)
    return np.where(after == rules.goal, after // 2, after) if rules.exact_reset else after


def ended(rules: Rules, played: int, scores: Array) -> Array:
    """The matches that are over with these scores."""
    over: Array = deals_left(rules, played, scores) <= 0
    if rules.ties == "play-on":
        over &= (scores == scores.min(axis=0)).sum(axis=0) == len(rules.side(0))
    return over


def deals_left(rules: Rules, played: int, scores: Array) -> Array:
    """About how many more deals the match will take; 0 or less if it is over."""
    if rules.deals:
        return np.full(scores.shape[1], float(rules.deals - played))
    highest_gain = 1.35 * rules.moon_points / rules.players
    left: Array = (rules.goal - scores.max(axis=0)) / highest_gain
    return left


def urgency(rules: Rules, number: int, scores: Array) -> Array:
    """From 0, far from the end of the match, to 1 in what should be its last deal."""
    left = deals_left(rules, number - 1, scores)
    rising: Array = np.minimum(np.maximum((HORIZON_DEALS - left) / (HORIZON_DEALS - 1), 0), 1)
    return rising


def win_chances(rules: Rules, played: int, scores: Array) -> Array:
    left = np.maximum(deals_left(rules, played, scores), 0)
    going_on = 0.22 * rules.moon_points * np.sqrt(left + 0.5)
    spread = np.where(ended(rules, played, scores), 0.01, going_on)
    odds = np.exp((scores.min(axis=0) - scores) / spread)
    return shared(rules, odds / odds.sum(axis=0))


def worth(batch: Batch) -> Array:
    """What these finished deals are worth to each seat, in points; more is better."""
    rules, after = batch.rules, scores_after(batch)
    gains = after - batch.scores
    rivals = rules.players - len(rules.side(0))
    margin = (gains.sum(axis=0) - shared(rules, gains)) / rivals - gains
    chances = win_chances(rules, batch.number, after)
    chances -= win_chances(rules, batch.number - 1, batch.scores)
    lost = ended(rules, batch.number, after) & (after > after.min(axis=0))
    match = rules.moon_points * (WIN_MOONS * chances - LOSS_MOONS * lost) + LAST_POINTS * margin
    weight = urgency(rules, batch.number, batch.scores)
    total: Array = (1 - weight) * margin + weight * match
    return total
