"""Has the expert's playouts review a level's moves at every table, and groups the costly ones."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from random import Random

import numpy as np

from lanhearts import bots
from lanhearts.bots import arena, endings, expert, normal
from lanhearts.bots.bits import hand_of, lowest, mask_of
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds
from lanhearts.rules import Card, Hand, Rules
from scripts.bench.strength.play import TABLES, play_deal, table_name

SCREENING_WORLDS, CONFIRMING_WORLDS = 32, 200
COSTLY = 3 / 26  # in moons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", choices=bots.LEVELS)
    parser.add_argument("--moves", type=int, default=2500)
    parser.add_argument("--examples", type=int, default=3, help="to print of each kind")


def run(args: argparse.Namespace) -> None:
    rng, costs = np.random.default_rng(args.seed), []
    kinds: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for turn, played in islice(moves(args.level, args.seed), args.moves):
        better, cost = review(turn, played, rng)
        costs.append(26 * cost * (cost >= COSTLY))
        if cost >= COSTLY:
            kinds[kind(turn, played[0], better)].append((26 * cost, shown(turn, played[0], better)))
    mean, reach = arena.mean_interval(costs)
    print(f"{np.count_nonzero(costs)} of {len(costs)} cards cost 3 points or more, as in Classic")
    print(f"that is {100 * mean:.1f} ± {100 * reach:.1f} points in 100 cards")
    for name, found in sorted(kinds.items(), key=lambda item: -sum(cost for cost, _ in item[1])):
        print(f"{len(found)} times, {sum(cost for cost, _ in found):.0f} points: {name}")
        for cost, example in sorted(found, reverse=True)[: args.examples]:
            print(f"  {cost:4.1f} {example}")


def moves(level: str, seed: int) -> Iterator[tuple[Turn, Hand]]:
    """The cards that two seats choose, at each table in turn; those for four come thrice."""
    tables = [*TABLES, *(rules for rules in TABLES * 2 if rules.players == 4)]
    for number in count(1):
        rng, made = Random(f"{seed} {number}"), []
        rules = tables[number % len(tables)]

        def bot(turn: Turn, made: list[tuple[Turn, Hand]] = made) -> Hand:
            made.append((turn, bots.choose(turn.position, level)))
            return made[-1][1]

        play_deal(arena.dealt(rules, number, scores(rules, rng), rng), [bot] * rules.players)
        yield from (each for each in made if each[0].seat < 2 and not each[0].deal.passing)


def scores(rules: Rules, rng: Random) -> list[int]:
    """Those of any stage of a match."""
    highest = rng.random() * rules.goal
    each = [int(highest * rng.uniform(0.5, 1)) for _ in range(rules.players)]
    return [each[rules.side(seat)[0]] for seat in range(rules.players)]


def review(turn: Turn, played: Hand, rng: np.random.Generator) -> tuple[Card, float]:
    """The best other card and what it saves, in moons; 0 unless fresh worlds confirm it."""
    worlds, mine = Worlds(turn), mask_of(played)
    ranked = normal.ranked(turn, worlds.seen)[0]
    others = [move for move in ranked if not worlds.seen.equals(lowest(move[None]))[0] & mine][:3]
    if not others:
        return played[0], 0.0

    def savings(moves: list[int], size: int) -> np.ndarray:
        worth = expert.play_out(worlds, np.array([mine, *moves]), size, rng, lambda: False)
        return (worth[1:] - worth[0]) / turn.deal.rules.moon_points

    hints = savings(others, SCREENING_WORLDS).mean(axis=1)
    if hints.max() < 0.7 * COSTLY:
        return played[0], 0.0
    better = others[hints.argmax()]
    mean, reach = arena.mean_interval(savings([better], CONFIRMING_WORLDS)[0].tolist())
    return hand_of(better)[0], mean * (mean > reach)


def kind(turn: Turn, played: Card, better: Card) -> str:
    deal, rules = turn.deal, turn.deal.rules

    def action(card: Card) -> str:
        big = abs(rules.value(card)) > 5 and card.suit != "H"
        what = card if big or card > Card.SQ else "a heart" if card.suit == "H" else "a plain card"
        if deal.taking is None:
            return f"leads {what}"
        if card.suit is not deal.taking.card.suit:
            return f"throws {what}"
        return f"{'ducks' if card < deal.taking.card else 'overtakes'} with {what}"

    setting = " near the end" if endings.near(turn) else ""
    if len(deal.takers) == 1 and 4 * max(deal.points) > rules.moon_points:
        setting = " with its own moon on" if turn.seat in deal.takers else " with a moon on"
    return f"{action(played)}, where the expert {action(better)}{setting}"


def shown(turn: Turn, played: Card, better: Card) -> str:
    deal = turn.deal
    return (
        f"{table_name(deal.rules)}, seat {turn.seat}, scores {turn.position.scores} + "
        f"{deal.points}: {' '.join(turn.hand)} after [{' '.join(card for _, card in deal.trick)}]"
        f" plays {played}, not {better}{'; QS is out' * (Card.SQ in turn.unseen)}"
    )
