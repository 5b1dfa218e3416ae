"""`lanhearts host`: opens a table."""

import argparse

from lanhearts.cli.launch import launch
from lanhearts.cli.seating import (
    add_phones_option,
    add_player_options,
    add_table_options,
    chosen_setup,
)
from lanhearts.views.intents import OpenTable, ServePhones


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_player_options(parser)
    add_table_options(parser)
    parser.add_argument("--no-seat", action="store_true", help="host and watch, but do not play")
    add_phones_option(parser)


def run(args: argparse.Namespace) -> int:
    setup = chosen_setup(args)
    opening = OpenTable(setup, seated=not args.no_seat)
    return launch(args, [opening, ServePhones()] if args.phones else [opening], setup)
