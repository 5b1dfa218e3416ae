"""The real line UIs on real nodes, in a simulated home."""

import asyncio
import json
from unittest.mock import patch

from msgspec.structs import replace

from lanhearts.settings import Settings
from lanhearts.ui.json import JsonUi
from lanhearts.ui.text import TextUi
from lanhearts.views import intents
from tests.sim.home import Home
from tests.sim.tables import first_legal
from tests.ui.scripted import FakeConsole, FakeNode

SCRIPT = {"finish_settled": False, "follow": True, "reads_scores": False}


class Terminal(FakeNode):
    """One laptop's UI: what it printed, and a keyboard."""

    def __init__(self, laptop):
        super().__init__()
        self.laptop, self.view, self.console = laptop, laptop.view, FakeConsole()
        self.plays = False  # the first legal move, whenever it is asked
        self._read = 0

    def send(self, intent):
        super().send(intent)
        self.laptop.act(intent)

    def refresh(self):
        if (view := self.laptop.view) != self.view:
            self.show(view)
            if self.plays and view.table and view.table.must_move:
                self.laptop.act(first_legal(view.table))

    def play_on(self):
        self.plays = True
        if self.table.must_move:
            self.laptop.act(first_legal(self.table))

    @property
    def table(self):
        return self.view.table

    def type(self, *lines):
        for line in lines:
            self.console.typed.put_nowait(line if isinstance(line, str) else json.dumps(line))
        self.laptop.home.wait(0.5)
        return self.read()

    def read(self):
        """What was printed since the last look, with its lines joined."""
        start, self._read = self._read, len(self.console.text)
        return " ".join(self.console.text[start:].split())

    def events(self, *kinds):
        printed = map(json.loads, self.console.text.splitlines())
        return [event for event in printed if not kinds or event["event"] in kinds]


class Terminals(Home):
    def __init__(self, seed=1):
        super().__init__(seed)
        self.runner = asyncio.Runner()
        self._terminals = {}

    def open(self, name, ui, *first, **config):
        """`ui` is "text" or "json"."""
        usual = SCRIPT if ui == "json" else {"matches": None}

        async def start():
            laptop = self.add(name, **usual | config)
            terminal = self._terminals[laptop] = Terminal(laptop)
            ends = terminal, terminal.console, first
            with patch("lanhearts.ui.text.output.is_interactive", return_value=True):
                made = JsonUi(*ends) if ui == "json" else TextUi(*ends, intents.Setup(), Settings())
            terminal.running = asyncio.create_task(made.run())
            return terminal

        terminal = self.runner.run(start())
        self.wait_until(lambda: terminal.table or terminal.view.failure or not first)
        self.wait(0.1)
        return terminal

    def gather(self, ui, names, rules=(), config=(), **setup):
        """The match starts when all are seated."""
        setup = {"pace": 0, "grace_s": 5, "wait_for": len(names), **setup}
        setup = intents.Setup(name="Kitchen", rules={"deals": 1, **dict(rules)}, **setup)
        host = self.open(names[0], ui, intents.OpenTable(setup), **dict(config))
        joining = intents.Join(host.table.id)
        return [host, *(self.open(name, ui, joining, **dict(config)) for name in names[1:])]

    def stepped(self, laptop):
        self._terminals[laptop].refresh()

    def wait(self, for_s):
        end = self.now + for_s
        self.wait_until(lambda: self.now >= end, for_s + 1)

    def wait_until(self, condition, within_s=120):
        async def passing():
            end = self.now + within_s
            while not condition():
                assert self.now < end, f"still not so after {within_s} s"
                self.run(0.02)
                await asyncio.sleep(0)
            for terminal in self._terminals.values():
                if terminal.running.done():
                    terminal.running.result()

        self.runner.run(passing())

    def play_out(self, *terminals):
        for terminal in terminals:
            terminal.play_on()
        self.wait_until(lambda: all(each.table.phase == "over" for each in terminals))


def with_turns(views):
    """Scripted views, with the id that a node gives each turn."""

    return [replace(view, turn_id=f"t{n}" * view.must_move) for n, view in enumerate(views)]
