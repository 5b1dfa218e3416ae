"""`--ui json`: events out and moves in, one JSON object a line, for scripts and other bots."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from lanhearts.rules import Card, Malformed, cards
from lanhearts.rules.deal import REASONS
from lanhearts.ui import words
from lanhearts.ui.console import Console
from lanhearts.ui.lineui import LineUi
from lanhearts.ui.stdin import parse_json
from lanhearts.ui.view_diff import Asked, Ended, Held, Item, Played, Scored
from lanhearts.views import AppView, ChatLine, Notice, SeatView, TableView, intents
from lanhearts.views.ports import Client

Event = dict[str, Any]

_REFUSALS = {*REASONS, "bad-pass", "not-seated", "not-now", "not-creator", "too-fast"}
_ORDERS: dict[str, intents.Intent] = {
    "start": intents.Start(),
    "continue": intents.ContinueWithBots(),
    "sit": intents.Sit(),
    "leave": intents.Leave(),
}
_SWITCHES: dict[str, Callable[[bool], intents.Intent]] = {
    "break": intents.TeaBreak,
    "keep_waiting": intents.KeepWaiting,
    "autopilot": intents.Autopilot,
}
_KEYS = ("pass", "play", *_ORDERS, *_SWITCHES, "nudge", "say")


class JsonUi(LineUi):
    reads = True

    def __init__(self, client: Client, console: Console, first: Sequence[intents.Intent]) -> None:
        super().__init__(client, console, first)
        self._table: Event | None = None

    def show(self, view: AppView, news: list[Item]) -> None:
        if view.table and not self._phones_are_coming(view):
            table, self._table = self._table, _table_event(view, view.table)
            if self._table != table:
                self._emit(self._table)
        for item in news:
            if isinstance(item, Notice):
                self._emit(_notice_event(item, view.table))
            elif view.table and (event := _event(item, view.table)):
                self._emit(event)

    def hear(self, line: str) -> None:
        if not line:
            return
        try:
            intent = _intent(parse_json(line))
        except (ValueError, RecursionError) as error:
            self._emit({"event": "error", "error": "bad-input", "message": str(error)})
        else:
            self.send(intent)

    def _phones_are_coming(self, view: AppView) -> bool:
        """A script that asked for phones finds their address in the very first event."""
        if self._table or view.phones or intents.ServePhones() not in self.first:
            return False
        failed = any(notice.code == "phones-failed" for notice in view.notices)
        return not failed and view.table is not None and view.table.phase == "waiting"

    def _emit(self, event: Event) -> None:
        self.console.write(json.dumps(event) + "\n")


def seats_json(seats: Sequence[SeatView | None]) -> list[Event | None]:
    return [{"name": s.name, "bot": s.bot, "away": s.away} if s else None for s in seats]


def _table_event(view: AppView, table: TableView) -> Event:
    event = {
        "event": "table",
        "id": table.id,
        "name": table.name,
        "address": table.address,
        "host": table.host,
        "you": table.you,
        "seats": seats_json(table.seats),
    }
    return event | {"phone_url": view.phones.url} if view.phones else event


def _notice_event(notice: Notice, table: TableView | None) -> Event:
    if notice.code not in _REFUSALS:
        return {"event": "notice", "code": notice.code, "message": words.notice(notice)}
    message = words.refusal(notice.code, table) if table else words.notice(notice)
    return {"event": "error", "error": notice.code, "message": message}


def _event(item: Item, table: TableView) -> Event | None:
    match item:
        case Played(position, at):
            seat, card = position.plays[at]
            return {"event": "play", "deal": position.deal, "seat": seat, "card": card}
        case Scored(result):
            event = {
                "event": "deal",
                "verified": result.verified,
                "position": result.position.to_dict(),
                "scores": result.scores,
            }
            cheat = {"cheat": result.cheat} if result.cheat else {}
            return event | cheat | ({"named": result.named} if result.named else {})
        case Asked() if deal := table.deal:
            phase, seen = "pass" if deal.passing else "play", deal.position.to_dict()
            return {"event": "turn", "phase": phase, "legal": deal.legal, "position": seen}
        case Held(hold) if hold:
            return {"event": "paused", "waiting_for": hold.names, "reason": hold.kind}
        case Held():
            return {"event": "resumed"}
        case ChatLine(name=name, seat=speaker):
            said = {"text": item.text or None, "emote": item.emote, "nudged": item.nudged}
            said = {key: value for key, value in said.items() if value is not None}
            return {"event": "chat", "name": name, "seat": speaker, **said}
        case Ended():
            scores = [seat.score for seat in table.seats if seat]
            return {"event": "over", "scores": scores, "winners": table.winners}
    return None


def _intent(given: object) -> intents.Intent:
    """Raises ValueError for anything that is not a command."""
    if not isinstance(given, dict) or len(given) != 1 or not given.keys() <= set(_KEYS):
        raise Malformed(f"a line is an object with one of these keys: {', '.join(_KEYS)}")
    ((key, value),) = given.items()
    if key == "play":
        return intents.PlayCard(Card.parse(value))
    if key == "pass" and isinstance(value, list):
        return intents.PassCards(cards(value))
    if key in _ORDERS and value is True:
        return _ORDERS[key]
    if key in _SWITCHES and isinstance(value, bool):
        return _SWITCHES[key](value)
    if key == "nudge" and type(value) is int and 0 <= value < 6:
        return intents.Nudge(value)
    if key == "say" and isinstance(value, str):
        return intents.Say(value)
    wanted = {"pass": "a list of cards", "nudge": "a seat's number", "say": "a string"}
    raise Malformed(f"{key} takes {wanted.get(key, 'true' if key in _ORDERS else 'true or false')}")
