"""Reads lines from standard input in whichever way an editor, a shell or a console wrote them."""

import codecs
import errno
import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

LONGEST_LINE = 1_000_000
_CHUNK = 65_536


def read_lines() -> Iterator[str]:
    """Each line as soon as it is whole. One that is too long is cut just past `LONGEST_LINE`."""
    if sys.stdin is None:
        return
    # Unbuffered, since a thread that waits in a buffered read aborts the interpreter's exit.
    source: Any = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    pending, after_return = "", False
    for text in _decoded(lambda: _read(source)):
        *ends, rest = re.split("\r\n|\r|\n", text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")
        for end in ends:
            yield (pending + end)[: LONGEST_LINE + 1].lstrip("\ufeff")
            pending = ""
        pending = (pending + rest)[: LONGEST_LINE + 1]
    if pending:
        yield pending.lstrip("\ufeff")


def is_interactive() -> bool:
    """Whether a person is at a terminal, as opposed to a script on a pipe."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def set_stdin_aside() -> None:
    """Give `sys.stdin` a descriptor of its own. Call this before a thread waits on a pipe there.

    On Windows, numpy's libraries probe standard input as they load, and the probe queues behind a
    waiting read: the first bot to think would freeze the process until more input came.
    """
    try:
        if sys.stdin is None or sys.stdin.fileno() != 0 or sys.stdin.isatty():
            return
        own = os.dup(0)
    except OSError:
        return
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    # Never closed, because on Windows that would wait for the read too.
    sys.stdin = open(own, encoding="utf-8", closefd=False)  # noqa: SIM115


def parse_json(line: str) -> object:
    """Raises ValueError with a reason that a person can act on."""
    if len(line) > LONGEST_LINE:
        raise ValueError(f"the line is longer than {LONGEST_LINE} characters")
    if "\ufffd" in line:
        raise ValueError("the line is not valid UTF-8; save the file as UTF-8")
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise ValueError(f"the line is not one JSON value: {reason}") from None
    except RecursionError:
        raise ValueError("the line is nested too deeply") from None
    except ValueError:
        raise ValueError("the line holds a number that is too long") from None


def is_closed_pipe(error: BaseException) -> bool:
    """Whether writing failed because the reader, such as `head`, has had enough."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError)


def _read(source: io.RawIOBase) -> bytes:
    try:
        while (data := source.read(_CHUNK)) is None:  # A parent left the pipe non-blocking.
            import select

            select.select([source], [], [])
    except OSError as error:
        if error.errno in (errno.EIO, errno.EBADF):  # The terminal is gone, or was never there.
            return b""
        raise
    return data


def _decoded(read: Callable[[], bytes]) -> Iterator[str]:
    data = read()
    # Four bytes tell the encoding, but a short line from a keyboard must not wait for more.
    while 0 < len(data) < 4 and data[-1] not in b"\r\n" and (more := read()):
        data += more
    decoder = codecs.getincrementaldecoder(json.detect_encoding(data))(errors="replace")
    while data:
        if text := decoder.decode(data):
            yield text
        data = read()
    yield decoder.decode(b"", final=True)
