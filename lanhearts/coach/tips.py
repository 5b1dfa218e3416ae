"""A beginner's tip for the moment at hand.

A tip says what is so and what the rules make of it. It never picks a card, so it cannot be at odds
with a hint.
"""

from lanhearts.bots.turn import Turn
from lanhearts.coach.situation import Situation, high_spades
from lanhearts.rules import Card, Suit
from lanhearts.views import TableView
from lanhearts.views.advice import Reason

TIMES_TIPPED = 2


def tip(view: TableView) -> Reason | None:
    """None unless the viewer must move and may have help; a hint, once given, speaks for itself."""
    deal = view.deal
    wanted = view.hints and view.must_move and not view.hint
    if not wanted or deal is None or not deal.legal or deal.settled:
        return None
    if len(deal.tricks) == view.rules.hand_size - 1:
        return None
    if deal.passing:
        return Reason("tip-pass", numbers=(view.rules.pass_size,))
    s = Situation(Turn.of(deal.position))
    if s.top is None:
        if not deal.tricks:
            return Reason("tip-open", (view.rules.opener,))
        return Reason(
            "tip-unbroken" if "hearts-not-broken" in deal.refusals.values() else "tip-lead"
        )
    if s.discarding:
        barred = "no-points-on-first-trick" in deal.refusals.values()
        return Reason("tip-void-first" if barred else "tip-void", suit=s.led)
    return Reason(_following(s), others=(s.top.card,), suit=s.led)


def _following(s: Situation) -> str:
    if all(map(s.wins, s.legal)):
        return "tip-must-win"
    if not any(map(s.tops, s.legal)):
        return "tip-cannot-win"
    if s.has_penalty:
        return "tip-points-above" if s.tops(s.legal[0]) else "tip-points"
    queen_may_fall = s.led is Suit.SPADES and s.queen_out and s.still_to_play
    if queen_may_fall and high_spades(s.legal):
        return "tip-queen-out"
    if Card.SQ in s.legal:
        return "tip-own-queen"
    return "tip-follow"
