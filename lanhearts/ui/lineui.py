"""The life of a UI that prints lines and reads lines: when it listens, and when it ends."""

import asyncio
import sys
from collections.abc import Sequence
from typing import Any

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.console import Console
from lanhearts.ui.view_diff import Ended, Item, News
from lanhearts.views import AppView, Notice
from lanhearts.views.intents import Intent, Leave
from lanhearts.views.ports import Client


class LineUi:
    """As it stands, this is `--ui none`: it reads nothing and prints only notices, on stderr."""

    reads = False

    def __init__(self, client: Client, console: Console, first: Sequence[Intent]) -> None:
        self.client = client
        self.console = console
        self.first = first
        self._news = News()
        self._at_table = asyncio.Event()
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
            if isinstance(item, Notice):
                print(words.notice(item), file=sys.stderr)

    def hear(self, line: str) -> None:
        """A line of input."""

    def input_ended(self) -> None:
        pass

    def match_ended(self) -> None:
        self.end()

    def back_in_lobby(self, failure: str | None) -> None:
        self.end(failure)

    def send(self, intent: Intent) -> None:
        self._leaving = self._leaving or isinstance(intent, Leave)
        self.client.send(intent)

    def end(self, failure: str | None = None) -> None:
        if not self._ending.done():
            self._ending.set_result(failure or self.lost_record)

    async def _read(self) -> None:
        if not self.reads:
            return
        if self.first:  # Lines that a script sent ahead are meant for the table.
            await self._at_table.wait()
        try:
            async for line in self.console.lines():
                self.hear(line.strip())
            self.input_ended()
        except Exception as error:
            self._crash(error)

    def _changed(self) -> None:
        if self._ending.done():
            return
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
            self._at_table.set()
        if any(isinstance(item, Ended) for item in news):
            self.match_ended()
        failed, self._failure = view.failure not in (None, self._failure), view.failure
        if view.stage == "lobby" and (failed or self._at_table.is_set()):
            failure = words.notice(view.failure) if view.failure else _("The table is gone.")
            self._at_table.clear()
            leaving, self._leaving = self._leaving, False
            self.back_in_lobby(None if leaving else failure)
