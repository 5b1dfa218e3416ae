"""`lanhearts resume`: returns to the latest unfinished match."""

import argparse

from lanhearts.cli.launch import launch
from lanhearts.cli.seating import add_player_options
from lanhearts.views.intents import Resume


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_player_options(parser)


def run(args: argparse.Namespace) -> int:
    return launch(args, [Resume(args.password)])
