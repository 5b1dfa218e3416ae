"""Random tables to train on: every variant, seat count, house rule and stage of a match."""

import numpy as np

from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import place
from lanhearts.rules import VARIANTS, Rules


def random_rules(rng: np.random.Generator, classic: bool) -> Rules:
    variant = "classic" if classic else str(rng.choice([*VARIANTS, "teams"]))
    players = 4
    if not classic and not VARIANTS[variant].partners:
        players = int(rng.choice([3, 5, 6] if variant == "classic" else [3, 4, 4, 4, 4, 5, 6]))
    rarely = 0.08 if classic else 0.2
    return Rules(
        variant,
        players,
        queen_breaks_hearts=bool(rng.random() < rarely),
        first_trick_points=bool(rng.random() < rarely),
        deals=int(rng.integers(2, 9)) if rng.random() < rarely / 2 else None,
        moon="subtract" if rng.random() < rarely else "add",
        sun=bool(rng.random() < rarely),
        exact_reset=bool(rng.random() < rarely),
    )


def random_scores(rng: np.random.Generator, rules: Rules, size: int) -> np.ndarray:
    """Level scores in some deals; in the others a match under way, often near its end."""
    highest = rules.goal * (1 - rng.random(size) ** 1.5) * (rng.random(size) < 0.4)
    shares = rng.uniform(0.35, 1, (rules.players, size))
    if rules.partners:
        shares[2:] = shares[:2]
    return (highest * shares / shares.max(axis=0)).astype(np.int64)


def random_hands(rng: np.random.Generator, rules: Rules, size: int) -> np.ndarray:
    deck = np.array([1 << place(card) for card in rules.deck])
    shuffled = rng.permuted(np.tile(deck, (size, 1)), axis=1)
    return np.ascontiguousarray(shuffled.reshape(size, rules.players, -1).sum(axis=2).T)


def random_batch(rng: np.random.Generator, size: int, classic: bool) -> Batch:
    rules = random_rules(rng, classic)
    number = int(rng.integers(1, (rules.deals or 60) + 1))
    return Batch(rules, number, random_scores(rng, rules, size), random_hands(rng, rules, size))
