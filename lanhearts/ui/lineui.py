"""The life of a UI that prints lines and reads lines: when it listens, and when it ends."""

import asyncio
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from lanhearts.i18n import _
from lanhearts.rules import Malformed, Rules
from lanhearts.ui import words
from lanhearts.ui.console import Console
from lanhearts.ui.view_diff import Ended, Item, News
from lanhearts.views import AppView, Notice, TableView
from lanhearts.views.intents import Intent, Leave, MoveOn, QuickMatch, SetRules
from lanhearts.views.ports import Client

PATIENCE_S = 20.0  # the longest that a line waits for the table to catch up


class LineUi:
    """As it stands, this is `--ui none`: it reads nothing and prints only notices, on stderr."""

    reads = False

    def __init__(self, client: Client, console: Console, first: Sequence[Intent]) -> None:
        self.client = client
        self.console = console
        self.first = first
        self._news = News()
        self._at_table = False
        self._listening = asyncio.Event()
        self._new_view = asyncio.Event()
        self._leaving = False
        self._failure: Notice | None = None
        self.lost_record: str | None = None
        self._ending: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()

    async def run(self) -> str | None:
        """Returns the sentence that says why it failed, if it did."""
        self.client.subscribe(self._changed)
        for intent in self.first:
            self.client.send(intent)
        self._changed()
        reading = asyncio.create_task(self._read())
        try:
            endings: list[asyncio.Future[Any]] = [self._ending, self.console.broken]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            await self.console.drain()
            if self.console.broken.done():
                raise self.console.broken.result()
            return self._ending.result()
        finally:
            reading.cancel()
            self.end()

    def show(self, view: AppView, news: list[Item]) -> None:
        for item in news:
            if isinstance(item, Notice) and self._is_worth_a_line(item, view.table):
                print(words.notice(item), file=sys.stderr)

    def _is_worth_a_line(self, notice: Notice, table: TableView | None) -> bool:
        if notice.code != "other-version":
            return notice.code != "reunited"
        # It explains why a quick match finds nobody, and else is none of this match's business.
        looking = any(isinstance(intent, QuickMatch) for intent in self.first)
        return looking and (table is None or table.phase == "waiting")

    def is_too_early(self, view: AppView) -> bool:
        """Whether to pass this view over, and tell its news with a later one."""
        return False

    async def hear(self, line: str) -> None:
        """A line of input. The next is not read before this returns."""

    def input_ended(self) -> None:
        pass

    def match_ended(self, table: TableView) -> None:
        if table.next_match:
            self.send(MoveOn())
        else:
            self.end()

    def back_in_lobby(self, failure: str | None) -> None:
        self.end(failure)

    def stay_in_lobby(self) -> None:
        """What the command line asked for has failed, and the player is to choose instead."""
        self.first = ()
        self._listening.set()

    def send(self, intent: Intent) -> None:
        self._leaving = self._leaving or isinstance(intent, Leave)
        self.client.send(intent)

    async def reach_next_room(self, within_s: float = PATIENCE_S) -> None:
        """After `MoveOn`, the result stays in view until the waiting room is open."""
        await self._until(lambda view: not (view.table and view.table.next_match), within_s)

    async def set_rules(self, intent: SetRules) -> None:
        """A change clears the ready marks, so a Ready that follows must not overtake it."""
        notices = self.client.view.notices
        self.send(intent)
        with suppress(Malformed):
            wanted = Rules.from_dict(intent.rules)
            await self._until(
                lambda view: (
                    view.notices != notices
                    or not (view.table and view.table.phase == "waiting")
                    or view.table.rules == wanted
                )
            )

    async def _until(self, holds: Callable[[AppView], bool], within_s: float = PATIENCE_S) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(within_s):
                while not holds(self.client.view):
                    self._new_view.clear()
                    await self._new_view.wait()

    def end(self, failure: str | None = None) -> None:
        if not self._ending.done():
            self._ending.set_result(failure or self.lost_record)

    async def _read(self) -> None:
        if not self.reads:
            return
        if self.first:  # Lines that a script sent ahead are meant for the table.
            await self._listening.wait()
        try:
            async for line in self.console.lines():
                if self._ending.done():
                    return
                await self.hear(line.strip())
            self.input_ended()
        except Exception as error:
            self._crash(error)

    def _changed(self) -> None:
        if self._ending.done() or self.is_too_early(self.client.view):
            return
        self._new_view.set()
        try:
            self._follow(self.client.view)
        except Exception as error:  # The node calls this, and must not inherit our faults.
            self._crash(error)

    def _crash(self, error: Exception) -> None:
        if not self._ending.done():
            self._ending.set_exception(error)

    def _follow(self, view: AppView) -> None:
        news = []
        for item in self._news.since_last(view):
            if isinstance(item, Notice) and item.code == "record-not-written":
                self.lost_record = words.notice(item)
            elif not (view.failure and isinstance(item, Notice) and item.code == view.failure.code):
                news.append(item)
        self.show(view, news)
        if view.table:
            self._at_table = True
            self._listening.set()
            if any(isinstance(item, Ended) for item in news):
                self.match_ended(view.table)
        failed, self._failure = view.failure not in (None, self._failure), view.failure
        if view.stage == "lobby" and (failed or self._at_table):
            failure = words.notice(view.failure) if view.failure else _("The table is gone.")
            self._at_table = False
            leaving, self._leaving = self._leaving, False
            self.back_in_lobby(None if leaving else failure)
