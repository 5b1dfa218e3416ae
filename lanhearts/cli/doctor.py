"""`lanhearts doctor`: finds out why computers cannot see or reach each other."""

import argparse
import json
import shutil
import sys
import textwrap

from lanhearts import eventloop, paths
from lanhearts.cli.errors import Failure
from lanhearts.cli.options import add_interface_option, add_language_option
from lanhearts.i18n import _
from lanhearts.net import Address, LanError
from lanhearts.net.doctor.diagnosis import Finding, examine
from lanhearts.net.identity import Identity
from lanhearts.store import stored_key
from lanhearts.ui.doctor_words import advice


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address",
        nargs="?",
        type=_address,
        metavar="ADDRESS[:PORT]",
        help="also try the computer that shows this address",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON array")
    add_interface_option(parser)
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    if sys.stderr.isatty():
        print(_("Listening for other computers. Keep lanhearts open on them…"), file=sys.stderr)
    secret_key = stored_key(paths.home())
    own_key = Identity(secret_key).key if secret_key else None
    try:
        findings = eventloop.run(examine(args.interface, args.address, own_key))
    except LanError as error:
        raise Failure(str(error)) from None
    if args.json:
        print(json.dumps([_as_json(finding) for finding in findings]))
    else:
        print("\n\n".join(map(_as_text, findings)))
    return 0


def _address(text: str) -> Address:
    if address := Address.parse(text):
        return address
    raise argparse.ArgumentTypeError(f"{text!r} is not an address such as 192.168.1.20:24747")


def _as_json(finding: Finding) -> dict[str, object]:
    what, remedy = advice(finding)
    return {
        "code": finding.code,
        "where": finding.where,
        "fault": finding.is_fault,
        "message": what,
        "advice": remedy,
    }


def _as_text(finding: Finding) -> str:
    width = max(30, min(100, shutil.get_terminal_size().columns - 1))
    marks = ("! " if finding.is_fault else "- ", "  ")
    return "\n".join(
        textwrap.fill(
            words, width, initial_indent=mark, subsequent_indent="  ", break_on_hyphens=False
        )
        for mark, words in zip(marks, advice(finding), strict=True)
    )
