"""Positions in on stdin and answers out on stdout, one JSON object a line."""

import json
from collections.abc import Callable, Iterator, Mapping
from queue import Empty, Queue
from threading import Thread
from typing import Any, Literal

from lanhearts.rules import Malformed, Position, RulesError
from lanhearts.ui.stdin import parse_json, read_lines, set_stdin_aside

_MOST_LINES = 2000  # of one position; an indented one has about 330
_PATIENCE_S = 1.0  # a program that sent a broken line is waiting for its error


def answer_lines(answer: Callable[[Position], Mapping[str, Any]]) -> int:
    """Answer every line that is not blank; a `RulesError` becomes that line's answer."""
    set_stdin_aside()
    for line in _unwrapped(line for line in read_lines() if line.strip()):
        try:
            reply = answer(_position(line))
        except RulesError as error:
            reply = {"error": error.code, "message": str(error)}
            if error.at is not None:
                reply["at"] = error.at
        print(json.dumps(reply), flush=True)
    return 0


def _unwrapped(lines: Iterator[str]) -> Iterator[str]:
    """The lines as they are, unless the input begins with one object written over many."""
    if (first := next(lines, None)) is None:
        return
    if not (first.lstrip().startswith("{") and _state(first) == "open"):
        yield first
        yield from lines
        return
    coming: Queue[str | None] = Queue(_MOST_LINES)
    Thread(target=_forward, args=(lines, coming), daemon=True).start()
    held, state, ended = [first], "open", False
    while state == "open" and len(held) < _MOST_LINES:
        try:
            line = coming.get(timeout=_PATIENCE_S)
        except Empty:
            break
        if line is None:
            ended = True
            break
        held.append(line)
        state = _state("\n".join(held))
    yield from ["\n".join(held)] if state == "whole" else held
    if not ended:
        yield from iter(coming.get, None)


def _forward(lines: Iterator[str], coming: Queue[str | None]) -> None:
    try:
        for line in lines:
            coming.put(line)
    finally:
        coming.put(None)


def _state(text: str) -> Literal["whole", "open", "broken"]:
    """Open: more lines could still make one JSON value of it."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return "open" if error.pos >= len(text.rstrip()) else "broken"
    except (ValueError, RecursionError):
        return "broken"
    return "whole"


def _position(line: str) -> Position:
    try:
        return Position.from_dict(parse_json(line))
    except (ValueError, RecursionError) as error:
        raise Malformed(str(error)) from None
