"""The conversation with a script: what is printed when, and when a line is acted on."""

import json
from collections.abc import Sequence

from lanhearts.ui.console import Console
from lanhearts.ui.json import events, inputs
from lanhearts.ui.json.events import Event
from lanhearts.ui.lineui import LineUi
from lanhearts.ui.stdin import parse_json
from lanhearts.ui.view_diff import Item
from lanhearts.views import AppView, Notice, TableView, intents
from lanhearts.views.ports import Client

# These endings call for an update, not for another try, so a script gets their code too.
_OF_VERSIONS = ("other-version", "needs-newer", "cannot-resume")


class JsonUi(LineUi):
    reads = True

    def __init__(self, client: Client, console: Console, first: Sequence[intents.Intent]) -> None:
        super().__init__(client, console, first)
        self._table: Event | None = None
        self._before: TableView | None = None

    def is_too_early(self, view: AppView) -> bool:
        """A script that asked for phones finds their address in the very first event."""
        if self._table or view.phones or intents.ServePhones() not in self.first:
            return False
        failed = any(notice.code == "phones-failed" for notice in view.notices)
        return not failed and view.table is not None and view.table.phase != "over"

    def show(self, view: AppView, news: list[Item]) -> None:
        table, before = view.table, self._before
        if table:
            told, self._table, self._before = self._table, events.table(view, table), table
            self._emit(*[self._table] if self._table != told else [])
            self._emit(*events.questions(before, table))
        for item in news:
            if isinstance(item, Notice):
                self._emit(events.notice(item, table))
            elif table and (event := events.happening(item, table)):
                self._emit(event)

    def back_in_lobby(self, failure: str | None) -> None:
        if (why := self.client.view.failure) and why.code in _OF_VERSIONS:
            self._emit(events.notice(why, None))
        super().back_in_lobby(failure)

    async def hear(self, line: str) -> None:
        if not line:
            return
        try:
            intent = inputs.intent(parse_json(line))
        except (ValueError, RecursionError) as error:
            self._emit({"event": "error", "error": "bad-input", "message": str(error)})
            return
        if not isinstance(intent, intents.Leave | intents.Say):
            await self.reach_next_room()
        if isinstance(intent, intents.SetRules):
            await self.set_rules(intent)
        else:
            self.send(intent)

    def _emit(self, *told: Event) -> None:
        for event in told:
            self.console.write(json.dumps(event) + "\n")
