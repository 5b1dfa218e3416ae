"""`lanhearts tables`: lists the tables on this network."""

import argparse
import asyncio
import json
import sys

from lanhearts.cli.errors import Failure
from lanhearts.cli.options import add_interface_option, add_language_option, number
from lanhearts.node.config import Config
from lanhearts.ui import words
from lanhearts.ui.json import seat_json
from lanhearts.ui.running import run_node
from lanhearts.ui.text.lobby import table_list
from lanhearts.views import AppView, Listing, Notice
from lanhearts.views.ports import Client


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON array")
    parser.add_argument(
        "--wait",
        type=number(0, 3600),
        default=2.0,
        metavar="S",
        help="seconds to look for (default: 2)",
    )
    add_interface_option(parser)
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    view = AppView(name="")

    async def look(node: Client) -> None:
        nonlocal view
        await asyncio.sleep(args.wait)
        view = node.view

    if failure := run_node(Config(name="", interface=args.interface, visitor=True), look):
        raise Failure(failure)
    for notice in view.notices:
        print(words.notice(notice), file=sys.stderr)
    if args.json:
        print(json.dumps([_as_json(table) for table in view.tables]))
    else:
        print("\n".join(table_list(view.tables)) or words.notice(Notice("no-such-table")))
    return 0


def _as_json(table: Listing) -> dict[str, object]:
    return {
        "id": table.id,
        "name": table.name,
        "address": table.address,
        "rules": {} if table.needs_newer else table.rules.to_dict(),
        "seats": [seat and seat_json(seat) for seat in table.seats],
        "started": table.started,
        "private": table.private,
        "needs_newer": table.needs_newer,
    }
