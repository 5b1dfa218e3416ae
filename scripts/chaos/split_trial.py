"""One match among two or three laptops that splits, and comes back to one table."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lanhearts.table import read_record
from tests.lan import PrivateLan
from tests.live.household import LANHEARTS, Household, finish
from tests.live.program import Program, Stalled, before_trick

NAMES = ("Ani", "Ben", "Chen")
SEATS = 4
GRACE_S = 3
PATIENCE_S = 45
# Played apart: nothing; part of a deal by the others; a whole one by them; or by both sides.
FATES = ("all-wait", "go-on", "score", "both-score")


class Split(NamedTuple):
    laptops: int
    phones: bool  # they take the seats that are left; the victim's laptop serves one
    phase: str
    victim: str
    fault: str
    fate: str
    outage_s: float = 0  # at least

    def __str__(self) -> str:
        home = f"{self.laptops} laptops{' + phones' * self.phones}"
        return f"{home:20}{self.phase:9}{self.victim:7}{self.fault:8}{self.fate:12}"


@dataclass
class Outcome:
    split: Split
    one_table_s: float | None = None  # from the return until all show one table with nobody away
    own_card_s: float | None = None  # and until the others see a card that the victim chose
    start_up_s: float | None = None  # the part of those until a killed program printed a line
    branches: int = 0
    voids: int = 0
    trouble: str = ""


def run(split: Split) -> Outcome:
    outcome = Outcome(split)
    with (
        TemporaryDirectory() as folder,
        PrivateLan(SEATS) as lan,
        Household(Path(folder), lan, PATIENCE_S) as house,
    ):
        try:
            _Trial(split, house, outcome).run()
        except AssertionError as error:
            outcome.trouble = house.stories(error)
    return outcome


class _Trial:
    def __init__(self, split: Split, house: Household, outcome: Outcome) -> None:
        self.split, self.house, self.outcome = split, house, outcome
        self.name = NAMES[split.victim != "host"]  # the victim's
        self.players: dict[str, Program] = {}
        self.phones: dict[str, Program] = {}  # by the name of their laptop
        self.deals = 1 + (split.phase in ("reveal", "between")) + split.fate.endswith("score")

    @property
    def victim(self) -> Program:
        return self.players[self.name]

    @property
    def others(self) -> list[Program]:
        return [player for name, player in self.players.items() if name != self.name]

    def run(self) -> None:
        self._gather()
        struck_at = self._strike()
        if self.split.fate != "all-wait":
            self._go_on(self.others, self.name)
        if self.split.fate == "both-score":
            self._go_on([self.victim], self.others[0].name)
        time.sleep(max(0.0, struck_at + self.split.outage_s - time.monotonic()))
        back_at = self._bring_back()
        self._judge(back_at)

    def _gather(self) -> None:
        split, names = self.split, NAMES[: self.split.laptops]
        serving = sorted(names, key=self.name.__ne__)[: (SEATS - len(names)) * split.phones]
        setup = ("--wait-for", len(names) + len(serving), "--deals", self.deals, "--pace", 0.02)
        arguments: tuple[object, ...] = ("host", *setup)
        arguments += ("--grace", 600 if split.fate == "all-wait" else GRACE_S)
        tripwire = (sys.executable, "-m", "scripts.chaos.tripwire", split.phase)
        for name in names:
            launcher = tripwire if name == self.name else LANHEARTS
            flags = ["--phones"] * (name in serving)
            player = self.house.start(name, *arguments, *flags, launcher=launcher)
            # All stop to think in the last deal, so that the match is still on at the return.
            self.players[name] = player.play_on(before_trick(7, self.deals))
            table = player.expect("table")
            arguments = ("join", table["id"])
            if flags:
                argv = (sys.executable, "-m", "scripts.chaos.phone", table["phone_url"], f"{name}2")
                self.phones[name] = self.house.start_other(f"{name}2", argv)

    def _strike(self) -> float:
        struck_at: float = self.victim.expect("tripped")["at"]
        if self.split.phase == "reveal" and self.split.laptops == 2 and self.split.fate == "go-on":
            self.others[0].play_on(before_trick(7))  # so that the branch scores nothing
        if self.split.fault == "kill":
            self.victim.kill()
        elif self.split.fault == "cut":
            side = [self.name, *([self.phones[self.name].name] if self.phones else [])]
            self.house.lan.cut(*map(self.house.host_of, side))
            self.victim.thaw()
        for other in self.others:
            other.until(lambda o=other: o.seat(self.name)["away"] or o.stuck, "the absence")
        return struck_at

    def _go_on(self, side: list[Program], missing: str) -> None:
        """As far as the last deal, and by `continue` if there is no other way."""
        first = side[0]
        first.until(lambda: first.stuck or first.seat(missing)["bot"], "a way to go on")
        since = first.table["at"]
        if not first.seat(missing)["bot"]:
            self.outcome.branches += 1
            first.send({"continue": True})
            first.until(lambda: first.seat(missing)["bot"], "a branch")
            since = first.table["at"]
        _until(
            lambda: any(each.turn and each.turn["at"] >= since for each in side), "the last deal"
        )

    def _bring_back(self) -> float:
        back_at = time.monotonic()
        if self.split.fault == "kill":
            self.players[self.name] = self.house.start(self.name, "resume")
            self.outcome.start_up_s = self.victim.expect("table")["at"] - back_at
        elif self.split.fault == "freeze":
            self.victim.thaw()
        else:
            self.house.lan.mend()
        _until(self._are_together, "one table")
        self.outcome.one_table_s = time.monotonic() - back_at
        return back_at

    def _are_together(self) -> bool:
        players = self.players.values()
        here = all(
            not (each.stuck or each.seat(name)["away"]) for each in players for name in self.players
        )
        return here and len({(each.table["id"], each.table["host"]) for each in players}) == 1

    def _judge(self, back_at: float) -> None:
        split, witness = self.split, self.others[0]
        seats = {name: player.table["you"] for name, player in self.players.items()}
        finish(*self.players.values())
        record = read_record(witness.record.read_bytes())
        assert all(result.verified for result in record.results), "a deal is not verified"
        self.outcome.voids = len(record.voids)
        # A majority needs no branch, and so has no way back to a deal that it could not audit.
        lost = split.fate == "go-on" and (split.laptops, split.phase) == (3, "reveal")
        kept = split.fate in ("all-wait", "go-on") and not lost
        assert not (kept and record.voids), "a deal was dropped though everyone came back"
        for program in self.house.programs:
            first = next((t["you"] for t in program.all("table", started=True)), None)
            assert first == seats.get(program.name), f"{program.name} has another seat"
        for phone in self.phones.values():
            over = phone.expect("over")
            assert over["scores"] == witness.expect("over")["scores"], "a phone has other scores"
            assert record.results[-1].players[over["you"]].name == phone.name, "a phone's seat"
            assert phone.all("moved")[-1]["at"] > back_at, "a phone did not play again"
        self.outcome.own_card_s = _first_own_card(self.victim, witness, back_at) - back_at


def _first_own_card(player: Program, witness: Program, since: float) -> float:
    """When the witness saw a card that the player, and not a bot, chose after the return."""
    seen = witness.all("play", seat=player.table["you"])
    chosen = (move for move in player.moves if move["at"] > since and "play" in move)
    own = [
        play["at"]
        for move in chosen
        for play in seen
        if play["at"] > move["at"] and (play["deal"], play["card"]) == (move["deal"], move["play"])
    ]
    assert own, f"{player.name} never played again"
    return float(min(own))


def _until(condition: Callable[[], object], what: str) -> None:
    """For what several programs show together."""
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise Stalled(f"all waited in vain for {what}")
        time.sleep(0.02)
