"""`lanhearts verify`: checks a match record from its first byte to its last."""

import argparse
import os
from functools import partial
from itertools import islice
from pathlib import Path

from lanhearts.cli.errors import Failure
from lanhearts.cli.options import add_language_option
from lanhearts.i18n import _
from lanhearts.table import BadRecord, first_cheat, read_record
from lanhearts.ui import words

_LARGEST_RECORD = 256 * 2**20
_PIECE = 2**16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, as --record writes it")
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    data = record_bytes(args.file)
    try:
        table = read_record(data)
    except BadRecord as error:
        raise _rejected(args.file, str(error)) from None
    if cheated := next((result for result in table.results if result.cheat), None):
        raise _rejected(args.file, first_cheat(data) or words.verdict(cheated))
    for result in table.results:
        if not result.verified:
            deal = _("Deal {number}").format(number=result.position.deal)
            print(f"{deal}: {words.verdict(result)}")
    verified = sum(result.verified for result in table.results)
    sentence = _("The record is intact. Deals verified: {verified} of {deals}.")
    print(sentence.format(verified=verified, deals=len(table.results)))
    print(words.tally((words.player_name(seat), seat.score) for seat in table.seats if seat))
    print(words.winners(table) or _("The match is not finished."))
    return 0


def record_bytes(name: str) -> bytes:
    try:
        with Path(os.path.expanduser(name)).open("rb") as file:
            # One read of the limit would reserve that much memory, however short the file.
            pieces = iter(partial(file.read, _PIECE), b"")
            return b"".join(islice(pieces, _LARGEST_RECORD // _PIECE))
    except OSError as error:
        sentence = _("The record {file} cannot be read ({cause}); check its name.")
        raise Failure(sentence.format(file=name, cause=error.strerror)) from None


def _rejected(file: str, reason: str) -> Failure:
    sentence = _("{file} fails the check: {reason}.")
    return Failure(sentence.format(file=file, reason=reason.rstrip(".")))
