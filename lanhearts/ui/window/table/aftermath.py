"""What follows the last trick: the deal's summary, and after the last deal the celebration."""

import math
from functools import partial

from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Ui
from lanhearts.ui.window.scene import TableScene
from lanhearts.ui.window.table.ending import MatchOver
from lanhearts.views import TableView

LAST_DEAL_S = 4.5


def is_scored(table: TableView) -> bool:
    return table.phase in ("between", "over") and bool(table.results)


class Aftermath:
    def __init__(self, app: App, scene: TableScene) -> None:
        self._app, self._scene = app, scene
        self._summed_up_at = math.inf
        self._last_deal_s = 0.0  # only whoever saw the last deal played waits for its summary
        self._ending: MatchOver | None = None
        self._ordered = self._celebrated = False

    def summed_up_s(self, ui: Ui, table: TableView) -> float | None:
        """For how long the summary has been up, if it is. Opens the celebration when it is due."""
        if table.phase != "over":
            self._last_deal_s = LAST_DEAL_S * min(1.0, table.pace)
            self._ending, self._ordered, self._celebrated = None, False, False
        elif self._last_deal_s and not self._ordered:
            self._ordered = True
            self._app.background(partial(MatchOver, self._app, table), self._prepared)
        if (busy_s := self._scene.busy_until(ui.now) - ui.now) > 0 and is_scored(table):
            ui.wake_in(busy_s)
        if busy_s > 0 or not is_scored(table):
            self._summed_up_at = math.inf
            return None
        self._summed_up_at = min(self._summed_up_at, ui.now)
        age_s = ui.now - self._summed_up_at
        if table.phase == "over" and not self._celebrated:
            ui.wake_in(self._last_deal_s - age_s)
            if age_s >= self._last_deal_s:
                self.celebrate()
        return None if self._scene.show_last_trick else age_s

    def _prepared(self, ending: MatchOver) -> None:
        self._ending = self._ending or ending

    def celebrate(self) -> None:
        app, table = self._app, self._app.table
        self._ending = self._ending or MatchOver(app, table)
        app.stack.insert(1, self._ending)
        if not self._celebrated and (table.you is None or table.you in table.winners):
            app.sounds.play("win")
        self._celebrated = app.ui.unsettled = True
        if table.you is not None and app.settings.tips:
            app.change(tips=False)
