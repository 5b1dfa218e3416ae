"""The small rotating log that a bug report includes, and what is shown of it on stderr."""

import logging
import os
import re
import sys
import traceback
from contextlib import suppress
from enum import Enum
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path, PurePath

from lanhearts import __version__
from lanhearts.text import plain

FILE = "lanhearts.log"
FILE_BYTES = 200_000  # of the file being written, and of the one before it
# Long hex (keys, seeds, tokens), a phone link's key, and cards as the code or a screen writes them.
_SECRET = re.compile(r"[0-9a-f]{32,}|(?<=[?&]k=)[\w-]+|\b(?:10|[2-9TJQKA])(?:[CDHS]\b|[♣♦♥♠])")
_ours = logging.getLogger("lanhearts")


def start(folder: Path | None) -> None:
    """Keep the game's lines from INFO up in a profile's folder, or with None stop doing so."""
    for handler in [each for each in _ours.handlers if isinstance(each, _File)]:
        _ours.removeHandler(handler)
        with suppress(OSError):
            handler.close()
    if folder is not None:
        handler = _File(folder / FILE, "a", FILE_BYTES, 1, "utf-8", delay=True)
        handler.setLevel(logging.INFO)
        handler.setFormatter(_WithoutSecrets())
        _ours.addHandler(handler)
        _ours.setLevel(logging.DEBUG if _is_debugging() else logging.INFO)
        _ours.info("version %s starts", __version__)


def read(folder: Path) -> str:
    """A profile's log, the oldest line first. Raises OSError."""
    paths = folder / f"{FILE}.1", folder / FILE
    return "".join(path.read_text("utf-8", "replace") for path in paths if path.exists())


def show() -> None:
    """Print errors on stderr, one line each; with LANHEARTS_DEBUG, all lines and tracebacks."""
    if _is_debugging():
        logging.basicConfig(level=logging.INFO)
        _ours.setLevel(logging.DEBUG)
        return
    handler = logging.StreamHandler(sys.stderr)
    handler.setLevel(logging.ERROR)
    handler.setFormatter(_OneLine())
    logging.basicConfig(level=logging.ERROR, handlers=[handler])


def _is_debugging() -> bool:
    return bool(os.environ.get("LANHEARTS_DEBUG"))


class _File(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        descriptor = os.open(self.baseFilename, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        return open(descriptor, "a", encoding="utf-8")

    def handleError(self, record: logging.LogRecord) -> None:
        """The store tells the player of a full disk; the log stays quiet."""


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        cause = f" ({record.exc_info[1]!r})" if record.exc_info else ""
        return plain(f"{record.name}: {record.getMessage()[:200]}{cause}", 400)


class _WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = str(record.msg)
        if isinstance(record.args, tuple) and record.args:
            message %= tuple(map(_harmless, record.args))
        if record.exc_info and record.exc_info[1]:
            frames = traceback.extract_tb(record.exc_info[2])[-6:]
            places = " < ".join(f"{Path(f.filename).name}:{f.lineno}" for f in reversed(frames))
            message += f" ({_harmless(record.exc_info[1])} at {places})"
        source = record.name.removeprefix("lanhearts.")
        line = plain(_SECRET.sub("[hidden]", message), 500)
        return f"{self.formatTime(record)} {record.levelname} {source}: {line}"


def _harmless(value: object) -> object:
    """Bytes, messages and most errors can quote a seed, a hand or chat, so only the type stays."""
    if isinstance(value, str | int | float | Enum | PurePath | OSError | None):
        return value
    if isinstance(value, tuple | list | set | frozenset):
        kept = [_harmless(each) for each in value]
        return value if kept == list(value) else kept
    return type(value).__name__
