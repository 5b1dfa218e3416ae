"""Ways to keep work and memory within a limit."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from lanhearts.net import limits

K = TypeVar("K")
V = TypeVar("V")

_STEP_S = 0.1


def remember(table: dict[K, V], key: K, value: V) -> None:
    """Store as the newest entry, and drop the oldest from a full table."""
    table.pop(key, None)
    table[key] = value
    if len(table) > limits.REMEMBERED:
        del table[next(iter(table))]


class Coalesced:
    """Runs a job soon after it is asked for, but at most once in `gap_s`."""

    def __init__(self, job: Callable[[], None], gap_s: float = 0) -> None:
        self._job = job
        self._gap_s = gap_s
        self._loop = asyncio.get_running_loop()
        self._free_at = 0.0
        self._waiting = False
        self._stopped = False

    def __call__(self) -> None:
        if not self._waiting:
            self._waiting = True
            self._loop.call_at(self._free_at, self._run)

    def stop(self) -> None:
        self._stopped = True

    def _run(self) -> None:
        self._waiting = False
        if self._gap_s:
            self._free_at = self._loop.time() + self._gap_s
        if not self._stopped:
            self._job()


@asynccontextmanager
async def patience(seconds: float) -> AsyncIterator[None]:
    """Like `asyncio.timeout`, but time in which our own loop was stalled does not count.

    Otherwise an overloaded machine gives up on handshakes that only wait for itself, starts them
    again, and never catches up.
    """
    loop = asyncio.get_running_loop()
    timer: asyncio.Handle

    def count_down(left_s: float) -> None:
        nonlocal timer
        if left_s > 0:
            timer = loop.call_later(min(left_s, _STEP_S), count_down, left_s - _STEP_S)
        else:
            deadline.reschedule(loop.time())

    async with asyncio.timeout(None) as deadline:
        timer = loop.call_soon(count_down, seconds)
        try:
            yield
        finally:
            timer.cancel()


class Tasks:
    """Background tasks that end together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def finish(self) -> None:
        await asyncio.gather(*self._running)

    async def stop(self) -> None:
        while self._running:
            # Timers run after socket events. Cancelled before one, `sock_accept` logs an error.
            timer = asyncio.get_running_loop().call_later(0, self._cancel)
            await asyncio.wait(self._running)
            timer.cancel()

    def _cancel(self) -> None:
        for task in self._running:
            task.cancel()
