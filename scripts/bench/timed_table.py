"""Four real processes at one table, moved a card at a time with a stopwatch."""

import time
from collections.abc import Sequence

from scripts.bench.bare import GAP_S
from tests.live.household import Household
from tests.live.program import Program, before_trick

NAMES = ("Ani", "Ben", "Chen", "Dev")
ENDLESS = 1_000_000
CARDS = 52


class TimedTable:
    def __init__(self, house: Household, *options: object) -> None:
        self._house = house
        setup = ("--passing", "left", *options)
        self.players: list[Program] = house.seat(NAMES, *setup, deals=ENDLESS)
        self.spectators: list[Program] = []
        self.skip_to(deal=1)

    def skip_to(self, deal: int) -> None:
        """Play as fast as it goes, until all hold their hands of that deal."""
        for player in self.players:
            player.play_on(before_trick(1, deal))
        for player in self.players:
            player.await_turn()
        self.deal = deal

    def watcher(self, name: str) -> tuple[Program, float]:
        """A new spectator, and how long it took from its start to show every deal so far."""
        spectator = self._house.start(name, "watch", self.players[0].table["address"])
        spectator.expect("table")
        spectator.until(lambda: len(spectator.all("deal")) == self.deal - 1)
        return spectator, spectator.events[-1]["at"] - spectator.started_at

    def time_a_deal(self) -> tuple[list[float], float]:
        """Each card, from a player's line of input until all four have shown it; then the next
        deal, from the first machine's commitment until all four have shown their hands."""
        for player in self.players:
            player.move()
        cards_s = [self._time_a_card() for _ in range(CARDS)]
        self.deal += 1
        hands_at = [player.await_turn()["at"] for player in self.players]
        # At pace 0 a machine commits in the very step in which it shows the last deal's result.
        committed_at = min(player.all("deal")[-1]["at"] for player in self.players)
        # The last card's time would include the audit.
        return cards_s[:-1], max(hands_at) - committed_at

    def _time_a_card(self) -> float:
        time.sleep(GAP_S)
        while not (mover := next((player for player in self.players if player.turn), None)):
            time.sleep(GAP_S)
        marks = {each: len(each.events) for each in (*self.players, *self.spectators)}
        began = time.monotonic()
        mover.move()
        took_s = max(_next_card_at(self.players, marks)) - began
        _next_card_at(self.spectators, marks)  # between real cards they have time to catch up
        return took_s


def _next_card_at(programs: Sequence[Program], marks: dict[Program, int]) -> list[float]:
    def shown(program: Program) -> list[float]:
        return [e["at"] for e in program.events[marks[program] :] if e["event"] == "play"]

    return [program.until(lambda p=program: shown(p), "a card")[0] for program in programs]
