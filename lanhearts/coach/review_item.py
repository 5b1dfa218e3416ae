"""Turns a mistake into a review item: its kind, and why the better move is better."""

from lanhearts.bots import Mistake
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds
from lanhearts.coach.hints import GENERAL
from lanhearts.coach.play_facts import PROBABLY
from lanhearts.coach.reasons import Comparison
from lanhearts.coach.situation import Situation, high_spades
from lanhearts.coach.trials import Trials
from lanhearts.rules import Card
from lanhearts.views.advice import MistakeKind, Reason, ReviewItem

LOST_ANYWAY = 70  # trial deals
_DECIDED = ("sure-win", "sure-loss")
_STAKES = {"queen", "moon", "match", "jack"}


def review_item(turn: Turn, mistake: Mistake) -> ReviewItem:
    situation, better, played = Situation(turn), mistake.better, mistake.played
    comparison = Comparison(situation, Worlds(turn), better, [played], 0)
    reason, trials = comparison.reason(), comparison.trials
    own_trick = played == (Card.SQ,) and not situation.lying and situation.wins(Card.SQ)
    if (
        own_trick
        and reason.code not in _DECIDED
        and trials.count("queen", 1) > trials.count("queen")
    ):
        reason = Reason("lead-no-queen", better)
    elif not _names_the_stake(reason) and (blunder := _high_spade(situation, trials, mistake)):
        reason = blunder
    elif reason.code in GENERAL:  # The review's own, longer trials have settled that.
        reason = Reason("did-best", better, played)
    aside = None
    takes_her = Card.SQ in (*situation.lying, *played) and trials.count("trick", 1) >= PROBABLY
    if takes_her and trials.count("queen") >= LOST_ANYWAY:
        aside = Reason("queen-anyway", better, numbers=(trials.count("queen"),))
    kind, points = _kind(situation, trials, reason, mistake.cost), trials.gain("points", 1)
    # Such a cost is mostly the chance of winning, and may be more than the deal's points.
    beyond_points = kind not in ("match", "moon", "pass") and mistake.cost > 2 * points
    if beyond_points and (match := comparison.for_the_match()):
        kind, reason, aside = (kind, reason, match) if points > 1 else ("match", match, None)
    return ReviewItem(
        index=mistake.index,
        played=played,
        better=better,
        cost=mistake.cost,
        kind=kind,
        reason=reason,
        aside=aside,
    )


def _names_the_stake(reason: Reason) -> bool:
    return reason.code in (*_DECIDED, "duck-points") or bool(_STAKES & {*reason.code.split("-")})


def _high_spade(s: Situation, trials: Trials, mistake: Mistake) -> Reason | None:
    """What is wrong with the card played, where that matters more than the better one's merit."""
    card = mistake.played[0]
    if s.deal.passing or not (high_spades([card]) and s.tops(card)):
        return None
    if s.is_costly_spade(card) and trials.gain("points", 1) > 0:
        return Reason("own-points", mistake.better, (card,), numbers=(s.rules.value(card),))
    if s.queen_out and s.still_to_play and trials.gain("queen", 1) > 0:
        return Reason("catches-queen", mistake.better, (card,))
    return None


def _kind(s: Situation, trials: Trials, reason: Reason, cost: float) -> MistakeKind:
    if s.deal.passing:
        return "pass"
    if reason.code in _DECIDED:
        return "match"
    topics: tuple[MistakeKind, ...] = ("moon", "match", "jack")
    if topic := next((each for each in topics if each in reason.code.split("-")), None):
        return topic
    if trials.gain("queen", 1) * s.rules.value(Card.SQ) > cost / 2 or "queen" in reason.code:
        return "queen"
    return "follow" if s.following else "discard" if s.discarding else "lead"
