"""Runs a local game's tasks on the window's clock."""

import math
from functools import partial

from lanhearts.coach import LocalGame, Task
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Ui


class Runner:
    def __init__(self, app: App, game: LocalGame) -> None:
        self._app, self._game = app, game
        self._task: Task | None = None
        self._due = math.inf
        self._results: dict[Task, object] = {}

    def step(self, ui: Ui) -> None:
        """A task is worked on during its pause, so that thinking adds no wait."""
        if self._task in self._results and ui.now >= self._due:
            self._game.finish(self._task, self._results[self._task])
        if (task := self._game.task) is not self._task:
            self._task, self._results = task, {}
            if task:
                self._due = ui.now + task.pause_s / self._app.settings.speed
                self._app.background(task.work, partial(self._results.__setitem__, task))
        if self._task in self._results:
            ui.wake_in(self._due - ui.now)
