"""One real `lanhearts --ui json` process, as a script would drive it."""

import json
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

PATIENCE_S = 120  # reached only when something is broken
# On Windows, terminate() is a hard kill. Ctrl-C can be sent only to a whole console, from inside.
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
CTRL_C = (
    "import ctypes, sys; system = ctypes.windll.kernel32; system.FreeConsole();"
    "assert system.AttachConsole(int(sys.argv[1])); system.SetConsoleCtrlHandler(None, True);"
    "assert system.GenerateConsoleCtrlEvent(0, 0)"
)


class Stalled(AssertionError):
    """What was waited for did not happen."""


class Program:
    """Every event gains `at`, the monotonic time when it was read."""

    def __init__(self, name, argv, env, record, patience_s=PATIENCE_S):
        self.name, self.record, self.patience_s = name, record, patience_s
        self.events, self.errors = [], []
        self.table = None  # the latest table event
        self.turn = None  # the one that waits for an answer
        self.moves = []  # the lines that answered turns, each with `deal` and `at`
        self.stuck = False
        self._answers = lambda turn: False
        self._open_pipes = 2
        self._changed = threading.Condition()
        self.started_at = time.monotonic()
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(
            argv, env=env, encoding="utf-8", creationflags=OWN_CONSOLE, **pipes
        )
        readers = (self.process.stdout, self._heard), (self.process.stderr, self.errors.append)
        for reader in readers:
            threading.Thread(target=self._read, args=reader, daemon=True).start()

    def all(self, kind, **keys):
        return [e for e in self.events if e["event"] == kind and keys.items() <= e.items()]

    def seat(self, name):
        """That player's seat as the table shows it now; empty if there is none."""
        return seat_in(self.table, name) if self.table else {}

    @property
    def plays(self):
        return [(e["deal"], e["seat"], e["card"]) for e in self.all("play")]

    @property
    def deals(self):
        """The deal events that count: after a reunion, a later one replaces an earlier."""
        return list({deal["position"]["deal"]: deal for deal in self.all("deal")}.values())

    def until(self, condition, what="the condition"):
        """Wait until `condition()` gives something true, and return that."""
        with self._changed:
            cards = None
            # While cards are still being played the machine is only slow.
            while not self._changed.wait_for(
                lambda: condition() or not self._open_pipes, self.patience_s
            ) and cards != len(self.plays):
                cards = len(self.plays)
            if result := condition():
                return result
            raise Stalled(f"{self.name} waited in vain for {what}\n{self.story()}")

    def expect(self, kind, **keys):
        """The first such event, past or future."""
        return self.until(lambda: self.all(kind, **keys), f"{kind} {keys or ''}")[0]

    def await_turn(self):
        return self.until(lambda: self.turn, "its turn")

    def send(self, line):
        with self._changed, suppress(OSError, ValueError):
            print(line if isinstance(line, str) else json.dumps(line), file=self.process.stdin)
            self.process.stdin.flush()

    def move(self):
        """Answer the waiting turn with the first cards that are legal, and return the line."""
        with self._changed:
            turn, self.turn = self.turn, None
            passing = turn["phase"] == "pass"
            line = {"pass": turn["legal"][:3]} if passing else {"play": turn["legal"][0]}
            self.moves.append(line | {"deal": turn["position"]["deal"], "at": time.monotonic()})
            self.send(line)
            return line

    def play_on(self, answers=lambda turn: True):
        """From now on move at once, in the turns that `answers` accepts."""
        with self._changed:
            self._answers = answers
            if self.turn and answers(self.turn):
                self.move()
        return self

    def exit_status(self):
        self.until(lambda: not self._open_pipes, "its exit")
        return self.process.wait()

    def quit(self):
        """As closing the window does."""
        if sys.platform == "win32":
            subprocess.run([sys.executable, "-c", CTRL_C, str(self.process.pid)], check=True)
        else:
            self.process.terminate()
        self.exit_status()

    def kill(self):
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def story(self):
        """The last things it said, for a failure's message."""
        told = [e for e in self.events[:-1] if e["event"] not in ("play", "turn")]
        lines = [f"  {_in_brief(e)}" for e in [*told[-12:], *self.events[-1:]]]
        head = f"{self.name}: exit status {self.process.poll()}, {len(self.plays)} cards seen"
        return "\n".join([head, *lines, *(f"  stderr: {line}" for line in self.errors[-30:])])

    def _read(self, pipe, heard):
        try:
            with pipe:
                for line in pipe:
                    heard(line.rstrip("\n"))
        finally:
            with self._changed:
                self._open_pipes -= 1
                self._changed.notify_all()

    def _heard(self, line):
        event = {"at": time.monotonic()} | json.loads(line)
        with self._changed:
            self.events.append(event)
            if event["event"] == "table":
                self.table = event
            elif event["event"] in ("paused", "resumed"):
                self.stuck = event.get("reason") == "stuck"
            elif event["event"] == "turn":
                self.turn = event
                self.play_on(self._answers)
            self._changed.notify_all()


def _in_brief(event):
    if event["event"] == "table":
        seats = [
            s and " ".join([s["name"], *(key for key in s if s[key] is True)])
            for s in event["seats"]
        ]
        event = {key: event[key] for key in ("at", "event", "id", "host", "you")} | {"seats": seats}
    return json.dumps(event)[:420]


def before_trick(number, deal=1):
    """For `play_on`: a player who stops to think at that trick, and so holds the table there."""

    def answers(turn):
        position = turn["position"]
        trick = len(position.get("plays", ())) // len(position["hands"]) + 1
        return (position["deal"], trick) < (deal, number)

    return answers


def dealt_hand(turn):
    return turn["position"]["hands"][turn["position"]["seat"]]


def seat_in(table, name):
    return next((seat for seat in table["seats"] if seat and seat["name"] == name), {})


@contextmanager
def running(*commands):
    """Other programs, started together. Each prints a line when it is ready."""
    started = [subprocess.Popen(c, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for c in commands]
    try:
        assert all(process.stdout.readline() for process in started)
        yield started
    finally:
        for process in started:
            process.kill()
            process.communicate()
