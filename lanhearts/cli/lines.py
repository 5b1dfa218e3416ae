"""Positions in on stdin and answers out on stdout, one JSON object a line."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from lanhearts.rules import Malformed, Position, RulesError
from lanhearts.ui.stdin import parse_json, read_lines


def answer_lines(answer: Callable[[Position], Mapping[str, Any]]) -> int:
    """Answer every line that is not blank; a `RulesError` becomes that line's answer."""
    for line in read_lines():
        if not line.strip():
            continue
        try:
            reply = answer(_position(line))
        except RulesError as error:
            reply = {"error": error.code, "message": str(error)}
            if error.at is not None:
                reply["at"] = error.at
        print(json.dumps(reply), flush=True)
    return 0


def _position(line: str) -> Position:
    try:
        return Position.from_dict(parse_json(line))
    except (ValueError, RecursionError) as error:
        raise Malformed(str(error)) from None
