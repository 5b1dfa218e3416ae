"""The options that several commands share."""

import argparse
import ipaddress
import os
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from lanhearts.cli.errors import UsageError
from lanhearts.i18n import LANGUAGES
from lanhearts.rules import Malformed, Rules
from lanhearts.rules.house import CHOICES
from lanhearts.rules.variants import SEATINGS


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("rules").add_argument
    switch: dict[str, Any] = {"action": "store_true", "default": None}
    add("--variant", choices=CHOICES["variant"], help="the game (default: classic)")
    add("--players", type=int, choices=list(SEATINGS), help="seats at the table (default: 4)")
    add("--queen-breaks-hearts", **switch, help="hearts may be led once Q♠ has been played")
    add("--first-trick-points", **switch, help="penalty cards may be thrown on the first trick")
    add("--passing", choices=CHOICES["passing"], help="where passes go (default: rotation-hold)")
    add("--target", type=int, metavar="N", help="the score that ends the match")
    add("--deals", type=int, metavar="N", help="end after N deals, whatever the scores")
    add(
        "--moon",
        choices=CHOICES["moon"],
        help="add to the others, subtract from the shooter, or add unless that loses the match",
    )
    add("--sun", **switch, help="winning every trick doubles the moon")
    add("--exact-reset", **switch, help="a score exactly on the target is halved")
    add("--no-tricks-bonus", **switch, help="a side that takes no trick scores -5")
    add("--ties", choices=CHOICES["ties"], help="what a tie for the win does (default: share)")


def chosen_rules(args: argparse.Namespace) -> dict[str, Any]:
    """Only the rules that were given. Raises `UsageError` if they cannot be played."""
    given = {rule.name: getattr(args, rule.name, None) for rule in fields(Rules)}
    chosen = {key: value for key, value in given.items() if value is not None}
    try:
        Rules.from_dict(chosen)
    except Malformed as error:
        raise UsageError(str(error)) from None
    return chosen


def add_interface_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--interface",
        type=_address,
        default=os.environ.get("LANHEARTS_INTERFACE") or None,
        metavar="ADDRESS",
        help="use only the network interface with this IPv4 address",
    )


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        choices=sorted(LANGUAGES),
        help="the language (default: the one chosen before, else the system's)",
    )


def number(lowest: float, highest: float) -> Callable[[str], float]:
    """An option's type: a number within bounds, which leaves out nan and inf."""

    def parse(text: str) -> float:
        try:
            if lowest <= (value := float(text.replace(",", "."))) <= highest:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from {lowest:g} to {highest:g}")

    return parse


def _address(text: str) -> str:
    try:
        return str(ipaddress.IPv4Address(text.strip()))
    except ValueError:
        message = f"{text!r} is not an IPv4 address such as 192.168.1.20"
        raise argparse.ArgumentTypeError(message) from None
