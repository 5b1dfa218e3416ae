"""`lanhearts` without a command: the first screen."""

import argparse

from lanhearts.cli.errors import UsageError
from lanhearts.cli.launch import launch
from lanhearts.cli.seating import add_player_options, add_table_options, chosen_setup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_player_options(parser)
    add_table_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.ui in ("json", "none"):
        raise UsageError(f"--ui {args.ui} needs a command: play, host, join, watch or resume")
    return launch(args, [], chosen_setup(args))
