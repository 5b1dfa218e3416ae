"""How often one baseline seat, standing in for a casual player, wins a match against a level."""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from lanhearts import bots
from lanhearts.bots import arena, baseline, casual
from lanhearts.bots.turn import Turn
from lanhearts.rules import Hand, Rules
from scripts.bench.strength.play import TABLES, Bot, play_match, table_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    names = list(map(table_name, TABLES))
    parser.add_argument("--level", choices=bots.LEVELS, default="casual")
    parser.add_argument("--matches", type=int, default=200, help="at each table")
    parser.add_argument("--tables", nargs="+", choices=names, default=names, metavar="TABLE")


def run(args: argparse.Namespace) -> None:
    def by_level(turn: Turn) -> Hand:
        return bots.choose(turn.position, args.level)

    bot = casual.choose if args.level == "casual" else by_level  # the same moves, sooner
    for rules in (rules for rules in TABLES if table_name(rules) in args.tables):
        wins, moons = map(
            sum, zip(*islice(matches(rules, bot, args.seed), args.matches), strict=True)
        )
        low, high = arena.share_interval(wins, args.matches)
        print(
            f"{table_name(rules):14} won {wins / args.matches:.1%} ({low:.1%} to {high:.1%}); "
            f"a fair share is {len(rules.side(0)) / rules.players:.1%}; "
            f"{moons / args.matches:.2f} moons a match against it",
            flush=True,
        )


def matches(rules: Rules, bot: Bot, seed: int) -> Iterator[tuple[float, int]]:
    """The baseline seat's share of each win, and the moons that other sides shot."""
    seated, side = [baseline.move, *[bot] * (rules.players - 1)], rules.side(0)
    for index in count():
        deals = list(play_match(rules, seated, Random(f"{seed} {table_name(rules)} {index}")))
        winners = deals[-1].winners
        moons = sum(deal.shooter not in (None, *side) for deal in deals)
        yield (0 in winners) * len(side) / len(winners), moons
