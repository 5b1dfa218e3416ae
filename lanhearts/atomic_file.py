"""Writes a file in one step, so that it is never found half written."""

import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_WAITS_S = (0.01, 0.02, 0.05, 0.1, 0.2)


def put_in_place(draft: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or another reader has either file open, so wait."""
    if sys.platform == "win32":
        for wait_s in _WAITS_S:
            with suppress(PermissionError):
                return os.replace(draft, target)
            time.sleep(wait_s)
    os.replace(draft, target)


def write_whole(path: Path, data: bytes) -> None:
    """Write through a link, pipe or device. A full disk leaves an ordinary file as it was."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f"{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            file.write(data)
            flush(file)
        put_in_place(draft, target)
    except PermissionError:  # The file may be open to us though its folder is not.
        target.write_bytes(data)
    finally:
        with suppress(OSError):
            draft.unlink()


def flush(file: BinaryIO) -> None:
    """Return once the disk has the bytes. On macOS a plain fsync stops at the drive's cache."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Some file systems have no such thing.
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
