"""Work on a thread of its own, which never keeps the program from ending for long."""

import atexit
import threading
import time
from collections.abc import Callable

PATIENCE_S = 2.0
_NAME = "background"


def in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, name=_NAME, daemon=True).start()


@atexit.register
def _let_finish() -> None:
    """Python kills the threads left at its end; one inside `cryptography` aborts the process."""
    deadline = time.monotonic() + PATIENCE_S
    for thread in threading.enumerate():
        if thread.name == _NAME:
            thread.join(max(0.0, deadline - time.monotonic()))
