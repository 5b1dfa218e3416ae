"""Lets bots think on a thread of their own, so that no heartbeat waits for one."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from lanhearts import bots
from lanhearts.rules import Hand, Position, RulesError
from lanhearts.views.table import Level


class BotWorker:
    def __init__(self, think_s: float, wake: Callable[[], None]) -> None:
        self._think_s, self._wake = think_s, wake
        self._thread = ThreadPoolExecutor(1, "bots")

    def __call__(
        self, position: Position, level: Level, seed: int, done: Callable[[Hand], None]
    ) -> None:
        def finished(thought: "asyncio.Future[Hand]") -> None:
            if not thought.cancelled():
                done(thought.result())
                self._wake()

        loop = asyncio.get_running_loop()
        thought = loop.run_in_executor(self._thread, self._choose, position, level, seed)
        thought.add_done_callback(finished)

    def _choose(self, position: Position, level: Level, seed: int) -> Hand:
        try:
            return bots.choose(position, level, seed=seed, think_s=self._think_s)
        except RulesError:  # someone's cheating has made the position impossible
            return ()
        except Exception:  # a broken bot must not stop the table
            logging.getLogger(__name__).exception("a bot failed, so it plays any legal card")
            return ()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
