"""`lanhearts join`: takes a seat."""

import argparse

from lanhearts.cli.launch import launch
from lanhearts.cli.seating import add_phones_option, add_player_options, add_table_argument
from lanhearts.views.intents import Join, ServePhones


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_argument(parser)
    add_player_options(parser)
    add_phones_option(parser)


def run(args: argparse.Namespace) -> int:
    joining = Join(args.table.strip(), args.password)
    return launch(args, [joining, ServePhones()] if args.phones else [joining])
