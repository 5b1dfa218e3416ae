"""Puts a finished draft in a file's place, in one step."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

_WAITS_S = (0.01, 0.02, 0.05, 0.1, 0.2)


def put_in_place(draft: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or another reader has either file open, so wait."""
    if sys.platform == "win32":
        for wait_s in _WAITS_S:
            with suppress(PermissionError):
                return os.replace(draft, target)
            time.sleep(wait_s)
    os.replace(draft, target)
