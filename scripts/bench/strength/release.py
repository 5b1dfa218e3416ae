"""A level against the same level of an earlier release."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice
from random import Random

import numpy as np

from lanhearts import bots
from lanhearts.bots import arena, expert
from lanhearts.bots.bits import mask_of
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds
from lanhearts.rules import VARIANTS, Position, Rules
from scripts.bench.strength import earlier

JUDGING_WORLDS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkout", type=earlier.checkout, help="the earlier release's folder")
    parser.add_argument("level", choices=bots.LEVELS)
    parser.add_argument("--variant", choices=VARIANTS, default="classic")
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--matches", type=int, help="play so many duplicate matches")
    add("--deals", type=int, help="play so many duplicate deals")
    add("--judged", type=int, help="in so many deals, price the moves that differ by playouts")


def run(args: argparse.Namespace) -> None:
    rules, new = Rules(args.variant), partial(bots.choose, level=args.level, clock=lambda: 0.0)
    with earlier.player(args.checkout, args.level) as old:
        if args.judged:
            pairs = (arena.Pair(margin, 0) for margin in judged(rules, new, old, args.seed))
        else:
            pairs = arena.pairs(rules, new, old, args.seed, matches=bool(args.matches))
        wanted, played = args.judged or args.matches or args.deals, []
        for pair in islice(pairs, max(wanted, 2)):
            played.append(pair)
            if len(played) % 10 == 0 or len(played) == max(wanted, 2):
                print(summary(played, bool(args.matches)), flush=True)


def summary(played: list[arena.Pair], matches: bool) -> str:
    margin, reach = arena.mean_interval([pair.margin for pair in played])
    line = f"after {len(played)}: {margin:+.2f} ± {reach:.2f} points a deal"
    won, reach = arena.mean_interval([pair.wins / 2 for pair in played])
    return f"{line}, won {won:.1%} ± {reach:.1%}" if matches else line


def judged(rules: Rules, new: arena.Player, old: arena.Player, seed: int) -> Iterator[float]:
    """For one seat of each deal, what its new moves save over its old ones in fresh worlds.

    Far less noisy than playing, but it trusts the expert's own picture of the other seats.
    """
    rng, normal = np.random.default_rng(seed), partial(bots.choose, level="normal")
    for number in count(1):
        start = arena.dealt(rules, number, [0] * rules.players, Random(f"{seed} {number}"))
        played, _ = arena.play_deal(start, [normal] * rules.players)
        views = [start] if played.passes[0] else []
        views += [
            replace(played, plays=played.plays[:index])
            for index, play in enumerate(played.plays)
            if play.seat == 0
        ]
        yield sum(saving(view.seen_by(0), new, old, rng) for view in views)


def saving(view: Position, new: arena.Player, old: arena.Player, rng: np.random.Generator) -> float:
    moves = np.array([mask_of(new(view)), mask_of(old(view))])
    if moves[0] == moves[1]:
        return 0.0
    worth = expert.play_out(Worlds(Turn.of(view)), moves, JUDGING_WORLDS, rng, lambda: False)
    return float((worth[0] - worth[1]).mean())
