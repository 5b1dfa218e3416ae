"""Turns what is typed at a table into intents."""

import re
from typing import cast, get_args

from lanhearts.i18n import _
from lanhearts.rules import Card, Hand, Malformed
from lanhearts.text import CHAT_LIMIT, plain
from lanhearts.ui import words
from lanhearts.ui.text.cards import own_hand
from lanhearts.ui.text.commands import Mistyped, not_understood, one_of
from lanhearts.views import TableView, intents
from lanhearts.views.table import Emote, Level

_PLAIN: dict[str, intents.Intent] = {
    "hint": intents.AskHint(),
    "continue": intents.ContinueWithBots(),
    "start": intents.Start(),
    "rematch": intents.Rematch(),
}


def order(word: str, rest: str, table: TableView) -> intents.Intent:
    """Raises `Mistyped` if `rest` does not fit the command."""
    hold, (first, _space, second) = table.hold, rest.partition(" ")
    match word:
        case "say" if text := plain(rest, CHAT_LIMIT):
            return intents.Say(text)
        case "say":
            raise Mistyped(_("Type your message after “say”."))
        case "emote":
            emote = one_of(rest, ((each, words.emote_name(each)) for each in get_args(Emote)))
            return intents.Say(emote=cast(Emote, emote))
        case "nudge":
            return intents.Nudge(_seat(rest, table) if rest else _slowest(table))
        case "tea":
            return intents.TeaBreak(not (hold and hold.kind == "break"))
        case "wait":
            stopped = hold and hold.kind == "absent" and hold.seconds_left is None
            return intents.KeepWaiting(not stopped)
        case "auto":
            own = None if table.you is None else table.seats[table.you]
            return intents.Autopilot(not (own and own.bot))
        case "sit":
            return intents.Sit(_seat(rest, table) if rest else None)
        case "swap":
            return intents.SwapSeats(_seat(first, table), _seat(second, table))
        case "bot":
            seat, names = _seat(first, table), map(words.level_name, get_args(Level))
            level = one_of(second.strip(), zip(get_args(Level), names, strict=True))
            return intents.SetBot(seat, cast(Level, level))
        case "dismiss":
            return intents.SendAway(_seat(rest, table))
    return _PLAIN[word]


def chosen_cards(line: str, table: TableView) -> Hand:
    """The legal move that a line of cards, or of their numbers, stands for."""
    hand = own_hand(table)
    chosen = tuple(_card(typed, hand) for typed in re.split(r"[\s,]+", line.strip(" ,")))
    deal = table.deal
    if table.you is None:
        raise Mistyped(words.refusal("not-seated", table))
    if deal is None or not table.must_move:
        raise Mistyped(words.hold(table) or words.refusal("not-your-turn", table))
    if missing := next((card for card in chosen if card not in hand), None):
        raise Mistyped(_("You do not hold {card}.").format(card=missing.label))
    if deal.passing:
        if not len(chosen) == len(set(chosen)) == table.rules.pass_size:
            raise Mistyped(words.refusal("bad-pass", table))
    elif len(chosen) > 1:
        raise Mistyped(_("Play one card at a time."))
    elif code := deal.refusals.get(chosen[0]):
        raise Mistyped(words.refusal(code, table))
    return chosen


def has_numbers(line: str) -> bool:
    return any(map(_number, re.split(r"[\s,]+", line)))


def _number(typed: str) -> int:
    """0 for anything but a small number."""
    return int(typed) if typed.isdecimal() and len(typed) < 4 else 0


def _card(typed: str, hand: Hand) -> Card:
    if hand and typed.isdecimal():
        if 1 <= _number(typed) <= len(hand):
            return hand[_number(typed) - 1]
        raise Mistyped(_("Your cards are numbered from 1 to {last}.").format(last=len(hand)))
    try:
        return Card.parse(typed)
    except Malformed:
        raise not_understood() from None


def _seat(typed: str, table: TableView) -> int:
    seats = range(len(table.seats))
    if _number(typed.strip()) - 1 in seats:
        return int(typed) - 1
    for seat in seats:
        if typed.strip().casefold() == words.seat_name(table, seat).casefold():
            return seat
    raise Mistyped(_("Give a seat's number, from 1 to {last}.").format(last=len(seats)))


def _slowest(table: TableView) -> int:
    if slow := table.slow_people():
        return slow[0]
    raise Mistyped(_("Nobody is keeping the table waiting."))
