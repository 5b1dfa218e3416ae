"""`lanhearts play`: a quick match."""

import argparse

from lanhearts.cli.launch import launch
from lanhearts.cli.seating import add_player_options, add_table_options, chosen_setup
from lanhearts.views.intents import QuickMatch


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_player_options(parser)
    add_table_options(parser)


def run(args: argparse.Namespace) -> int:
    setup = chosen_setup(args)
    return launch(args, [QuickMatch(setup)], setup)
