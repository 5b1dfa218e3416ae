"""Practice: deals against bots, in which any move can be taken back."""

from dataclasses import replace
from random import Random

from lanhearts import bots
from lanhearts.bots.arena import dealt
from lanhearts.bots.mistakes import before
from lanhearts.coach.hints import Advice, advise
from lanhearts.coach.local_game import LocalGame, Task
from lanhearts.coach.reviews import judge
from lanhearts.rules import Hand, Malformed, Position, Rules
from lanhearts.views import Player
from lanhearts.views.advice import Action, Coaching, ReviewItem
from lanhearts.views.table import Level

COSTLY = 2 / 26  # in moons; a cheaper slip is not worth stopping the deal for
_JUDGE_SHARE = 0.2  # of the thinking time; the next card waits for the verdict


class Practice(LocalGame):
    name = "practice"

    def __init__(
        self,
        player: Player,
        rules: Rules,
        level: Level,
        *,
        seed: int,
        warnings: bool = True,
        think_s: float = 0.5,
        start: Position | None = None,
    ) -> None:
        """`start` is an open position to begin from, in its seat."""
        self._level, self._seed, self._think_s = level, seed, think_s
        self._warnings, self._rng = warnings, Random(seed)
        position = start or dealt(rules, 1, [0] * rules.players, self._rng)
        super().__init__(player, level, position, position.seat or 0)
        self._refresh()

    @classmethod
    def from_review(
        cls,
        finished: Position,
        seat: int,
        index: int | None,
        player: Player,
        level: Level,
        *,
        seed: int,
        warnings: bool = True,
    ) -> "Practice":
        """A deal again from one of a seat's moves, with bots in all the other seats."""
        if None in finished.hands:
            raise Malformed("only a deal with every hand open can be played again")
        start = before(finished, seat, index)
        if index is None:
            theirs = (None if each == seat else gift for each, gift in enumerate(finished.passes))
            start = replace(start, passes=tuple(theirs))
        return cls(player, finished.rules, level, seed=seed, warnings=warnings, start=start)

    def _begin(self, position: Position) -> None:
        self._start = position
        self._earlier: list[Position] = []  # before each move in which the player had a choice
        super()._begin(position)

    def _go_to(self, position: Position) -> None:
        super()._go_to(position)
        self._unjudged: Hand = ()
        self._warning: ReviewItem | None = None

    def _own_move(self, move: Hand) -> None:
        had_choice = self._deal.passing or len(self._deal.legal()) > 1
        if had_choice:
            self._earlier.append(self._position)
        self._move(self._seat, move)
        if had_choice and self._warnings:
            self._unjudged = move

    def _halted(self) -> bool:
        return bool(self._unjudged or self._warning)

    def _plays_itself(self) -> bool:
        return self._deal.settled

    def _next_task(self) -> Task | None:
        if not (move := self._unjudged):
            return super()._next_task()
        view, think_s = self._earlier[-1].seen_by(self._seat), _JUDGE_SHARE * self._think_s
        return Task(0, lambda: judge(view, move, think_s=think_s), self._judged)

    def _judged(self, item: ReviewItem | None) -> None:
        rules = self._position.rules
        least = COSTLY * rules.moon_points / len(rules.side(0))
        self._unjudged, self._warning = (), item if item and item.cost >= least else None

    def _advise(self, view: Position) -> Advice:
        return advise(view, think_s=self._think_s)

    def _bots_move(self, view: Position) -> Hand:
        level = "easy" if view.replay().settled else self._level
        return bots.choose(view, level, seed=self._seed, think_s=self._think_s)

    def _act(self, action: Action) -> None:
        if action == "undo":
            self._go_to(self._earlier.pop())
        elif action == "again":
            self._begin(self._start)
        elif action == "next":
            self._next_deal()
        else:
            self._warnings ^= action == "warnings"
            self._unjudged, self._warning = (), None

    def _next_deal(self) -> None:
        rules, view = self._position.rules, self.view
        if view.winners:
            self._results = ()
            self._begin(dealt(rules, 1, [0] * rules.players, self._rng))
        else:
            self._results = view.results
            self._begin(dealt(rules, self._position.deal + 1, view.results[-1].scores, self._rng))

    def _coaching(self) -> Coaching:
        offered: dict[Action, object] = {
            "next": self._deal.phase == "over" and not self._halted(),
            "undo": self._earlier,
            "play-on": self._warning,
            "again": self._position != self._start,
            "warnings": True,
        }
        others = (hand for seat, hand in enumerate(self._deal.hands) if seat != self._seat)
        return Coaching(
            warnings=self._warnings,
            warning=self._warning,
            still_out=tuple(sorted(card for hand in others for card in hand or ())),
            actions=tuple(action for action, possible in offered.items() if possible),
        )
