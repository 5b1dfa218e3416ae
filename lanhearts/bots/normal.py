"""The normal level: the policy network's first thought."""

import numpy as np

from lanhearts.bots import blunders, policy, utility, worlds
from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import CARD_AT, Array, hand_of, lowest, mask_of
from lanhearts.bots.turn import Turn
from lanhearts.rules import Hand

PASSES_KEPT = 8


def choose(turn: Turn, seed: int) -> Hand:
    seen = worlds.seen(turn)
    moves, _ = ranked(turn, seen)
    return spoken(seen, int(moves[0]), generator(turn, seed))


def generator(turn: Turn, seed: int) -> np.random.Generator:
    """Randomness that depends on the seed and on the seat's view, and on nothing else."""
    return np.random.default_rng([seed % 2**64, mask_of(turn.hand), len(turn.position.plays)])


def ranked(turn: Turn, seen: Batch) -> tuple[Array, Array]:
    """The distinct moves as masks, best first, and the logarithm of each one's chance."""
    if seen.to_pass:
        return _ranked_passes(seen)
    distinct, deals = policy.choices(seen)
    if not len(deals):
        return 1 << lowest(distinct), np.zeros(1)
    menu = policy.Menu.of(seen, distinct, deals)
    at_stake = utility.urgency(seen.rules, seen.number, seen.scores)[0] > 0.5
    by_card = blunders.handicaps(turn, at_stake)
    offered = [CARD_AT[place] for place in menu.places]
    handicaps = [by_card[c] + blunders.WRONG * blunders.leads_a_dead_suit(turn, c) for c in offered]
    logs = menu.log_chances(menu.scores(policy.shipped("policy")) - handicaps)
    order = np.argsort(-logs, kind="stable")
    order = order[np.isfinite(logs[order])]
    return 1 << menu.places[order], logs[order]


def spoken(seen: Batch, move: int, rng: np.random.Generator) -> Hand:
    """A move as cards. Of equal cards it takes any, so that its choice tells the others nothing."""
    if seen.to_pass:
        return hand_of(move)
    equals = hand_of(seen.equals(lowest(np.array([move])))[0])
    return (equals[rng.integers(len(equals))],)


def _ranked_passes(seen: Batch) -> tuple[Array, Array]:
    """A beam search, a card at a time, that adds up the orders in which a pass can be picked."""
    seat, beam, logs = seen.turn[0], seen, np.zeros(1)
    for _ in range(seen.rules.pass_size):
        menu = policy.Menu.of(beam, policy.choices(beam)[0], np.arange(len(beam)))
        logs = logs[menu.deal] + menu.log_chances(menu.scores(policy.shipped("policy")))
        beam = beam.select(menu.deal)
        beam.move(menu.places)
        _, first, same = np.unique(beam.gave[seat], return_index=True, return_inverse=True)
        logs = np.log(np.bincount(same, np.exp(logs)) + 1e-30)
        kept = np.argsort(-logs, kind="stable")[:PASSES_KEPT]
        beam, logs = beam.select(first[kept]), logs[kept]
    return beam.gave[seat], logs
