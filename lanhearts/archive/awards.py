"""The few things worth a mention after a match, from what happened in it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, get_args

from msgspec import Struct

from lanhearts.archive.performance import is_clean, played_out
from lanhearts.rules import Card, Deal
from lanhearts.views import DealResult, Player, TableView

AwardKind = Literal["sun", "moon", "moon-stopped", "comeback", "close", "queens", "clean", "bonus"]
MOST_AWARDS = 3
_NEAR_MOON = 0.75  # of the deal's penalty points, all in one pile
_CLOSE_POINTS = 3


class Award(Struct, frozen=True, kw_only=True):
    """`count` is deals, except for a comeback and a close win, where it is points."""

    kind: AwardKind
    seat: int
    player: Player
    count: int


def awards(view: TableView) -> tuple[Award, ...]:
    """The rarest first. People come before bots, and nobody gets two while another has none."""
    if not (view.winners and view.results):
        return ()
    earned = [*_from_deals(view.results), *_from_scores(view)]
    earned.sort(key=lambda award: get_args(AwardKind).index(award.kind))
    chosen: list[Award] = []

    def priority(award: Award) -> tuple[bool, bool]:
        return any(other.seat == award.seat for other in chosen), award.player.person is None

    while len(chosen) < min(MOST_AWARDS, len(earned)):
        chosen.append(min((award for award in earned if award not in chosen), key=priority))
    return tuple(award for award in earned if award in chosen)


def _from_deals(results: Sequence[DealResult]) -> Iterator[Award]:
    counts: dict[AwardKind, Counter[str | int]] = {}
    latest: dict[str | int, tuple[int, Player]] = {}  # by a person's id, or a bot's seat
    for result in filter(played_out, results):
        for kind, seat in _feats(result, result.position.replay()):
            who = result.players[seat].person or seat
            counts.setdefault(kind, Counter())[who] += 1
            latest[who] = seat, result.players[seat]
    for kind, tally in counts.items():
        ranked = tally.most_common()
        if kind in ("queens", "clean", "bonus"):  # everyone has some, so only a clear lead counts
            runner_up = ranked[1][1] if len(ranked) > 1 else 1
            ranked = ranked[:1] if ranked[0][1] > runner_up else []
        for who, count in ranked:
            yield Award(kind=kind, seat=latest[who][0], player=latest[who][1], count=count)


def _feats(result: DealResult, deal: Deal) -> Iterator[tuple[AwardKind, int]]:
    if result.shooter is not None:
        yield "sun" if result.sun else "moon", result.shooter
    elif (stopper := _moon_stopper(deal)) is not None:
        yield "moon-stopped", stopper
    for seat in range(deal.rules.players):
        taken = deal.taken(seat)
        if Card.SQ in taken and result.shooter is None:
            yield "queens", seat
        if is_clean(result, deal, seat):
            yield "clean", seat
        if any(deal.rules.value(card) < 0 for card in taken):
            yield "bonus", seat


def _moon_stopper(deal: Deal) -> int | None:
    """The opponent who first took a penalty card, after one player had taken most of them."""
    rules, collector, pile = deal.rules, None, 0
    whole = sum(map(rules.value, filter(rules.is_penalty, rules.deck)))
    for trick in deal.tricks:
        points = sum(rules.value(card) for _, card in trick.plays if rules.is_penalty(card))
        if points and collector not in (None, trick.winner):
            stopped = pile >= _NEAR_MOON * whole and collector not in rules.side(trick.winner)
            return trick.winner if stopped else None
        if points:
            collector, pile = trick.winner, pile + points
    return None


def _from_scores(view: TableView) -> Iterator[Award]:
    *earlier, last = view.results
    if not earlier or view.winners != view.rules.side(view.winners[0]):
        return
    seat = next((each for each in view.winners if last.players[each].person), view.winners[0])
    player = last.players[seat]
    held = (result for result in earlier if result.players[seat].person == player.person)
    deficit = max((result.scores[seat] - min(result.scores) for result in held), default=0)
    if deficit >= view.rules.moon_points:
        yield Award(kind="comeback", seat=seat, player=player, count=deficit)
    others = (score for each, score in enumerate(last.scores) if each not in view.winners)
    if (margin := min(others) - last.scores[seat]) <= _CLOSE_POINTS:
        yield Award(kind="close", seat=seat, player=player, count=margin)
