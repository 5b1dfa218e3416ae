"""`lanhearts standings`: everyone who has played at this computer's tables, the best first."""

import argparse
import json
from collections.abc import Iterator

import msgspec

from lanhearts.archive import Archive, Game, Standing
from lanhearts.cli.archives import offer_merges, repaired
from lanhearts.cli.errors import UsageError
from lanhearts.cli.options import add_language_option
from lanhearts.i18n import _
from lanhearts.rules import VARIANTS, Malformed, Rules
from lanhearts.rules.variants import SEATINGS
from lanhearts.ui import archive_words
from lanhearts.ui.text.output import grid, padded, width


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print one JSON array, the highest rating first")
    add("--variant", choices=list(VARIANTS), help="only this game (default: all together)")
    add("--players", type=int, choices=list(SEATINGS), help="its seats (default: 4)")
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    game = _chosen_game(args)
    with repaired() as archive:
        rows = archive.standings(game)
        if args.json:
            print(json.dumps(_as_json(archive, rows, game)))
        elif rows:
            print("\n".join(map(str.rstrip, _page(rows, game))))
            offer_merges(archive)
        else:
            print(archive_words.nothing_yet())
    return 0


def _chosen_game(args: argparse.Namespace) -> Game | None:
    if not (args.variant or args.players):
        return None
    try:
        return Game.of(Rules(args.variant or "classic", args.players or 4))
    except Malformed as error:
        raise UsageError(str(error)) from None


def _as_json(archive: Archive, rows: list[Standing], game: Game | None) -> list[object]:
    games: dict[str, dict[str, object]] = {row.name: {} for row in rows}
    for each in [game] if game else archive.games():
        for row in archive.standings(each):
            figures = {"matches": row.matches, "wins": row.wins, "rating": row.rating}
            games.setdefault(row.name, {})[each.key] = figures
    return [msgspec.to_builtins(row) | {"games": games[row.name]} for row in rows]


def _page(rows: list[Standing], game: Game | None) -> Iterator[str]:
    longest = max(width(row.name) for row in rows)
    table = [("", padded("", longest), *archive_words.standing_headings())]
    for place, row in zip(archive_words.ranks(rows), rows, strict=True):
        table.append((str(place), padded(row.name, longest), *archive_words.standing_figures(row)))
    yield archive_words.game_name(game) if game else archive_words.all_games()
    yield from grid(table, right=True)
    if any(row.provisional for row in rows):
        yield "  " + archive_words.provisional_note()
    if met := [(row.name, archive_words.head_to_head(row.rivals)) for row in rows if row.rivals]:
        yield ""
        yield _("Head to head")
        yield from grid(met)
