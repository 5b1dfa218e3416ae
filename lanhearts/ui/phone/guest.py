"""One browser, with all its open pages: what it is shown, and where its messages go."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeVar

from lanhearts import coach
from lanhearts.node.people import guest_id
from lanhearts.ui.phone import lookups, wire
from lanhearts.ui.phone.local_play import LocalPlay, Move
from lanhearts.ui.phone.parts import Parts, Refusal
from lanhearts.ui.words.house import rule_rows, rules_problem, with_rule
from lanhearts.views import Notice, Player, TableView, intents
from lanhearts.views.ports import GuestHost

T = TypeVar("T")

_NOT_NOW = Notice("not-now")


class Guest:
    def __init__(self, token: str, host: GuestHost, quick: Executor, slow: Executor) -> None:
        self.token, self._host, self._quick, self._slow = token, host, quick, slow
        self.profile: tuple[str, str] | None = None  # the name and portrait that the node has
        self.watchers: set[asyncio.Event] = set()
        self._local: LocalPlay | None = None
        self._review: lookups.Review | None = None
        self._standings: lookups.Standings | None = None
        self._lookups: dict[str, asyncio.Future[Any]] = {}

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def close(self) -> None:
        self._play(None)
        for lookup in self._lookups.values():
            lookup.cancel()

    def shown(self) -> tuple[TableView | None, Parts]:
        """The table to draw, and the parts beside it, in the current language."""
        table = self._host.guest_view(self.token)
        if _is_playing(table):
            self._play(None)  # A lesson must never keep a real table waiting.
        local = self._local
        # The page keeps the other laptops in mind for when this one has left the table.
        others = {"others": self._host.other_phone_pages()} if table else {}
        return local.view if local else table, others | {
            "may_learn": not _is_playing(table),
            "coaching": local and local.part(),
            "review": self._review and self._review.part(),
            "standings": self._standings and self._standings.part(),
        }

    def hear(self, message: wire.Request) -> Refusal | None:
        if self._local and isinstance(message, Move):
            return self._local.send(message)
        if isinstance(message, intents.GuestIntent):
            return self._host.guest_send(self.token, message)
        table = self._host.guest_view(self.token)
        match message:
            case wire.SetRule():
                return self._set_rule(table, message) if table else _NOT_NOW
            case wire.Learn(on=False):
                self._play(None)
            case wire.Learn() | wire.TryAgain() if _is_playing(table):
                return _NOT_NOW
            case wire.Learn():
                self._play(coach.Lessons(self._player(table)))
            case wire.TryAgain():
                game = self._review and self._review.practice(message.item, self._player(table))
                if not game:
                    return _NOT_NOW
                self._play(game)
            case wire.Coach() if self._local:
                self._local.act(message.action)
            case wire.AskReview():
                return self._start_review(self.shown()[0], message.deal)
            case wire.AskStandings():
                read = partial(lookups.Standings.read, self._host.person)
                self._look_up("standings", read, self._show_standings)
        return None

    def _player(self, table: TableView | None) -> Player:
        name, portrait = self.profile or ("", "")
        seat = table.seats[table.you] if table and table.you is not None else None
        person = seat.person if seat else guest_id(self.token).hex()  # which decides a face too
        return Player(name=name, person=person, portrait=portrait)

    def _play(self, game: coach.LocalGame | None) -> None:
        if self._local:
            self._local.close()
        self._local = LocalPlay(game, self._quick, self.changed) if game else None

    def _set_rule(self, table: TableView, change: wire.SetRule) -> Refusal | None:
        chosen, value = table.rules.chosen(), change.value
        row = next((row for row in rule_rows(chosen) if row.key == change.key), None)
        if row is None:
            return Notice("bad-rules", detail=change.key)
        offered = any((type(o.value), o.value) == (type(value), value) for o in row.options)
        if not (offered or (row.kind == "number" and type(value) is int)):
            return Notice("bad-rules", detail=f"{change.key}: {value}")
        rules = with_rule(chosen, change.key, value)
        return rules_problem(rules) or self._host.guest_send(self.token, intents.SetRules(rules))

    def _start_review(self, view: TableView | None, deal: int) -> Refusal | None:
        wanted = view and lookups.Review.of(view, deal)
        if not wanted:
            return _NOT_NOW
        if not (self._review and self._review.is_like(wanted)):
            self._review = wanted
            self._look_up("review", wanted.find, wanted.found)
        return None

    def _show_standings(self, standings: lookups.Standings) -> None:
        self._standings = standings

    def _look_up(self, name: str, work: Callable[[], T], done: Callable[[T], None]) -> None:
        """A newer question replaces one of its kind, so that no guest can queue up work."""

        def finish(future: asyncio.Future[T]) -> None:
            if not future.cancelled():
                done(future.result())
                self.changed()

        if earlier := self._lookups.get(name):
            earlier.cancel()
        self._lookups[name] = asyncio.get_running_loop().run_in_executor(self._slow, work)
        self._lookups[name].add_done_callback(finish)


def _is_playing(table: TableView | None) -> bool:
    return table is not None and table.you is not None and table.phase not in ("waiting", "over")
