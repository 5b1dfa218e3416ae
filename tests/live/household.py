"""Several people's computers, each with a home folder of its own, on loopback or a private LAN."""

import json
import os
import subprocess
import sys
import uuid
from pathlib import Path

from tests.live.program import PATIENCE_S, Program, dealt_hand

LANHEARTS = (sys.executable, "-m", "lanhearts")
BRISK = ("--pace", "0", "--grace", "600")  # no pauses, and no bot stands in on a busy machine


class Household:
    """On a LAN each new name gets the next host; the same name is the same computer again."""

    def __init__(self, folder, lan=None, patience_s=PATIENCE_S):
        self.folder, self.lan, self._patience_s = Path(folder), lan, patience_s
        self.programs = []
        self._hosts = {}
        self._realm = uuid.uuid4()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for program in self.programs:
            program.kill()

    def host_of(self, name):
        return self._hosts.setdefault(name, len(self._hosts))

    def home_of(self, name):
        return self.folder / name

    def start(self, name, command, *options, launcher=LANHEARTS, home=None):
        record = self.folder / f"{name}.lanhearts"
        usual = ("--ui", "json", "--name", name, "--bots", "easy", "--record", record)
        return self.start_other(name, [*launcher, command, *usual, *options], record, home)

    def start_other(self, name, argv, record=None, home=None):
        """Any program that prints events."""
        env = self._environment(home or self.home_of(name))
        self.programs.append(Program(name, self.command(name, argv), env, record, self._patience_s))
        return self.programs[-1]

    def stories(self, error):
        """What went wrong, and what everyone last said."""
        return "\n".join([str(error).partition("\n")[0], *(each.story() for each in self.programs)])

    def run(self, name, *arguments, stdin=""):
        """A command that ends by itself."""
        return subprocess.run(
            self.command(name, [*LANHEARTS, *arguments]),
            env=self._environment(self.home_of(name)),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=self._patience_s,
        )

    def command(self, name, argv):
        return self.lan.command(self.host_of(name), argv) if self.lan else [*map(str, argv)]

    def seat(self, names, *options, deals=1):
        """The first hosts and the others join. The match starts when all are seated."""
        setup = ("--wait-for", len(names), "--deals", deals, *BRISK, *options)
        host = self.start(names[0], "host", *setup)
        table = host.expect("table")["id"]
        return [host, *(self.start(name, "join", table) for name in names[1:])]

    def _environment(self, home):
        # Linux has a whole net of loopback addresses. With one of its own a household shares no
        # port with another, and a resumed match dials nobody else's program.
        own = "127.{}.{}.1".format(*self._realm.bytes[:2])
        return os.environ | {
            "LANHEARTS_HOME": str(home),
            "LANHEARTS_REALM": self._realm.hex,
            "LANHEARTS_INTERFACE": own if sys.platform == "linux" else "127.0.0.1",
            "LANGUAGE": "en",
            "WAKEPY_FAKE_SUCCESS": "1",
        }


def finish(*programs):
    """Play to the end, check that all had the very same match, and return its deal events."""
    for program in programs:
        program.play_on()
    for program in programs:
        program.expect("over")
        assert program.exit_status() == 0, f"{program.name} failed\n{program.story()}"
        assert not program.errors, f"{program.name} complained: {program.errors}"
    assert len({program.record.read_bytes() for program in programs}) == 1, "the records differ"
    assert len({_told(program) for program in programs}) == 1, "the results differ"
    return programs[0].deals


def _told(program):
    return json.dumps([e | {"at": 0} for e in [*program.deals, *program.all("over")]])


def kept_its_cards(program, deals):
    """Whether every hand and card that this program showed is in the audited deals."""
    positions = {deal["position"]["deal"]: deal["position"] for deal in deals}
    played = {(n, *play) for n, position in positions.items() for play in position["plays"]}
    return set(program.plays) <= played and all(
        dealt_hand(turn) == positions[turn["position"]["deal"]]["hands"][turn["position"]["seat"]]
        for turn in program.all("turn")
    )
