"""Works out what happened between views, for the UIs that tell a match line by line."""

from collections.abc import Iterator
from typing import NamedTuple

from lanhearts.rules import Play, Position
from lanhearts.views import AppView, ChatLine, DealResult, Hold, Notice, TableView, VoidDeal


class Joined(NamedTuple):
    """The first view of a match."""


class Moved(NamedTuple):
    """The match goes on at another table."""


class Rewound(NamedTuple):
    """Of the deals that were told, only the first `kept` count at this table."""

    kept: int


class Reported(NamedTuple):
    """Someone came, went or was replaced."""

    news: Notice


class Played(NamedTuple):
    position: Position  # may hold later plays too
    at: int  # the index of this play


class Dealt(NamedTuple):
    pass


class Passed(NamedTuple):
    """The passes have changed hands."""


class Claimed(NamedTuple):
    seat: int


class Scored(NamedTuple):
    result: DealResult
    live: bool  # False for the deals before we came


class Voided(NamedTuple):
    deal: VoidDeal


class Held(NamedTuple):
    hold: Hold | None  # None: the table moves again


class Asked(NamedTuple):
    """The viewer must move."""


class Ended(NamedTuple):
    pass


_OfDeal = Dealt | Passed | Played | Claimed | Scored | Voided
Item = Notice | ChatLine | Reported | Joined | Moved | Rewound | _OfDeal | Held | Asked | Ended


class News:
    """Gives each happening once and in order, however many views were skipped."""

    def __init__(self) -> None:
        self._notice = -1
        self._match = _Match("")
        self._last: TableView | None = None  # chat and news go along to the next match

    def since_last(self, view: AppView) -> list[Item]:
        items: list[Item] = []
        for notice in view.notices:
            if notice.serial > self._notice:
                self._notice = notice.serial
                items.append(notice)
        table, last = view.table, self._last
        if table is None:
            if view.stage == "lobby":
                self._match, self._last = _Match(""), None
            return items
        self._last, joined = table, table.match != self._match.id
        if joined:
            self._match = _Match(table.match)
            items.append(Joined())
        elif last and last.id != table.id:
            items.append(Moved())
        if last and table.news != last.news:
            items += [Reported(news) for news in table.news if news not in last.news]
        items += self._match.deals(table, joined)
        if table.chat != (heard := last.chat if last else ()):
            items += [line for line in table.chat if line not in heard]
        return [*items, *self._match.waits(table)]


class _Match:
    def __init__(self, match: str) -> None:
        self.id = match
        self._results: tuple[DealResult, ...] = ()
        self._voids: tuple[VoidDeal, ...] = ()
        self._attempt: tuple[str, int, int] | None = None  # two branches count attempts alike
        self._passed = self._claimed = self._over = False
        self._plays: tuple[Play, ...] = ()
        self._hold: object = None
        self._asked: object = None

    def deals(self, table: TableView, joined: bool) -> Iterator[Item]:
        kept = _shared(self._results, table.results)
        if kept < len(self._results):
            self._attempt, self._plays = None, ()
            yield Rewound(kept)
        voids = table.voids[_shared(self._voids, table.voids) :]
        self._results, self._voids = table.results, table.voids
        for number, result in enumerate(table.results[kept:], kept):
            yield from self._voided(tuple(void for void in voids if void.after == number))
            if not joined:
                yield from self._new_plays(result.position)
            self._attempt, self._plays = None, ()
            yield Scored(result, live=not joined)
        yield from self._voided(tuple(void for void in voids if void.after == len(table.results)))
        yield from self._current_deal(table)

    def _voided(self, voids: tuple[VoidDeal, ...]) -> Iterator[Voided]:
        if voids:  # If the table goes back to that deal after all, it is told again.
            self._attempt, self._plays = None, ()
        return map(Voided, voids)

    def _current_deal(self, table: TableView) -> Iterator[Item]:
        deal = table.deal
        if deal is None or (table.results and deal.number <= table.results[-1].position.deal):
            return
        if (attempt := (table.id, deal.number, deal.attempt)) != self._attempt:
            self._attempt, self._plays = attempt, ()
            self._passed = self._claimed = False
            yield Dealt()
        if not deal.passing and not self._passed:
            self._passed = True
            yield Passed()
        yield from self._new_plays(deal.position)
        if table.claimed is not None and not self._claimed:
            self._claimed = True
            yield Claimed(table.claimed)

    def _new_plays(self, position: Position) -> Iterator[Played]:
        told = len(self._plays) if position.plays[: len(self._plays)] == self._plays else 0
        if position.plays != self._plays[: len(position.plays)]:
            self._plays = position.plays
            yield from (Played(position, at) for at in range(told, len(position.plays)))

    def waits(self, table: TableView) -> Iterator[Item]:
        hold = table.hold
        if hold is None or hold.kind != "electing":
            why = hold and (
                *(hold.kind, hold.names, hold.seconds_left is None),
                *(hold.stopped_by, hold.offline, table.continued_by),
            )
            if why != self._hold:
                self._hold = why
                yield Held(hold)
        # Whoever claims in a script is then asked for the same card again.
        asked = (table.turn_id, table.claimed) if table.must_move else None
        if asked and asked != self._asked:
            yield Asked()
        self._asked = asked
        if table.phase == "over" and not self._over:
            self._over = True
            yield Ended()


def _shared(told: tuple[object, ...], now: tuple[object, ...]) -> int:
    """How many of the first items are the same."""
    if now[: len(told)] == told:
        return len(told)
    differing = (at for at, (old, new) in enumerate(zip(told, now, strict=False)) if old != new)
    return next(differing, len(now))
