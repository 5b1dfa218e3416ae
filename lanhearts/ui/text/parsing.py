"""Turns what is typed at a table into intents."""

import re
from collections.abc import Sequence
from typing import cast, get_args

from lanhearts.i18n import _
from lanhearts.rules import Card, Hand, Malformed
from lanhearts.text import CHAT_LIMIT, plain
from lanhearts.ui import words
from lanhearts.ui.text.cards import own_hand
from lanhearts.ui.text.commands import Mistyped, not_understood, one_of, small_number
from lanhearts.views import TableView, intents
from lanhearts.views.table import Emote, Level


def order(word: str, rest: str, table: TableView) -> intents.Intent:
    """Raises `Mistyped` if `rest` does not fit the command."""
    actions, (first, _space, second) = table.actions, rest.partition(" ")
    match word:
        case "say" if text := plain(rest, CHAT_LIMIT):
            return intents.Say(text)
        case "say":
            raise Mistyped(_("Type your message after “say”."))
        case "emote":
            emote = one_of(rest, ((each, words.emote_name(each)) for each in get_args(Emote)))
            return intents.Say(emote=cast(Emote, emote))
        case "nudge":
            return intents.Nudge(_seat(rest, table, actions.nudge) if rest else actions.nudge[0])
        case "sit":
            return intents.Sit(_seat(rest, table, actions.sit) if rest else None)
        case "swap":
            seats = range(len(table.seats))
            return intents.SwapSeats(_seat(first, table, seats), _seat(second, table, seats))
        case "bot":
            return intents.SetBot(_seat(first, table, actions.set_bot), level(second.strip()))
        case "dismiss":
            return intents.SendAway(_seat(rest, table, actions.send_away))
    guests = {move.guest.id: move.guest.name for move in table.browser_moves}
    only = next(iter(guests)) if len(guests) == 1 else ""
    return intents.ConfirmMove(one_of(rest or only, guests.items()), yes=word == "yes")


def not_on_offer(word: str, table: TableView) -> Mistyped:
    hold = table.hold
    if word == "hint" and not table.hints:
        return Mistyped(words.refusal("no-hints", table))
    if word == "continue" and hold and hold.go_on_in_s:
        sentence = _("They may be back in a moment; you can go on without them in {seconds} s.")
        return Mistyped(sentence.format(seconds=hold.go_on_in_s))
    return Mistyped(_("That cannot be done just now; “help” lists what can."))


def level(typed: str) -> Level:
    levels = get_args(Level)
    return cast(Level, one_of(typed, zip(levels, map(words.level_name, levels), strict=True)))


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
    return any(map(small_number, re.split(r"[\s,]+", line)))


def _card(typed: str, hand: Hand) -> Card:
    if hand and typed.isdecimal():
        if 1 <= small_number(typed) <= len(hand):
            return hand[small_number(typed) - 1]
        raise Mistyped(_("Your cards are numbered from 1 to {last}.").format(last=len(hand)))
    try:
        return Card.parse(typed)
    except Malformed:
        raise not_understood() from None


def _seat(typed: str, table: TableView, seats: Sequence[int]) -> int:
    """By its number or its player's name."""
    names = {str(seat + 1): words.seat_name(table, seat) for seat in seats}
    try:
        return int(one_of(typed.strip(), names.items())) - 1
    except Mistyped:
        raise Mistyped(
            _("Give one of these seats: {seats}.").format(seats=", ".join(names))
        ) from None
