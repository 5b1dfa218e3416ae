"""Measures one bot against another, on duplicate deals or whole matches."""

import argparse
import json
import os
import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from lanhearts import bots
from lanhearts.bots import arena, baseline
from lanhearts.bots.protocol import Program, ProgramError
from lanhearts.bots.turn import Turn
from lanhearts.cli.advise import add_thinking_options
from lanhearts.cli.errors import Failure, UsageError
from lanhearts.cli.options import add_rule_options, chosen_rules, number
from lanhearts.rules import Hand, Position, Rules, cards

BUILT_IN = (*bots.LEVELS, "baseline", "random")
DEALS = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    who = f"{', '.join(BUILT_IN)}, or in quotes a command that speaks the advise protocol"
    parser.add_argument("first", metavar="A", help=who)
    parser.add_argument("second", metavar="B", help="its opponent, likewise")
    parser.add_argument(
        "--matches", type=int, metavar="N", help="play N duplicate matches, not single deals"
    )
    add_thinking_options(parser)
    parser.add_argument(
        "--patience",
        type=number(0.1, 86400),
        default=120,
        metavar="S",
        help="how long to wait for an outside program's move (default: 120)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    add_rule_options(parser)
    parser.epilog = (
        f"Without --matches, --deals N is the number of duplicate deals (default: {DEALS}). "
        "Ctrl-C stops early and prints the result so far."
    )


def run(args: argparse.Namespace) -> int:
    chosen, matches = chosen_rules(args), args.matches is not None
    wanted = args.matches if matches else chosen.pop("deals", DEALS)
    if wanted < 2:
        raise UsageError("an interval needs at least 2 deals or matches")
    played: list[arena.Pair] = []
    try:
        with ExitStack() as running, suppress(KeyboardInterrupt):
            sides = []
            for name in (args.first, args.second):
                sides.append(Side(name, args))
                running.callback(sides[-1].close)
            pairs = arena.pairs(Rules.from_dict(chosen), sides[0], sides[1], args.seed, matches)
            for pair in _with_progress(islice(pairs, wanted), wanted):
                played.append(pair)
    except ProgramError as error:
        raise Failure(str(error)) from None
    if len(played) < 2:
        raise Failure("stopped too early to measure anything")
    result = _result(played, sides, matches)
    print(json.dumps(result) if args.json else _sentences(result))
    return 0


class Side:
    """A player, and the time that it takes."""

    def __init__(self, name: str, args: argparse.Namespace) -> None:
        self.name, self.moves, self.spent_s = name, 0, 0.0
        self.clock = "CPU" if name in BUILT_IN else "wall"
        self._player = _player(name, args)

    def __call__(self, position: Position) -> Hand:
        clock = time.process_time if self.name in BUILT_IN else time.perf_counter
        started = clock()
        move = self._player(position)
        self.moves += 1
        self.spent_s += clock() - started
        return move

    def close(self) -> None:
        if isinstance(self._player, Program) and (cpu_s := self._player.close()):
            self.spent_s, self.clock = cpu_s, "CPU"


def _player(name: str, args: argparse.Namespace) -> arena.Player:
    if name in bots.LEVELS:
        # By processor time, so that a busy machine does not weaken the expert.
        thinking = {"seed": args.seed, "think_s": args.think, "clock": time.process_time}
        return partial(bots.choose, level=name, **thinking)
    if name == "baseline":
        return baseline.choose
    if name == "random":
        return partial(_any_move, Random(f"{args.seed} moves"))
    try:
        if not (words := shlex.split(name, posix=os.name != "nt")):
            raise ValueError("it is empty")
        return Program(name if os.name == "nt" else words, name, args.patience)
    except ValueError as error:
        raise UsageError(f"{name!r} is not a command: {error}") from None
    except ProgramError as error:
        raise UsageError(
            f"{error}; a player is a command or one of {', '.join(BUILT_IN)}"
        ) from None


def _any_move(rng: Random, position: Position) -> Hand:
    turn = Turn.of(position)
    return cards(rng.sample(turn.legal, position.rules.pass_size if turn.deal.passing else 1))


def _with_progress(pairs: Iterator[arena.Pair], wanted: int) -> Iterator[arena.Pair]:
    """On a terminal one line is rewritten; in a log a line is added now and then."""
    live, margins = sys.stderr.isatty(), []
    shown_at = time.monotonic()
    try:
        for pair in pairs:
            yield pair
            margins.append(pair.margin)
            due = time.monotonic() - shown_at > (0.2 if live else 10) or len(margins) == wanted
            if due and len(margins) > 1:
                margin, reach = arena.mean_interval(margins)
                line = f"{len(margins)}/{wanted}: {margin:+.2f} ± {reach:.2f}"
                print(f"\r{line:<40}" if live else line, end="" if live else "\n", file=sys.stderr)
                shown_at = time.monotonic()
    finally:
        if live:
            print(f"\r{'':<40}\r", end="", file=sys.stderr)


def _result(played: list[arena.Pair], sides: list[Side], matches: bool) -> dict[str, Any]:
    margin, reach = arena.mean_interval([pair.margin for pair in played])
    result = {
        "players": [
            {"name": side.name, "move_s": side.spent_s / max(side.moves, 1), "clock": side.clock}
            for side in sides
        ],
        "matches" if matches else "deals": len(played),
        "margin": margin,
        "interval": [margin - reach, margin + reach],
    }
    if matches:
        wins, total = sum(pair.wins for pair in played), 2 * len(played)
        result |= {"won": wins / total, "won_interval": arena.share_interval(wins, total)}
    return result


def _sentences(result: dict[str, Any]) -> str:
    first, second = (player["name"] for player in result["players"])
    unit, (low, high) = "matches" if "matches" in result else "deals", result["interval"]
    lines = [
        f"{first} against {second}, {result[unit]} duplicate {unit}",
        f"margin: {result['margin']:+.2f} points a deal (95% interval {low:+.2f} to {high:+.2f}); "
        f"above 0, {first} is ahead",
    ]
    if "won" in result:
        low, high = result["won_interval"]
        lines.append(f"matches won: {result['won']:.1%} (95% interval {low:.1%} to {high:.1%})")
    for player in result["players"]:
        took_ms = 1000 * player["move_s"]
        lines.append(f"{player['name']}: {took_ms:.1f} ms a move ({player['clock']} time)")
    return "\n".join(lines)
