"""`lanhearts resume`: returns to an unfinished match, or lists them."""

import argparse
import json

from lanhearts import paths
from lanhearts.cli.errors import Failure, UsageError
from lanhearts.cli.launch import launch
from lanhearts.cli.seating import add_phones_option, add_player_options, typed_text
from lanhearts.views import Notice, Resumable
from lanhearts.views.intents import Resume, ServePhones


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "match",
        nargs="?",
        type=typed_text,
        default="",
        metavar="MATCH",
        help="a name or an id (default: the latest)",
    )
    add("--list", action="store_true", help="list the unfinished matches, the latest first")
    add("--json", action="store_true", help="with --list: print one JSON array")
    add_phones_option(parser)
    add_player_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.list and args.match:
        raise UsageError("--list takes no MATCH")
    if args.list:
        return _list(args.json)
    if args.json:
        raise UsageError("--json goes with --list; to play from a script, use --ui json")
    resuming = Resume(args.password, args.match.strip())
    return launch(args, [resuming, ServePhones()] if args.phones else [resuming])


def _list(as_json: bool) -> int:
    from lanhearts.ui import words
    from lanhearts.ui.text.lobby import saved_list

    saved = _unfinished()
    if as_json:
        print(json.dumps([_as_json(match) for match in saved]))
    else:
        lines = saved_list(saved, [match.id[:8] for match in saved])
        print("\n".join(lines) or words.notice(Notice("nothing-to-resume")))
    return 0


def _unfinished() -> list[Resumable]:
    """Read without a node, so that it also works beside a running game."""
    from lanhearts.node import bookmark
    from lanhearts.store import StoreError, profiles_in_use, stored_bookmarks

    try:
        profiles = [
            [bookmark.read(data).resumable(id, at) for id, data, at in stored_bookmarks(folder)]
            for folder in profiles_in_use(paths.home())
        ]
    except StoreError as error:
        raise Failure(str(error)) from None
    # Within a profile the order of writing counts, since a clock can be wrong.
    ranked = sorted(filter(None, profiles), key=lambda saved: saved[0].saved_at, reverse=True)
    return [match for saved in ranked for match in saved]


def _as_json(match: Resumable) -> dict[str, object]:
    return {
        "id": match.id,
        "name": match.name,
        "rules": match.rules.to_dict(),
        "players": match.players,
        "scores": match.scores,
        "phones": match.phones,
        "saved_at": match.saved_at,
    }
