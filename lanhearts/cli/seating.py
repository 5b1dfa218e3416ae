"""The options of the commands that go to a table, and of those that open one."""

import argparse
from typing import get_args

from lanhearts import settings
from lanhearts.cli.errors import UsageError
from lanhearts.cli.options import (
    add_interface_option,
    add_language_option,
    add_rule_options,
    chosen_rules,
    number,
)
from lanhearts.rules import Rules
from lanhearts.text import NAME_LIMIT, TABLE_NAME_LIMIT, plain
from lanhearts.views.intents import Setup
from lanhearts.views.table import Level


def add_player_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", type=_name, help="your name at the table")
    add(
        "--ui",
        choices=("window", "text", "json", "none"),
        default="window",
        help="a window (the default), the terminal, JSON lines for scripts, or nothing",
    )
    add_language_option(parser)
    add("--auto", action="store_true", help="let a bot choose your moves")
    add("--bots", choices=get_args(Level), help="the level of the bots, and of --auto")
    add(
        "--think",
        type=number(0, 600),
        default=0.5,
        metavar="S",
        help="seconds that an expert bot may take for a move (default: 0.5)",
    )
    add(
        "--matches",
        type=_count,
        metavar="N",
        help="with --ui json or none: stay for N matches (default: 1)",
    )
    add("--record", metavar="FILE", help="write the match record there when the match ends")
    add("--password", type=typed_text, default="", metavar="TEXT", help="the table's password")
    add_interface_option(parser)


def add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("the table").add_argument
    add("--table", type=_table_name, default="", metavar="NAME", help="the table's name")
    add(
        "--wait-for",
        type=int,
        metavar="N",
        help="deal as soon as N people are seated, with bots in the other chairs",
    )
    add(
        "--pace",
        type=number(0, 100),
        default=1.0,
        metavar="X",
        help="scale the pauses made for human eyes; 0 is none (default: 1)",
    )
    add(
        "--grace",
        type=number(0, 86_400),
        default=30.0,
        metavar="S",
        help="seconds until a bot stands in for an absent player (default: 30)",
    )
    add("--no-hints", action="store_true", help="turn hints and tips off for the whole table")
    add_rule_options(parser)


def add_phones_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--phones", action="store_true", help="let guests join from their phones")


def add_table_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "table",
        nargs="?",
        type=typed_text,
        default="",
        metavar="TABLE",
        help="a name, an id or ADDRESS:PORT (default: the only table there is)",
    )


def chosen_setup(args: argparse.Namespace) -> Setup:
    rules = chosen_rules(args)
    seats = Rules.from_dict(rules).players
    if args.wait_for is not None and not 0 <= args.wait_for <= seats:
        raise UsageError(f"--wait-for must be from 0 to {seats}, as the table has {seats} seats")
    return Setup(
        name=args.table,
        rules=rules,
        bots=bot_level(args),
        pace=args.pace,
        grace_s=args.grace,
        wait_for=args.wait_for,
        password=args.password,
        hints=not args.no_hints,
    )


def bot_level(args: argparse.Namespace) -> Level:
    """People get the level they chose before; a script's match depends on its options alone."""
    level: Level | None = args.bots
    if level or args.ui not in ("window", "text"):
        return level or "normal"
    first_run = settings.Settings() if args.ui == "window" else settings.Settings(bots="normal")
    return settings.load(first_run)[0].bots


def typed_text(given: str) -> str:
    """Bytes that the locale could not decode arrive as surrogates, which cannot be sent on."""
    return given.encode(errors="surrogateescape").decode(errors="replace")


def _count(given: str) -> int:
    if given.isdecimal() and len(given) < 10 and int(given) > 0:
        return int(given)
    raise argparse.ArgumentTypeError(f"{given!r} is not a whole number from 1 up")


def _name(given: str, limit: int = NAME_LIMIT) -> str:
    if name := plain(typed_text(given), limit):
        return name
    raise argparse.ArgumentTypeError("a name needs at least one visible character")


def _table_name(given: str) -> str:
    return given and _name(given, TABLE_NAME_LIMIT)
