"""What a move, a deal or a match cost one player, and why."""

from collections.abc import Callable, Sequence

from lanhearts import bots
from lanhearts.bots.mistakes import before
from lanhearts.bots.turn import Turn
from lanhearts.rules import Hand, Position, RulesError
from lanhearts.views import DealResult
from lanhearts.views.advice import DealMistakes, ReviewItem

Progress = Callable[[int, int], None]

_STATISTICS_THINK_S = 0.025


def review(
    position: Position, seat: int, *, think_s: float = 0.12, progress: Progress | None = None
) -> list[ReviewItem]:
    """As `bots.review`, with the reasons, and with the moves that Hint would have given."""
    mistakes = bots.review(position, seat, think_s=think_s, progress=progress)
    items = (_item(Turn.of(before(position, seat, each.index)), each, think_s) for each in mistakes)
    return sorted(filter(None, items), key=lambda item: -item.cost)


def judge(position: Position, move: Hand, *, think_s: float) -> ReviewItem | None:
    """The review's verdict on a move that `position.seat` has just chosen."""
    from lanhearts.bots import critique  # It needs numpy.

    turn = Turn.of(position)
    if verdict := critique.improve(turn, move, think_s):
        index = None if turn.deal.passing else len(position.plays)
        return _item(turn, bots.Mistake(index, move, *verdict), think_s)
    return None


def _item(turn: Turn, found: bots.Mistake, think_s: float) -> ReviewItem | None:
    from lanhearts.bots import critique
    from lanhearts.coach.review_item import review_item

    verdict = critique.as_hinted(turn, found.played, (found.better, found.cost), think_s)
    return review_item(turn, bots.Mistake(found.index, found.played, *verdict)) if verdict else None


def match_mistakes(
    results: Sequence[DealResult], person: str, *, progress: Progress | None = None
) -> tuple[DealMistakes, ...]:
    """One entry for each deal that this person played and that was played out by the rules."""
    found = []
    for done, result in enumerate(results):
        if progress:
            progress(done, len(results))
        people = [player.person for player in result.players]
        if result.cheat or person not in people:
            continue
        try:
            items = review(result.position, people.index(person), think_s=_STATISTICS_THINK_S)
        except RulesError:
            continue
        cost = sum(item.cost for item in items)
        found.append(DealMistakes(result.position.deal, cost, tuple(item.kind for item in items)))
    return tuple(found)
