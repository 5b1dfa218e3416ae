"""`lanhearts report`: writes a text file to send with a bug report."""

import argparse
import os
from pathlib import Path

from lanhearts.cli.errors import Failure
from lanhearts.cli.options import add_interface_option, add_language_option
from lanhearts.ui.report import ReportError, write_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", metavar="FILE", help="a file or a folder (default: this folder)")
    add_interface_option(parser)
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    target = Path(os.path.abspath(os.path.expanduser(args.to or ".")))
    try:
        print(write_report(target, args.interface))
    except ReportError as error:
        raise Failure(str(error)) from None
    return 0
