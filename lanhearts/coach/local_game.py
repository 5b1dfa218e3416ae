"""A game for one person that needs no node, log or network, and so counts for nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, cast

from msgspec import structs

from lanhearts.coach.hints import Advice
from lanhearts.rules import Hand, Play, Position, cards, outcome
from lanhearts.views import Actions, DealResult, DealView, Notice, Player, SeatView, TableView
from lanhearts.views.advice import Action, Coaching, Reason
from lanhearts.views.intents import AskHint, PassCards, PlayCard
from lanhearts.views.notices import Code
from lanhearts.views.table import Level, Phase

# Pauses for human eyes, before a bot's card.
NEW_HAND_S, CARD_S, TRICK_S, SETTLED_S = 1.6, 0.7, 1.5, 0.2
_attempts = count(1)


@dataclass(frozen=True, eq=False)
class Task:
    """After `pause_s`, run `work` on any thread, and give its result to `LocalGame.finish`."""

    pause_s: float
    work: Callable[[], Any]
    done: Callable[[Any], None]


class LocalGame:
    """It reads no clock and starts no thread: whatever takes time is offered as `task`."""

    name = ""
    pace = 1.0
    view: TableView
    coaching: Coaching
    task: Task | None
    _hint_asked: bool

    def __init__(self, player: Player, level: Level, position: Position, seat: int = 0) -> None:
        self._seat = seat
        self._players = tuple(
            Player(name=player.name, person=player.person or "you", portrait=player.portrait)
            if each == seat
            else Player(name=f"Bot {each + 1}", level=level)
            for each in range(position.rules.players)
        )
        self._results: tuple[DealResult, ...] = ()  # of the earlier deals
        self._begin(position)

    @property
    def hint_reason(self) -> Reason | None:
        return self._advice.reason if self._advice else None

    def send(self, intent: object) -> Notice | None:
        """Take a table intent. A refusal changes nothing."""
        if not isinstance(intent, PassCards | PlayCard | AskHint):
            return Notice("not-now")
        if not isinstance(intent, AskHint) and intent.turn_id not in ("", self.view.turn_id):
            return None  # a second tap
        name = str(intent.card) if isinstance(intent, PlayCard) else ""
        if not self._must_move():
            return Notice("not-your-turn", name)
        if isinstance(intent, AskHint):
            if self._hint_asked:
                return None
            self._hint_asked = True
        elif isinstance(intent, PassCards):
            held = set(intent.cards) & set(self._deal.hands[self._seat] or ())
            size = self._deal.rules.pass_size
            if not (self._deal.passing and len(held) == len(intent.cards) == size):
                return Notice("bad-pass")
            self._own_move(cards(intent.cards))
        elif code := self._deal.refusal(self._seat, intent.card):
            return Notice(cast(Code, code), name)
        else:
            self._own_move((intent.card,))
        self._refresh()
        return None

    def act(self, action: str) -> None:
        """Do one of `coaching.actions`. Anything else is ignored, as a late second click is."""
        if action in self.coaching.actions:
            self._act(action)
            self._refresh()

    def finish(self, task: Task, result: object) -> None:
        if task is self.task:
            task.done(result)
            self._refresh()

    def _own_move(self, move: Hand) -> None:
        raise NotImplementedError

    def _act(self, action: Action) -> None:
        raise NotImplementedError

    def _advise(self, view: Position) -> Advice:
        """Runs on any thread."""
        raise NotImplementedError

    def _bots_move(self, view: Position) -> Hand:
        """Runs on any thread."""
        raise NotImplementedError

    def _coaching(self) -> Coaching:
        raise NotImplementedError

    def _halted(self) -> bool:
        """Whether the deal waits for one of the coach's actions."""
        raise NotImplementedError

    def _plays_itself(self) -> bool:
        return False

    def _begin(self, position: Position) -> None:
        self._attempt = next(_attempts)
        self._go_to(position)

    def _go_to(self, position: Position) -> None:
        self._position, self._deal = position, position.replay()
        self._hint_asked = False
        self._advice: Advice | None = None

    def _move(self, seat: int, move: Hand) -> None:
        position = self._position
        if self._deal.passing:
            passes = (*position.passes[:seat], move, *position.passes[seat + 1 :])
            self._go_to(replace(position, passes=passes))
        else:
            self._go_to(replace(position, plays=(*position.plays, Play(seat, move[0]))))

    def _must_move(self) -> bool:
        if self._halted() or self._plays_itself():
            return False
        if self._deal.passing:
            return self._position.passes[self._seat] is None
        return self._deal.turn == self._seat

    def _next_task(self) -> Task | None:
        position, deal = self._position, self._deal
        if self._halted() or deal.phase == "over":
            return None
        if self._must_move():
            if not self._hint_asked or self._advice:
                return None
            own = position.seen_by(self._seat)
            return Task(0, lambda: self._advise(own), lambda found: setattr(self, "_advice", found))
        seat = position.passes.index(None) if deal.turn is None else deal.turn
        view, pause_s = position.seen_by(seat), self.pace * self._pause_s()
        return Task(pause_s, lambda: self._bots_move(view), lambda move: self._move(seat, move))

    def _pause_s(self) -> float:
        deal = self._deal
        if deal.passing or deal.settled:
            return SETTLED_S
        if not deal.plays:
            return NEW_HAND_S
        return CARD_S if deal.trick else TRICK_S

    def _refresh(self) -> None:
        self.view, self.coaching, self.task = self._view(), self._coaching(), self._next_task()

    def _view(self) -> TableView:
        position, deal, seat = self._position, self._deal, self._seat
        results, scores, must_move = self._results, position.scores, self._must_move()
        phase: Phase = "pass" if deal.passing else "play"
        winners: Sequence[int] = ()
        if deal.phase == "over":
            end = outcome(deal, position.deal, position.scores)
            scores, winners = end.scores, end.winners
            phase = "over" if winners else "between"
            result = DealResult(
                position=replace(position, seat=None),
                players=self._players,
                points=deal.points,
                scores=scores,
                shooter=end.shooter,
                sun=end.sun,
            )
            results = (*results, result)
        seen = position.seen_by(seat)
        if deal.passing:  # The cards change hands only once everyone has chosen.
            own = tuple(gift if each == seat else None for each, gift in enumerate(seen.passes))
            seen = replace(seen, passes=own)
        passed = [gift is not None for gift in position.passes]
        shown = DealView.of(seen, attempt=self._attempt, passed=passed)
        if not must_move:
            shown = structs.replace(shown, legal=(), refusals={})
        return TableView(
            id=self.name,
            match=self.name,
            name=self.name,
            rules=position.rules,
            phase=phase,
            seats=tuple(
                SeatView(**structs.asdict(player), bot=each != seat, score=scores[each])
                for each, player in enumerate(self._players)
            ),
            you=seat,
            pace=self.pace,
            deal=shown,
            results=results,
            winners=tuple(winners),
            must_move=must_move,
            # Never a real table's id, so a move that comes too late is dropped there.
            turn_id=f"local {self._attempt} {deal.passing} {len(deal.tricks)}" if must_move else "",
            actions=Actions(hint=must_move),
            hint_reason=self.hint_reason,
            hint=self._advice.move if self._advice else (),
        )
