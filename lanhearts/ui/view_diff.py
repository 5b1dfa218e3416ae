"""Works out what happened between views, for the UIs that tell a match line by line."""

from collections.abc import Iterator
from typing import NamedTuple

from lanhearts.rules import Play, Position
from lanhearts.views import AppView, ChatLine, DealResult, Hold, Notice, TableView


class Joined(NamedTuple):
    """The first view of a match."""


class Played(NamedTuple):
    position: Position  # may hold later plays too
    at: int  # the index of this play


class Dealt(NamedTuple):
    pass


class Passed(NamedTuple):
    """The passes have changed hands."""


class Scored(NamedTuple):
    result: DealResult
    live: bool  # False for the deals before we came


class Held(NamedTuple):
    hold: Hold | None  # None: the table moves again


class Asked(NamedTuple):
    """The viewer must move."""


class Ended(NamedTuple):
    pass


Item = Notice | ChatLine | Joined | Dealt | Passed | Played | Scored | Held | Asked | Ended


class News:
    """Gives each happening once and in order, however many views were skipped."""

    def __init__(self) -> None:
        self._notice = -1
        self._match = _Match("")

    def since_last(self, view: AppView) -> list[Item]:
        items: list[Item] = []
        for notice in view.notices:
            if notice.serial > self._notice:
                self._notice = notice.serial
                items.append(notice)
        if view.table is None:
            if view.stage == "lobby":
                self._match = _Match("")
            return items
        joined = view.table.match != self._match.id
        if joined:
            self._match = _Match(view.table.match)
            items.append(Joined())
        return [*items, *self._match.since_last(view.table, joined)]


class _Match:
    def __init__(self, match: str) -> None:
        self.id = match
        self._scored = 0
        self._attempt: tuple[int, int] | None = None
        self._passed = False
        self._plays: tuple[Play, ...] = ()
        self._chat: tuple[ChatLine, ...] = ()
        self._hold: object = None
        self._asked: object = None
        self._over = False

    def since_last(self, table: TableView, joined: bool) -> Iterator[Item]:
        for result in table.results[self._scored :]:
            if not joined:
                yield from self._new_plays(result.position)
            self._scored, self._plays = self._scored + 1, ()
            yield Scored(result, live=not joined)
        yield from self._current_deal(table)
        # Compared whole, because serials may start again under a new host.
        if table.chat != self._chat:
            yield from (line for line in table.chat if line not in self._chat)
            self._chat = table.chat
        yield from self._waits(table)
        if table.phase == "over" and not self._over:
            self._over = True
            yield Ended()

    def _current_deal(self, table: TableView) -> Iterator[Item]:
        deal = table.deal
        if deal is None or (table.results and deal.number <= table.results[-1].position.deal):
            return
        if (deal.number, deal.attempt) != self._attempt:
            self._attempt, self._plays, self._passed = (deal.number, deal.attempt), (), False
            yield Dealt()
        if not deal.passing and not self._passed:
            self._passed = True
            yield Passed()
        yield from self._new_plays(deal.position)

    def _new_plays(self, position: Position) -> Iterator[Played]:
        told = len(self._plays) if position.plays[: len(self._plays)] == self._plays else 0
        if position.plays != self._plays[: len(position.plays)]:
            self._plays = position.plays
            yield from (Played(position, at) for at in range(told, len(position.plays)))

    def _waits(self, table: TableView) -> Iterator[Item]:
        hold, deal = table.hold, table.deal
        if hold is None or hold.kind != "electing":
            why = hold and (hold.kind, hold.names, hold.seconds_left is None, table.continued_by)
            if why != self._hold:
                self._hold = why
                yield Held(hold)
        asked = None
        if table.must_move and deal:
            asked = (deal.number, deal.attempt, deal.passing, len(deal.position.plays))
        if asked and asked != self._asked:
            yield Asked()
        self._asked = asked
