"""Answers each position on stdin with a bot's move."""

import argparse
from collections.abc import Mapping
from typing import Any

from lanhearts import bots, coach
from lanhearts.bots.protocol import written
from lanhearts.cli.lines import answer_lines
from lanhearts.cli.options import number
from lanhearts.rules import Position
from lanhearts.ui.words.coach import why


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--level", choices=bots.LEVELS, default="normal", help="who advises (default: normal)"
    )
    parser.add_argument(
        "--explain", action="store_true", help="also say why: a `reason` code, and `why` in words"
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
    def answer(position: Position) -> Mapping[str, Any]:
        move = bots.choose(position, args.level, seed=args.seed, think_s=args.think)
        if not args.explain:
            return written(move)
        reason = coach.explain(position, move, seed=args.seed)
        return {**written(move), "reason": reason.code, "why": why(reason)}

    return answer_lines(answer)
