"""Lets bots and the coach think on a thread of their own, so that no heartbeat waits for one."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from lanhearts import bots, coach
from lanhearts.rules import Hand, Position, RulesError
from lanhearts.views.advice import Reason
from lanhearts.views.table import Level

_Thought = TypeVar("_Thought")


class BotWorker:
    def __init__(self, think_s: float, wake: Callable[[], None]) -> None:
        self._think_s, self._wake = think_s, wake
        self._thread = ThreadPoolExecutor(1, "bots")

    def think(
        self, position: Position, level: Level, seed: int, done: Callable[[Hand], None]
    ) -> None:
        nothing: Hand = ()
        self._run(
            lambda: bots.choose(position, level, seed=seed, think_s=self._think_s), nothing, done
        )

    def advise(self, position: Position, done: Callable[[Hand, Reason | None], None]) -> None:
        def advice() -> tuple[Hand, Reason | None]:
            given = coach.advise(position, think_s=self._think_s)
            return given.move, given.reason

        nothing: tuple[Hand, Reason | None] = (), None
        self._run(advice, nothing, lambda given: done(*given))

    def _run(
        self, work: Callable[[], _Thought], nothing: _Thought, done: Callable[[_Thought], None]
    ) -> None:
        def safely() -> _Thought:
            try:
                return work()
            except RulesError:  # someone's cheating has made the position impossible
                return nothing
            except Exception:  # a broken bot must not stop the table
                logging.getLogger(__name__).exception("a bot failed, so it plays any legal card")
                return nothing

        def finished(thought: "asyncio.Future[_Thought]") -> None:
            if not thought.cancelled():
                done(thought.result())
                self._wake()

        asyncio.get_running_loop().run_in_executor(self._thread, safely).add_done_callback(finished)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
