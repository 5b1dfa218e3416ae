"""One match of two deals among four computers, with one fault in it."""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lanhearts.table import read_record
from scripts.chaos.cases import Case
from scripts.chaos.spikes import SpikyLan
from tests.lan import PrivateLan
from tests.live.household import LANHEARTS, Household, finish, kept_its_cards
from tests.live.program import Program, seat_in

NAMES = ("Ani", "Ben", "Chen", "Dev")
LOSS_PERCENT = 10
SHORT_GRACE_S = 4
# A seed cannot be recovered before its keeper has shuffled, so these may be dealt again.
NO_ESCROW_YET = ("start", "commit", "shuffle", "between")


@dataclass
class Outcome:
    case: Case
    finished: bool = False  # and all who did hold the same record, which passes the check
    same_cards: bool = False
    continued: bool = False  # there was no majority, so somebody had to continue with bots
    new_host_s: float | None = None
    rejoin_s: float | None = None
    start_up_s: float | None = None  # the part of that until a killed program printed a line
    stand_in_s: float | None = None  # beyond the grace time
    card_s: float | None = None  # from one card to the next, without a fault
    hosts: int = 0
    trouble: str = ""


def run(case: Case) -> Outcome:
    outcome = Outcome(case)
    network = SpikyLan if case.network == "spikes" else PrivateLan
    patience_s = 45 if case.network == "clean" else 150
    with (
        TemporaryDirectory() as folder,
        network(len(NAMES)) as lan,
        Household(Path(folder), lan, patience_s) as house,
    ):
        try:
            _Trial(case, house, outcome).run()
        except AssertionError as error:
            outcome.trouble = house.stories(error)
    return outcome


class _Trial:
    def __init__(self, case: Case, house: Household, outcome: Outcome) -> None:
        self.case, self.house, self.outcome = case, house, outcome
        self.name = NAMES[case.victim != "host"]  # the victim's
        self.players: dict[str, Program] = {}

    @property
    def others(self) -> list[Program]:
        return [player for name, player in self.players.items() if name != self.name]

    def run(self) -> None:
        case = self.case
        if case.network == "loss":
            self.house.lan.loss(LOSS_PERCENT)
        self._gather()
        if case.fault != "none":
            struck_at = self._strike()
            self._await_notice(struck_at)
            if case.fate == "stays-away":
                self._go_on_without(struck_at)
            else:
                self._bring_back()
        if case.phase == "waiting":
            self._sit_down(NAMES[-1], "join")
            if case.fate == "stays-away":
                _all_show(self.others, "three seated", lambda t: sum(map(bool, t["seats"])) == 3)
                self.others[0].send({"start": True})
        self._judge()

    def _sit_down(self, name: str, *arguments: object) -> Program:
        trips = name == self.name and self.case.phase != "waiting" and self.case.fault != "none"
        tripwire = (sys.executable, "-m", "scripts.chaos.tripwire", self.case.phase)
        launcher = tripwire if trips and name not in self.players else LANHEARTS
        self.players[name] = self.house.start(name, *arguments, launcher=launcher).play_on()
        return self.players[name]

    def _gather(self) -> None:
        grace_s = SHORT_GRACE_S if self.case.fate == "stays-away" else 600
        deals = 2 if self.case.network == "clean" else 1
        setup = ("--wait-for", 4, "--deals", deals, "--pace", 0.05, "--grace", grace_s)
        self._sit_down(NAMES[0], "host", *setup).expect("table")
        for name in NAMES[1 : 3 if self.case.phase == "waiting" else 4]:
            self._sit_down(name, "join")

    def _strike(self) -> float:
        victim = self.players[self.name]
        if self.case.phase == "waiting":
            everyone = list(self.players.values())
            _all_show(everyone, "three seated", lambda t: sum(map(bool, t["seats"])) == 3)
            victim.freeze()
            struck_at = time.monotonic()
        else:
            struck_at = victim.expect("tripped")["at"]
        if self.case.fault == "kill":
            victim.kill()
        elif self.case.fault == "cut":
            self.house.lan.cut(self.house.host_of(self.name))
            victim.thaw()
        return struck_at

    def _await_notice(self, struck_at: float) -> None:
        """Until the others have a host, and say who is missing."""
        if self.case.victim == "host":
            for other in self.others:
                other.until(lambda o=other: self._is_new_host(o.table) or o.stuck, "a host")
            if all(self._is_new_host(other.table) for other in self.others):
                at = _all_show(self.others, "a new host", self._is_new_host)
                self.outcome.new_host_s = at - struck_at
        for other in self.others:
            other.until(lambda o=other: o.seat(self.name).get("away", True), "the absence")

    def _is_new_host(self, table: dict[str, Any] | None) -> bool:
        return table is not None and table["host"] not in ("", self.name)

    def _go_on_without(self, struck_at: float) -> None:
        del self.players[self.name]
        if self.case.victim == "host" and self.outcome.new_host_s is None:
            self.outcome.continued = True
            self.others[0].send({"continue": True})
        elif self.case.phase == "waiting":
            _all_show(self.others, "the chair freed", lambda t: not seat_in(t, self.name))
        else:
            at = _all_show(self.others, "a stand-in", lambda t: seat_in(t, self.name).get("bot"))
            self.outcome.stand_in_s = at - struck_at - SHORT_GRACE_S

    def _bring_back(self) -> None:
        lan, victim = self.house.lan, self.players[self.name]
        if self.case.fate == "moves":
            lan.readdress(self.house.host_of(self.name))
        back_at = time.monotonic()
        if self.case.fault == "kill":
            # A waiting room that loses its host meets again without them, and keeps no chair.
            regrouped = (self.case.phase, self.case.victim) == ("waiting", "host")
            victim = self._sit_down(self.name, "join" if regrouped else "resume")
        elif self.case.fault == "freeze":
            victim.thaw()
        else:
            lan.mend()
            if self.case.network == "loss":
                lan.loss(LOSS_PERCENT)
        here = {"name": self.name, "bot": False, "away": False, "ready": False}
        at = _all_show(self.others, "the return", lambda t: seat_in(t, self.name) == here, back_at)
        self.outcome.rejoin_s = at - back_at
        if self.case.fault == "kill":
            self.outcome.start_up_s = victim.expect("table")["at"] - back_at

    def _judge(self) -> None:
        case, outcome, witness = self.case, self.outcome, self.others[0]
        deals = finish(*self.players.values())
        results = read_record(witness.record.read_bytes()).results
        assert not any(result.cheat for result in results), "an honest machine was blamed"
        gone_for_good = case.fate == "stays-away"
        assert gone_for_good or all(result.verified for result in results), "a deal is unverified"
        outcome.finished = True
        dealt_again = witness.all("notice", code="dealt-again")
        outcome.same_cards = all(kept_its_cards(each, deals) for each in self.house.programs) and (
            not dealt_again or (gone_for_good and case.phase in NO_ESCROW_YET)
        )
        assert outcome.same_cards, "cards were lost"
        outcome.hosts = 1 + len(witness.all("notice", code="new-host"))
        if case.fault == "none":
            plays = witness.all("play")
            outcome.card_s = (plays[-1]["at"] - plays[0]["at"]) / (len(plays) - 1)


def _all_show(
    players: Sequence[Program], what: str, shows: Callable[[Any], object], since: float = 0
) -> float:
    """Wait until each has printed such a table event. Returns when the last one did."""

    def first(player: Program) -> float | None:
        return next((t["at"] for t in player.all("table") if t["at"] > since and shows(t)), None)

    return max(float(player.until(lambda p=player: first(p), what)) for player in players)
