"""The expert level: the policy's best few moves, each played out in many likely worlds."""

import time
from collections.abc import Callable

import numpy as np

from lanhearts.bots import normal, policy, utility
from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import Array, lowest
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds
from lanhearts.rules import Hand

# Effort is counted in cards played out, so that a move depends on the seed and not on the machine.
# The clock only cuts a search short where the machine is too slow for this rate.
CARDS_PER_S = 250_000
PLAYOUTS_AT_ONCE = 1000
FEWEST_WORLDS, FIRST_WORLDS, MOST_WORLDS = 24, 64, 4000
FEWEST_MOVES, MOST_MOVES = 4, 8

# In moons. Before any playout, a move is taken to be worse than another by PRIOR_SLOPE for each
# unit by which the logarithm of its chance is lower, give or take a spread.
PRIOR_SLOPE, LEAST_LOG_CHANCE = 0.14 / 26, -12
PASS_SPREAD, PLAY_SPREAD = 0.55 / 26, 1.0 / 26
NEGLIGIBLE = 0.02 / 26
SURE_SPREADS = 2.2


class OutOfTime(Exception):
    pass


def choose(
    turn: Turn, seed: int, think_s: float, clock: Callable[[], float] = time.perf_counter
) -> Hand:
    deadline = clock() + 0.95 * think_s
    worlds = Worlds(turn)
    moves, logs = normal.ranked(turn, worlds.seen)
    # Even a move that the policy scorns gets a look: now and then it is a moon.
    kept = min(max(affordable(worlds, think_s) // FIRST_WORLDS, FEWEST_MOVES), MOST_MOVES)
    moves, logs = moves[:kept], np.maximum(logs[:kept], LEAST_LOG_CHANCE)
    rng = normal.generator(turn, seed)
    best = search(worlds, moves, logs, think_s, rng, lambda: clock() > deadline)
    return normal.spoken(worlds.seen, best, normal.generator(turn, seed))


def search(
    worlds: Worlds,
    moves: Array,
    logs: Array,
    think_s: float,
    rng: np.random.Generator,
    late: Callable[[], bool],
) -> int:
    """Race the moves, best first, on the same worlds; drop those that fall clearly behind."""
    playouts, seen = affordable(worlds, think_s), worlds.seen
    # Towards the end of a match more hangs on a move, so moves lie further apart.
    unit = seen.rules.moon_points * (1 + utility.urgency(seen.rules, seen.number, seen.scores)[0])
    results = np.zeros((len(moves), 0))
    while len(moves) > 1 and results.shape[1] < MOST_WORLDS:
        size = min(playouts, PLAYOUTS_AT_ONCE) // len(moves)
        size = size if results.size else min(size, FIRST_WORLDS)
        if size < FEWEST_WORLDS:
            break
        playouts -= size * len(moves)
        try:
            fresh = play_out(worlds, moves, size, rng, late)
        except OutOfTime:
            break
        results = np.hstack([results, fresh / unit])
        kept = contenders(results, logs, PASS_SPREAD if seen.to_pass else PLAY_SPREAD)
        moves, logs, results = moves[kept], logs[kept], results[kept]
    return int(moves[0])


def affordable(worlds: Worlds, think_s: float) -> int:
    """How many playouts fit into this time. Dealing a world is counted as a few more cards."""
    seen = worlds.seen
    cards = len(seen.rules.deck) - seen.plays + seen.to_pass
    return int(min(think_s, 3600) * CARDS_PER_S / (cards + 2))


def play_out(
    worlds: Worlds, moves: Array, size: int, rng: np.random.Generator, late: Callable[[], bool]
) -> Array:
    """What each move is worth in each of `size` worlds, if the policy plays on in every seat."""
    batch = finished(worlds, moves, size, rng, late)
    results: Array = utility.worth(batch)[worlds.seat].reshape(len(moves), size)
    return results


def finished(
    worlds: Worlds, moves: Array, size: int, rng: np.random.Generator, late: Callable[[], bool]
) -> Batch:
    """The same `size` worlds once for each move, played to their end."""
    batch = worlds.deal(size, rng).select(np.tile(np.arange(size), len(moves)))
    if batch.to_pass:
        batch.gave[worlds.seat] = moves.repeat(size)
        batch.exchange()
    else:
        batch.move(lowest(moves).repeat(size))
    weights = policy.shipped("policy")
    while not batch.over:
        if late():
            raise OutOfTime
        batch.move(policy.moves(weights, batch))
    return batch


def contenders(results: Array, logs: Array, spread: float) -> Array:
    """The moves that may yet prove best, the leader first, by playouts and the policy together."""
    worlds = results.shape[1]
    noise = (results - results.mean(axis=0)).var(axis=1).sum() / (len(results) - 1) / worlds
    # A rare disaster may not have come up yet, so playouts never count as free of noise.
    noise += (0.3 / worlds) ** 2
    trust = spread**2 / (spread**2 + noise)
    expected = trust * results.mean(axis=1) + (1 - trust) * PRIOR_SLOPE * logs
    order = np.argsort(-expected, kind="stable")
    doubt = trust * (results - results[order[0]]).var(axis=1) / worlds
    hopeful = expected + SURE_SPREADS * np.sqrt(doubt) > expected[order[0]] + NEGLIGIBLE
    hopeful[order[0]] = True
    kept: Array = order[hopeful[order]]
    return kept
