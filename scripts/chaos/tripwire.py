"""Runs lanhearts, and stops the process the moment that its table reaches a phase.

    python -m scripts.chaos.tripwire PHASE COMMAND [OPTIONS]

Most phases last milliseconds, too short to hit from outside. Each one here needs an event from
every keeper, so the table cannot get past it before this machine has seen it.
"""

import os
import signal
import sys
from collections.abc import Callable

from lanhearts.cli import main
from lanhearts.node.session.keeper import Keeper
from lanhearts.table.state import State


def _stage(state: State) -> str | None:
    return state.live.stage if state.live else None


REACHED: dict[str, Callable[[State], bool]] = {
    "start": lambda state: state.started,
    "shuffle": lambda state: _stage(state) == "shuffle",
    "unmask": lambda state: _stage(state) == "unmask",
    "pass": lambda state: _stage(state) == "pass",
    "play": lambda state: state.live is not None and state.live.played >= 18,
    "reveal": lambda state: _stage(state) == "reveal",
    "between": lambda state: bool(state.results),
    "commit": lambda state: bool(state.results) and state.live is not None,
}


def _lay(reached: Callable[[State], bool]) -> None:
    follow = Keeper.follow

    def tripping(keeper: Keeper, now: float, state: State) -> None:
        if reached(state):
            Keeper.follow = follow  # type: ignore[method-assign]
            os.write(sys.stdout.fileno(), b'{"event": "tripped"}\n')
            signal.raise_signal(signal.SIGSTOP)
        follow(keeper, now, state)

    Keeper.follow = tripping  # type: ignore[method-assign, assignment]


if __name__ == "__main__":
    _lay(REACHED[sys.argv[1]])
    sys.exit(main(sys.argv[2:]))
