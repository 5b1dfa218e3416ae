"""The node's end of the bridge."""

import asyncio
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from msgspec import msgpack

from lanhearts import i18n
from lanhearts.node.config import Config
from lanhearts.ui.bridge.frames import Failed, frame, read_frames, update_between, write_all
from lanhearts.ui.running import run_node
from lanhearts.ui.stdin import set_stdin_aside
from lanhearts.views import AppView
from lanhearts.views.intents import Intent
from lanhearts.views.ports import Client


def main() -> None:
    set_stdin_aside()
    # The pipes get descriptors of their own, so that a stray print cannot garble a frame.
    frames = read_frames(open(sys.stdin.fileno(), "rb", buffering=0, closefd=False))  # noqa: SIM115
    sender = _Sender(open(os.dup(1), "wb", buffering=0))  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    if (greeting := next(frames, None)) is None:
        return
    language, config = msgpack.decode(greeting, type=tuple[str, Config])
    i18n.set_language(language)
    try:
        failure = run_node(config, lambda node: _serve(node, frames, sender))
    except Exception as error:
        if os.environ.get("LANHEARTS_DEBUG"):
            raise
        sentence = i18n._("The game stopped unexpectedly ({cause}); start it again.")
        failure = sentence.format(cause=f"{type(error).__name__}: {error}")
    if failure:
        sender.fail(failure)


async def _serve(node: Client, frames: Iterator[bytes], sender: "_Sender") -> None:
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[bytes | None] = asyncio.Queue()

    def keep_reading() -> None:
        with suppress(RuntimeError):  # A signal ended the loop first.
            with suppress(OSError):
                for body in frames:
                    loop.call_soon_threadsafe(arrived.put_nowait, body)
            loop.call_soon_threadsafe(arrived.put_nowait, None)

    node.subscribe(lambda: sender.offer(node.view))
    sender.offer(node.view)
    threading.Thread(target=keep_reading, daemon=True).start()
    decoder: msgpack.Decoder[Intent] = msgpack.Decoder(Intent)
    while (body := await arrived.get()) is not None:
        node.send(decoder.decode(body))


class _Sender:
    """Writes the newest view from a thread; views that a frozen window has no time for are lost."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._newest: AppView | None = None
        self._fresh = threading.Event()
        self._writing = threading.Lock()
        threading.Thread(target=self._keep_writing, daemon=True).start()

    def offer(self, view: AppView) -> None:
        self._newest = view
        self._fresh.set()

    def fail(self, sentence: str) -> None:
        self._write(Failed(sentence))

    def _keep_writing(self) -> None:
        sent = None
        while self._fresh.wait():
            self._fresh.clear()
            if (view := self._newest) and view is not sent:
                self._write(update_between(sent, view))
                sent = view

    def _write(self, message: object) -> None:
        with self._writing, suppress(OSError):  # A window that has gone closes the other pipe too.
            write_all(self._pipe, frame(message))
