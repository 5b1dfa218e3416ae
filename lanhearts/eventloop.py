"""The event loop that the network runs on: the same kind on every system.

Windows's default, the proactor, stops a server for good when one caller resets its connection, and
logs an error for each peer that vanishes.
"""

import asyncio
import selectors
import sys
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

_SOCKETS_AT_ONCE = 500  # `select` on Windows raises an error past 512
_POLL_S = 0.005
_OPEN_FILES = 1024  # macOS starts with 256, fewer than our limits on connections let in


class BatchSelector(selectors.SelectSelector):
    """`select` for any number of sockets. It polls when there are too many for one call."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if len(self.get_map()) <= _SOCKETS_AT_ONCE:
            return super().select(timeout)
        keys, ready = list(self.get_map().values()), []
        for first in range(0, len(keys), _SOCKETS_AT_ONCE):
            with selectors.SelectSelector() as batch:
                for key in keys[first : first + _SOCKETS_AT_ONCE]:
                    batch.register(key.fd, key.events, key)
                ready += [(found.data, events) for found, events in batch.select(0)]
        if not ready and (timeout is None or timeout > 0):
            time.sleep(min(timeout or _POLL_S, _POLL_S))
        return ready


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop(BatchSelector())
    else:
        import resource

        with suppress(OSError, ValueError):
            allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
            if 0 <= allowed < _OPEN_FILES:
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, most))
        return asyncio.SelectorEventLoop()


def run(work: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.run`."""
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(work)
