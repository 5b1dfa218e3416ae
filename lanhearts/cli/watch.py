"""`lanhearts watch`: comes to a table as a spectator."""

import argparse

from lanhearts.cli.launch import launch
from lanhearts.cli.seating import add_player_options, add_table_argument
from lanhearts.views.intents import Join


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_argument(parser)
    add_player_options(parser)


def run(args: argparse.Namespace) -> int:
    return launch(args, [Join(args.table.strip(), args.password, watch=True)])
