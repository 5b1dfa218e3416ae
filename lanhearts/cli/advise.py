"""Answers each position on stdin with a bot's move."""

import argparse

from lanhearts import bots
from lanhearts.bots.protocol import written
from lanhearts.cli.lines import answer_lines
from lanhearts.cli.options import number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level", choices=bots.LEVELS, default="normal", help="who advises (default: normal)"
    )
    add_thinking_options(parser)


def add_thinking_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--think",
        type=number(0, 3600),
        default=0.5,
        metavar="S",
        help="the most seconds that the expert takes for a move (default: 0.5)",
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the same seed repeats a run (default: 0)"
    )


def run(args: argparse.Namespace) -> int:
    return answer_lines(
        lambda position: written(
            bots.choose(position, args.level, seed=args.seed, think_s=args.think)
        )
    )
