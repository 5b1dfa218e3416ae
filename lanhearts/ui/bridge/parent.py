"""The window's end of the bridge."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TYPE_CHECKING

from msgspec import msgpack

from lanhearts.i18n import _, language
from lanhearts.ui.bridge.frames import Failed, Update, frame, read_frames, updated, write_all
from lanhearts.views import AppView
from lanhearts.views.intents import Intent

if TYPE_CHECKING:
    from lanhearts.node.config import Config

# Ctrl-C reaches both processes. The child leaves it to the window, and ends when its pipe closes.
_CHILD = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN);"
    "from lanhearts.ui.bridge.child import main; main()"
)
_CLOSING_S = 20


class NodeProcess:
    """A `Client` whose node runs in a child process. Subscribers are called from a thread."""

    def __init__(self, config: "Config") -> None:
        self.failure: str | None = None  # why the node did not start, or died
        self._view = AppView(name=config.name)
        self._subscribers: list[Callable[[], None]] = []
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._outbox.put(frame((language(), config)))
        self._closing = False
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        )
        self._reader = threading.Thread(target=self._read, args=[self._child.stdout], daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, args=[self._child.stdin], daemon=True).start()

    @property
    def view(self) -> AppView:
        return self._view

    def send(self, intent: Intent) -> None:
        self._outbox.put(frame(intent))

    def subscribe(self, changed: Callable[[], None]) -> None:
        self._subscribers.append(changed)

    def close(self) -> None:
        """Deliver what was sent, and wait for the node to end. The seat is kept."""
        self._closing = True
        self._outbox.put(None)
        try:
            self._child.wait(_CLOSING_S)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()
        self._reader.join(_CLOSING_S)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # The reader reports a child that has died.
            while (data := self._outbox.get()) is not None:
                write_all(pipe, data)

    def _read(self, pipe: IO[bytes]) -> None:
        decoder = msgpack.Decoder(Update | Failed)
        try:
            for message in map(decoder.decode, read_frames(pipe)):
                if isinstance(message, Failed):
                    self.failure = message.sentence
                else:
                    self._view = updated(self._view, message)
                self._announce()
        finally:
            pipe.close()
            if not self._closing and self.failure is None:
                self.failure = _("The game stopped unexpectedly; start it again and choose Resume.")
                self._announce()

    def _announce(self) -> None:
        if not self._closing:
            for changed in list(self._subscribers):
                changed()
