"""Measures one player against another on the same cards, with sides swapped."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, count
from random import Random

from lanhearts.rules import Hand, Outcome, Play, Position, Rules, cards, outcome

Player = Callable[[Position], Hand]

Z_95 = 1.96


@dataclass(frozen=True)
class Pair:
    """The same cards played twice, so that each player has sat in every seat."""

    margin: float  # points a deal that the first player took fewer than the second
    wins: float  # of the two matches, by the first player; a shared win is split


def dealt(rules: Rules, number: int, scores: Sequence[int], rng: Random) -> Position:
    deck = rng.sample(rules.deck, len(rules.deck))
    hands = tuple(cards(deck[seat :: rules.players]) for seat in range(rules.players))
    return Position(rules, number, tuple(scores), hands, (None,) * rules.players)


def play_deal(position: Position, seated: Sequence[Player]) -> tuple[Position, Outcome]:
    """Play an open position to its end. Each player is shown only its own seat's view."""
    if position.replay().passing:
        passes = tuple(player(position.seen_by(seat)) for seat, player in enumerate(seated))
        position = replace(position, passes=passes)
    deal = position.replay()
    while (seat := deal.turn) is not None:
        legal = deal.legal()
        (card,) = legal if len(legal) == 1 else seated[seat](position.seen_by(seat))
        deal = deal.play(seat, card)
        position = replace(position, plays=(*position.plays, Play(seat, card)))
    return position, outcome(deal, position.deal, position.scores)


def pairs(rules: Rules, first: Player, second: Player, seed: int, matches: bool) -> Iterator[Pair]:
    """Duplicate deals, or duplicate whole matches, without end."""
    seats = range(rules.players)
    halves = [half for half in combinations(seats, rules.players // 2) if 0 in half]
    for index in count():
        half = rules.side(0) if rules.partners else Random(f"{seed} {index} seats").choice(halves)
        margin = wins = 0.0
        for ours in (half, [seat for seat in seats if seat not in half]):
            seated = [first if seat in ours else second for seat in seats]
            rng = Random(f"{seed} {index}")
            if matches:
                ended, deals = _play_match(rules, seated, rng)
                wins += sum(seat in ours for seat in ended.winners) / len(ended.winners)
            else:
                number = index % rules.deals + 1 if rules.deals else index + 1
                ended, deals = play_deal(dealt(rules, number, [0] * len(seats), rng), seated)[1], 1
            lead = sum(-score if s in ours else score for s, score in enumerate(ended.scores))
            margin += lead / deals / rules.players
        yield Pair(margin, wins)


def _play_match(rules: Rules, seated: Sequence[Player], rng: Random) -> tuple[Outcome, int]:
    ended, number = Outcome((0,) * rules.players, ()), 0
    while not ended.winners:
        number += 1
        _, ended = play_deal(dealt(rules, number, ended.scores, rng), seated)
    return ended, number


def mean_interval(samples: Sequence[float]) -> tuple[float, float]:
    """The mean, and the half-width of its 95% interval by Student's t. Needs two samples."""
    freedom = len(samples) - 1
    # Past the table, this series is within 1% of the true quantile.
    t = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78}.get(freedom, Z_95 + 2.37 / freedom + 3.2 / freedom**2)
    return statistics.fmean(samples), t * statistics.stdev(samples) / math.sqrt(len(samples))


def share_interval(wins: float, matches: int) -> tuple[float, float]:
    """The ends of Wilson's 95% interval for a share of wins."""
    middle = wins + Z_95**2 / 2
    reach = Z_95 * math.sqrt(wins * (matches - wins) / matches + Z_95**2 / 4)
    return (middle - reach) / (matches + Z_95**2), (middle + reach) / (matches + Z_95**2)
