"""Runs a guest's lessons or practice on the event loop. The node knows nothing of it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor

from lanhearts.coach import LocalGame, Task
from lanhearts.ui.phone.parts import Parts
from lanhearts.ui.words import lessons
from lanhearts.views import Notice, TableView
from lanhearts.views.intents import AskHint, PassCards, PlayCard

Move = PassCards | PlayCard | AskHint


class LocalPlay:
    def __init__(self, game: LocalGame, worker: Executor, changed: Callable[[], None]) -> None:
        self._game, self._worker, self._changed = game, worker, changed
        self._task: Task | None = None
        self._running: asyncio.Task[None] | None = None
        self._step()

    @property
    def view(self) -> TableView:
        return self._game.view

    def part(self) -> Parts:
        coaching = self._game.coaching
        return {
            "lesson": coaching.lesson,
            "title": lessons.title(coaching),
            "speech": lessons.speech(coaching),
            "finished": coaching.finished,
            "warnings": coaching.warnings,
            "actions": [(name, lessons.action(name, coaching)) for name in coaching.actions],
            "still_out": None if coaching.lesson else lessons.still_out(coaching),
        }

    def send(self, move: Move) -> Notice | None:
        refusal = self._game.send(move)
        self._step()
        return refusal

    def act(self, action: str) -> None:
        self._game.act(action)
        self._step()

    def close(self) -> None:
        if self._running:
            self._running.cancel()

    def _step(self) -> None:
        if (task := self._game.task) is not self._task:
            self.close()
            self._task = task
            self._running = asyncio.create_task(self._run(task)) if task else None
        self._changed()

    async def _run(self, task: Task) -> None:
        work = asyncio.get_running_loop().run_in_executor(self._worker, task.work)
        result, _ = await asyncio.gather(work, asyncio.sleep(task.pause_s))
        self._running = None
        self._game.finish(task, result)
        self._step()
