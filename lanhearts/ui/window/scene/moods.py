"""How each player looks. Only what the whole table has seen counts, so no face tells of a card."""

from lanhearts.rules import Card
from lanhearts.ui.cast import Mood
from lanhearts.ui.window.scene.arrangement import Moment
from lanhearts.views import TableView


def mood_of(moment: Moment, seat: int) -> Mood:
    view, deal, player = moment.view, moment.view.deal, moment.view.seats[seat]
    if player is None or player.away:
        return "asleep"
    if deal is None:
        return "calm"
    if view.phase in ("between", "over") and view.results and not moment.holding:
        return after_the_deal(view, seat)
    if moment.winning and moment.winning.seat == seat:
        if any(card is Card.SQ for _seat, card in moment.on_table):
            return "shocked"
        if moment.holding and (points := deal.tricks[-1].points):
            return "sad" if points > 0 else "glad"
    return "thinking" if seat in moment.awaited else "calm"


def after_the_deal(view: TableView, seat: int) -> Mood:
    result = view.results[-1]
    if view.winners:
        last = result.scores[seat] == max(result.scores)
        return "glad" if seat in view.winners else "sad" if last else "calm"
    if result.shooter is not None:
        return "glad" if seat in view.rules.side(result.shooter) else "shocked"
    points = result.points[seat]
    return "glad" if points <= 0 else "sad" if points == max(result.points) else "calm"


def watched(moment: Moment) -> int | None:
    """The seat that everyone looks at."""
    if moment.holding and moment.winning:
        return moment.winning.seat
    return moment.awaited[0] if len(moment.awaited) == 1 else None
