"""`lanhearts history`: lists past matches, and exports one's record."""

import argparse
import json
import os
from pathlib import Path

import msgspec

from lanhearts.archive import Archive, PastMatch
from lanhearts.cli.archives import repaired
from lanhearts.cli.errors import Failure, UsageError
from lanhearts.cli.options import add_language_option
from lanhearts.i18n import _
from lanhearts.ui import archive_words
from lanhearts.ui.text.output import grid
from lanhearts.views import Player

_SCREENFUL = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    either = parser.add_mutually_exclusive_group().add_argument
    either("--json", action="store_true", help="print one JSON array, the latest match first")
    either("--export", type=_count, metavar="N", help="save the record of match N; 1 is the latest")
    add = parser.add_argument
    add("--to", metavar="PATH", help="the file or folder to export to (default: this folder)")
    add("--limit", type=_count, metavar="N", help="list N matches (default: 20; with --json, all)")
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.to is not None and not args.export:
        raise UsageError("--to needs --export N")
    with repaired() as archive:
        if args.export:
            print(_export(archive, args.export, Path(os.path.expanduser(args.to or "."))))
        elif args.json:
            print(json.dumps([_as_json(match) for match in archive.matches(limit=args.limit)]))
        else:
            _list(archive, args.limit or _SCREENFUL)
    return 0


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) < 2**31):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 up")
    return int(text)


def _export(archive: Archive, number: int, target: Path) -> Path:
    found = archive.matches(skip=number - 1, limit=1)
    if not found:
        sentence = _("There is no match {number}; “lanhearts history” lists those there are.")
        raise Failure(sentence.format(number=number))
    return archive.export(found[0], target)


def _list(archive: Archive, limit: int) -> None:
    rows = [
        (
            str(number),
            archive_words.finished(match),
            archive_words.game_name(match.game),
            archive_words.own_result(match),
            archive_words.standings(match),
        )
        for number, match in enumerate(archive.matches(limit=limit), 1)
    ]
    print("\n".join(map(str.rstrip, grid(rows))) or archive_words.nothing_yet())
    if (total := archive.count()) > limit:
        print(
            _("The latest {shown} of {total}; --limit shows more.").format(shown=limit, total=total)
        )


def _as_json(match: PastMatch) -> dict[str, object]:
    left = [_player(player) | {"seat": seat} for seat, player in match.left]
    fields = {key: value for key, value in msgspec.structs.asdict(match).items() if key != "tally"}
    return fields | {"players": [*map(_player, match.players)], "left": left}


def _player(player: Player) -> dict[str, object]:
    level = {} if player.person else {"level": player.level}
    return {"name": player.name, "bot": player.person is None, **level}
