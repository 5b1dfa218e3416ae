"""A match as a list of views, and a stand-in node and console to show it to a line UI."""

import asyncio
import dataclasses
from random import Random

from msgspec.structs import replace

from lanhearts.rules import Rules, outcome
from lanhearts.views import AppView, DealResult, DealView, Player, SeatView, TableView
from tests.rules.dealer import played_out

CLASSIC = Rules()


def waiting_room(rules=CLASSIC):
    people = [SeatView(name="Ani", person="ani"), SeatView(name="Aram", person="aram")]
    bots = [SeatView(name=f"Bot {seat + 1}", bot=True) for seat in range(2, rules.players)]
    return TableView(
        id="t1",
        match="m1",
        name="Kitchen",
        rules=rules,
        phase="waiting",
        seats=(*people, *bots),
        you=0,
        host="Ani",
        address="192.0.2.1:4000",
    )


def match_views(rules=CLASSIC, deals=2, seed=1):
    """Every view that seat 0 gets, from the waiting room to the end."""
    random, table = Random(seed), waiting_room(dataclasses.replace(rules, deals=deals))
    views, scores = [table], None
    for number in range(1, deals + 1):
        position = played_out(table.rules, random, number, scores)
        stages = [{"plays": position.plays[:count]} for count in range(len(position.plays) + 1)]
        if rules.pass_offset(number):
            stages.insert(0, {"plays": (), "passes": (None,) * rules.players})
        for stage in stages:
            deal = DealView.of(dataclasses.replace(position, **stage).seen_by(0), attempt=number)
            phase = "pass" if deal.passing else "play"
            table = replace(table, phase=phase, deal=deal, must_move=bool(deal.legal))
            views.append(table)
        scored = outcome(position.replay(), number, position.scores)
        scores = scored.scores
        players = tuple(Player(name=seat.name, person=seat.person) for seat in table.seats)
        result = DealResult(position=position, players=players, points=deal.points, scores=scores)
        seats = tuple(replace(s, score=n) for s, n in zip(table.seats, scores, strict=True))
        table = replace(table, phase="between", seats=seats, results=(*table.results, result))
        views.append(table)
    return [*views, replace(table, phase="over", winners=scored.winners)]


def at(table, **more):
    return AppView(name="Ani", stage="table", table=table, **more)


class FakeNode:
    def __init__(self):
        self.view = AppView(name="Ani")
        self.sent = []
        self._subscribers = []

    def send(self, intent):
        self.sent.append(intent)

    def subscribe(self, changed):
        self._subscribers.append(changed)

    def show(self, view):
        self.view = view
        for changed in self._subscribers:
            changed()


class FakeConsole:
    def __init__(self):
        self.text = ""
        self.typed = asyncio.Queue()
        self.broken = asyncio.get_running_loop().create_future()

    def write(self, text):
        self.text += text

    async def drain(self):
        pass

    async def lines(self):
        while (line := await self.typed.get()) is not None:
            yield line


@dataclasses.dataclass
class Run:
    text: str
    sent: list
    ended: bool
    failure: str | None


def drive(make_ui, *steps):
    """Each step is a view to show, a line to type, or None for the end of the input."""

    async def settle():
        for _ in range(5):
            await asyncio.sleep(0)

    async def perform():
        node, console = FakeNode(), FakeConsole()
        running = asyncio.create_task(make_ui(node, console).run())
        await settle()
        for step in steps:
            if step is None or isinstance(step, str):
                console.typed.put_nowait(step)
            else:
                node.show(at(step) if isinstance(step, TableView) else step)
            await settle()
        return Run(console.text, node.sent, running.done(), running.done() and running.result())

    return asyncio.run(perform())
