"""`lanhearts stats`: this player's record in each game."""

import argparse
import json
from collections.abc import Iterator

import msgspec

from lanhearts import paths
from lanhearts.archive import Archive, Game, Person, Statistics
from lanhearts.cli.errors import Failure
from lanhearts.cli.options import add_language_option
from lanhearts.i18n import _
from lanhearts.store import StoreError
from lanhearts.ui import archive_words, words
from lanhearts.ui.text.output import grid, padded, width

_BARS = "▁▂▃▄▅▆▇█"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object, by variant")
    parser.add_argument("--player", metavar="NAME", help="a guest who played here on a phone")
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    archive = Archive(paths.home())
    try:
        games = archive.statistics(_named(archive, args.player) if args.player else None)
    except StoreError as error:
        raise Failure(str(error)) from None
    if args.json:
        print(json.dumps({game.key: msgspec.to_builtins(each) for game, each in games.items()}))
    else:
        pages = ("\n".join(_page(game, record)) for game, record in games.items())
        print("\n\n".join(pages) or archive_words.nothing_yet())
    return 0


def _named(archive: Archive, name: str) -> Person:
    people = archive.people()
    for person in people:
        if person.name.casefold() == name.casefold():
            return person
    if not people:
        raise Failure(archive_words.nothing_yet())
    sentence = _("Nobody called {name} has played on this computer; it knows {names}.")
    raise Failure(sentence.format(name=name, names=words.listed(each.name for each in people)))


def _page(game: Game, record: Statistics) -> Iterator[str]:
    places = (f"{archive_words.place_name(n)} ×{times}" for n, times in enumerate(record.places, 1))
    rows = [*archive_words.figures(record), (_("Places"), "  ".join(places))]
    if len(record.trend) > 1:
        rows.append((_("Trend"), _sparkline([point.points_per_deal for point in record.trend])))
    yield archive_words.game_name(game)
    yield from map(str.rstrip, grid(rows))
    rivals: list[tuple[str, ...]] = [archive_words.rival_headings()]
    for rival in record.rivals:
        counts = rival.ahead, rival.level, rival.behind
        rivals.append((archive_words.rival_name(rival), *map(str, counts)))
    longest = max(width(row[0]) for row in rivals)
    yield ""
    yield from grid([(padded(name, longest), *rest) for name, *rest in rivals], right=True)


def _sparkline(values: list[float]) -> str:
    low, high = min(values), max(values)
    bars = (_BARS[round((value - low) / (high - low or 1) * (len(_BARS) - 1))] for value in values)
    return f"{''.join(bars)}  {low:.1f} … {high:.1f}"
