"""Standard input and output for the event loop, on threads: a stalled terminal stalls no table."""

import asyncio
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from lanhearts.ui.stdin import read_lines, set_stdin_aside


class Console:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._output: SimpleQueue[str | asyncio.Event] = SimpleQueue()
        self.broken: asyncio.Future[OSError] = self._loop.create_future()
        threading.Thread(target=self._keep_writing, daemon=True).start()

    def write(self, text: str) -> None:
        self._output.put(text)

    async def drain(self) -> None:
        written = asyncio.Event()
        self._output.put(written)
        await written.wait()

    async def lines(self) -> AsyncIterator[str]:
        """Ends with the input. A flood of it waits its turn instead of filling memory."""
        if sys.platform != "win32":
            # In the background of a shell, reading the keyboard would suspend the whole node.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        set_stdin_aside()
        arrived: asyncio.Queue[str | None] = asyncio.Queue()
        taken = threading.Semaphore(0)

        def keep_reading() -> None:
            with suppress(OSError):
                for line in read_lines():
                    self._tell(arrived.put_nowait, line)
                    taken.acquire()
            self._tell(arrived.put_nowait, None)

        threading.Thread(target=keep_reading, daemon=True).start()
        while (line := await arrived.get()) is not None:
            yield line
            await self.drain()
            taken.release()

    def _keep_writing(self) -> None:
        # Unbuffered, since a thread that waits in a buffered write aborts the interpreter's exit.
        sink = getattr(sys.stdout.buffer, "raw", sys.stdout.buffer)
        while True:
            item = self._output.get()
            if isinstance(item, asyncio.Event):
                self._tell(item.set)
                continue
            data = item.encode(errors="replace")
            try:
                while data:
                    data = data[sink.write(data) or 0 :]
            except OSError as error:
                self._tell(self._break, error)

    def _break(self, error: OSError) -> None:
        if not self.broken.done():
            self.broken.set_result(error)

    def _tell(self, callback: Callable[..., object], *arguments: Any) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(callback, *arguments)
