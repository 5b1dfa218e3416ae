"""The evenings in `frozen/`: the homes that a release left, and what it told of them."""

import json
import shutil
from pathlib import Path

FROZEN = Path(__file__).resolve().parent / "frozen"


def told(evening):
    return json.loads((FROZEN / evening / "told.json").read_text("utf-8"))


def homes():
    return [(path.parent.name, path.name) for path in sorted(FROZEN.glob("*/*")) if path.is_dir()]


def thaw(evening, name, home):
    """Opening a home migrates it, so a test gets a copy."""
    return shutil.copytree(FROZEN / evening / name, home)


def agrees(now, then):
    """Whether JSON says all that it used to. It may have gained keys."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(k in now and agrees(now[k], then[k]) for k in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(agrees, now, then))
    return now == then
