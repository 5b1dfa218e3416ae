"""`lanhearts replay`: steps through a match record with all hands open."""

import argparse
from collections.abc import Iterator

from lanhearts.archive.moments import Moments
from lanhearts.cli.errors import Failure
from lanhearts.cli.options import add_language_option
from lanhearts.cli.verify import record_bytes
from lanhearts.i18n import _
from lanhearts.table import BadRecord, read_record
from lanhearts.ui import archive_words, window, words
from lanhearts.ui.text.output import grid
from lanhearts.views import DealResult, TableView


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a record, as --record or `history --export` writes it")
    add("--deal", type=int, metavar="N", help="go straight to deal N")
    add("--ui", choices=("window", "text"), default="window", help="text prints the deals instead")
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    try:
        view = read_record(record_bytes(args.file))
    except BadRecord as error:
        raise Failure(archive_words.cannot_replay(str(error))) from None
    first = 1 if args.deal is None else args.deal
    if not 1 <= first <= len(view.results):
        sentence = _("This match has no deal {number}; its last is deal {last}.")
        raise Failure(sentence.format(number=first, last=len(view.results)))
    if args.ui == "window":
        return _show(view, first - 1)
    chosen = view.results if args.deal is None else view.results[first - 1 : first]
    print("\n\n".join("\n".join(map(str.rstrip, _told(result))) for result in chosen))
    return 0


def _show(view: TableView, deal_index: int) -> int:
    from lanhearts.ui.window.archive import ReplayScreen

    try:
        return window.show(lambda app: ReplayScreen(app, view, deal_index))
    except window.NoDisplay as error:
        raise Failure(str(error)) from None


def _told(result: DealResult) -> Iterator[str]:
    position, names = result.position, [words.player_name(each) for each in result.players]
    yield _("Deal {number}").format(number=position.deal)
    yield from grid(
        [
            (
                name,
                archive_words.labels(hand or ()),
                f"→ {archive_words.labels(gift)}" if gift else "",
            )
            for name, hand, gift in zip(names, position.hands, position.passes, strict=True)
        ]
    )
    yield ""
    rows = [("", *names, "")]
    for number, trick in enumerate(Moments(position).last.tricks, 1):
        lead = trick.plays[0].seat
        played = (card.label + "*" * (seat == lead) for seat, card in sorted(trick.plays))
        rows.append((str(number), *played, archive_words.trick_taken(result, trick)))
    rows.append(("=", *map(str, result.scores), words.moon(result)))
    yield from grid(rows)
    yield "  " + _("* led the trick")
    if result.cheat or not result.verified:
        yield "  " + words.verdict(result)
