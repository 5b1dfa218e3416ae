"""The bots of another checkout, as a player."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lanhearts.bots.protocol import Program

# Not `lanhearts advise`, whose expert reads the clock and so is weaker on a busy machine.
_PROGRAM = """
import json, sys
sys.path.insert(0, sys.argv[1])
from lanhearts import bots
from lanhearts.bots.protocol import written
from lanhearts.rules import Position
for line in sys.stdin:
    move = bots.choose(Position.from_dict(json.loads(line)), sys.argv[2], clock=lambda: 0.0)
    print(json.dumps(written(move)), flush=True)
"""


def checkout(text: str) -> Path:
    if not Path(text, "lanhearts/bots").is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a checkout of lanhearts")
    return Path(text).resolve()


@contextmanager
def player(folder: Path, level: str) -> Iterator[Program]:
    command = [sys.executable, "-B", "-c", _PROGRAM, str(folder), level]
    with closing(Program(command, f"the earlier {level}", patience_s=600)) as program:
        yield program
