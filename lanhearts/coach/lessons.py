"""The lessons: a few short hands that teach the game by playing it."""

from lanhearts.coach.hints import Advice
from lanhearts.coach.local_game import LocalGame
from lanhearts.coach.syllabus import LESSONS, Lesson
from lanhearts.rules import Card, Hand, Position, Rules, cards
from lanhearts.views import Player
from lanhearts.views.advice import Action, Coaching, Reason


class ShortPack(Rules):
    """Classic Hearts, played with only a lesson's cards."""

    _pack: Hand

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(passing="left" if lesson.passing else "none")
        object.__setattr__(self, "_pack", cards(" ".join(lesson.hands)))

    @property
    def deck(self) -> Hand:
        return self._pack


class Lessons(LocalGame):
    name = "lessons"
    pace = 1.4

    def __init__(self, player: Player) -> None:
        self._number = 0
        super().__init__(player, "easy", _dealt(LESSONS[0]))
        self._refresh()

    @property
    def _lesson(self) -> Lesson:
        return LESSONS[self._number]

    def _begin(self, position: Position) -> None:
        self._moves, self._missed, self._before_move = 0, False, position
        super()._begin(position)

    def _own_move(self, move: Hand) -> None:
        self._missed = move != cards(self._lesson.steps[self._moves].right)
        self._moves, self._before_move = self._moves + 1, self._position
        self._move(self._seat, move)

    def _halted(self) -> bool:
        """A trick is always played to its end, so that the learner sees what came of it."""
        over = self._missed or self._moves == len(self._lesson.steps)
        return over and not (self._deal.trick or self._deal.passing)

    def _advise(self, view: Position) -> Advice:
        move = cards(self._lesson.steps[self._moves].right)
        return Advice(move, Reason("tip-lesson", move))

    def _bots_move(self, view: Position) -> Hand:
        listed = [Card.parse(name) for name in self._lesson.hands[view.seat or 0].split()]
        deal = view.replay()
        if deal.passing:
            return cards(listed[: view.rules.pass_size])
        return (min(deal.legal(), key=listed.index),)

    def _act(self, action: Action) -> None:
        if action == "retry" and self._missed:
            self._moves, self._missed = self._moves - 1, False
            self._go_to(self._before_move)
            return
        self._number += action != "retry"
        self._begin(_dealt(self._lesson))

    def _coaching(self) -> Coaching:
        lesson, halted = self._lesson, self._halted()
        more, done = self._number + 1 < len(LESSONS), halted and not self._missed
        actions: list[Action] = ["next"] if done and more else []
        if halted:
            speech = f"{lesson.steps[self._moves - 1].name}-missed"
            speech = f"{lesson.name}-done" if done else speech
            actions.append("retry")
        else:
            # A speech tells of the cards on the table, so it waits until they are there.
            speech = lesson.steps[max(0, self._moves - (not self._must_move()))].name
        if more and not done:
            actions.append("skip")
        return Coaching(
            lesson=lesson.name,
            place=(self._number + 1, len(LESSONS)),
            speech=speech,
            finished=done and not more,
            actions=tuple(actions),
        )


def _dealt(lesson: Lesson) -> Position:
    hands = tuple(map(cards, lesson.hands))
    return Position(ShortPack(lesson), 1, (0,) * len(hands), hands, (None,) * len(hands))
