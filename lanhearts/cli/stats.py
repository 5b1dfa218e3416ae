"""`lanhearts stats`: a player's record in each game, and merging records."""

import argparse
import json
import sys
from collections.abc import Iterator

import msgspec

from lanhearts.archive import Archive, Game, Mistakes, Person, Statistics
from lanhearts.cli.archives import named, offer_merges, remark, repaired
from lanhearts.cli.errors import Failure
from lanhearts.cli.options import add_language_option
from lanhearts.i18n import _
from lanhearts.ui import archive_words, words
from lanhearts.ui.text.output import grid, padded, width

_BARS = "▁▂▃▄▅▆▇█"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print one JSON object, by variant")
    add("--mistakes", action="store_true", help="first let the coach review the latest matches")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--player", metavar="NAME", help="someone else who has played at this computer's tables")
    either("--merge", nargs="+", metavar="NAME", help="say that these records are one person's")
    either("--separate", metavar="NAME", help="undo a merge, or say that namesakes are two people")
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    with repaired(thorough=bool(args.player or args.merge)) as archive:
        if args.separate:
            _separate(archive, named(archive, args.separate))
            return 0
        people = _merge(archive, args.merge) if args.merge else _chosen(archive, args.player)
        games = archive.statistics(*people)
        found = {game: _mistakes(archive, people, game, args.mistakes) for game in games}
        if args.json:
            print(json.dumps({g.key: _as_json(games[g], found[g]) for g in games}))
        else:
            pages = ("\n".join(_page(game, games[game], found[game])) for game in games)
            print("\n\n".join(pages) or archive_words.nothing_yet())
        if len(people) > 1:
            sentence = _("These are the records of {names}, added up.")
            remark(sentence.format(names=words.listed(person.name for person in people)))
        if len(people) > 1 or not args.json:
            offer_merges(archive)
    return 0


def _chosen(archive: Archive, name: str | None) -> list[Person]:
    return named(archive, name) if name else [person for person in archive.people() if person.own]


def _mistakes(archive: Archive, people: list[Person], game: Game, review: bool) -> Mistakes | None:
    if len(people) != 1:
        return None
    if review:
        from lanhearts.coach import match_mistakes

        while archive.review_next(people[0], game, match_mistakes):
            if sys.stderr.isatty():
                remark(_("Looking for mistakes…"))
    found = archive.mistakes(people[0], game)
    return found if found.deals else None


def _as_json(record: Statistics, found: Mistakes | None) -> object:
    return msgspec.to_builtins(record) | {"mistakes": msgspec.to_builtins(found)}


def _merge(archive: Archive, names: list[str]) -> list[Person]:
    people = list(dict.fromkeys(person for name in names for person in named(archive, name)))
    if len(people) < 2:
        sentence = _("There is only one record of {name}; name the other one too.")
        raise Failure(sentence.format(name=people[0].name))
    archive.merge(people)
    sentence = _("{names} are now one person; “lanhearts stats --separate” undoes that.")
    remark(sentence.format(names=words.listed(person.name for person in people)))
    return [person for person in archive.people() if person.keys & people[0].keys]


def _separate(archive: Archive, people: list[Person]) -> None:
    if len(people) == 1:
        if not people[0].merged:
            sentence = _("There is only one record of {name}, so there is nothing to separate.")
            raise Failure(sentence.format(name=people[0].name))
        archive.separate(whole := people[0])
        people = [person for person in archive.people() if person.keys & whole.keys]
    archive.keep_apart(people)
    names = words.listed(sorted(person.name for person in people))
    print(_("{names} are different people.").format(names=names))


def _page(game: Game, record: Statistics, found: Mistakes | None) -> Iterator[str]:
    places = (f"{archive_words.place_name(n)} ×{times}" for n, times in enumerate(record.places, 1))
    rows = [*archive_words.figures(record), (_("Places"), "  ".join(places))]
    if len(record.trend) > 1:
        rows.append((_("Trend"), _sparkline([point.points_per_deal for point in record.trend])))
    yield archive_words.game_name(game)
    yield from map(str.rstrip, grid(rows))
    if found:
        yield "  " + archive_words.mistakes(found)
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
