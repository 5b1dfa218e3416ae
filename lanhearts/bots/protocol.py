"""The `advise` protocol: how a move is written, and an outside program as a player."""

import json
import os
import subprocess
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Hand, Position, RulesError, cards

LONGEST_ANSWER = 10_000


class ProgramError(Exception):
    """An outside program cannot be started, has stopped or has answered wrongly."""


def written(move: Hand) -> dict[str, str | list[str]]:
    return {"play": str(move[0])} if len(move) == 1 else {"pass": list(map(str, move))}


class Program:
    """A player that asks another process. Close it when done."""

    def __init__(self, command: list[str] | str, name: str, patience_s: float) -> None:
        self.name, self._patience_s = name, patience_s
        try:
            # In a process group of its own it is spared Ctrl-C, and is closed in good order.
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise ProgramError(f"cannot start {name!r} ({error.strerror})") from None
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def __call__(self, position: Position) -> Hand:
        assert self._process.stdin
        with suppress(OSError):  # a program that has stopped is found out by its silence
            self._process.stdin.write(json.dumps(position.to_dict()).encode() + b"\n")
            self._process.stdin.flush()
        try:
            line = self._lines.get(timeout=self._patience_s)
        except Empty:
            problem = f"gave no answer in {self._patience_s:g} s; does it flush each line?"
            raise ProgramError(f"{self.name!r} {problem}") from None
        if not line:
            raise ProgramError(f"{self.name!r} stopped before it answered")
        move = _legal_move(Turn.of(position), line)
        if move is None:
            answer = line.decode(errors="replace").strip()
            raise ProgramError(f"{self.name!r} answered {answer!r:.200}, which is not a legal move")
        return move

    def close(self) -> float | None:
        """Ends the program. Returns the processor seconds that it used, where the system tells."""
        assert self._process.stdin
        before = os.times()
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(timeout=3)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        after = os.times()
        used_s = after.children_user - before.children_user
        return used_s + after.children_system - before.children_system or None

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(LONGEST_ANSWER):
                if line.strip():
                    self._lines.put(line)
        self._lines.put(b"")


def _legal_move(turn: Turn, line: bytes) -> Hand | None:
    try:
        answer = json.loads(line)
        move = cards(answer["pass"]) if turn.deal.passing else (Card.parse(answer["play"]),)
    except (ValueError, RulesError, KeyError, TypeError, RecursionError):
        return None
    size = turn.position.rules.pass_size if turn.deal.passing else 1
    return move if len(move) == len(set(move) & set(turn.legal)) == size else None
