"""Plays deals and matches quickly, by handing each bot its turn without replaying the deal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from lanhearts.bots import arena
from lanhearts.bots.turn import Turn
from lanhearts.rules import VARIANTS, Hand, Outcome, Position, Rules, outcome

Bot = Callable[[Turn], Hand]

TABLES = [
    Rules(name, players)
    for name, variant in VARIANTS.items()
    for players in ([4] if variant.partners else [4, 3, 5, 6])
]


def table_name(rules: Rules) -> str:
    return f"{rules.variant}-{rules.players}"


def play_deal(position: Position, seated: Sequence[Bot]) -> Outcome:
    seats = range(len(seated))
    if position.replay().passing:
        passes = tuple(seated[seat](Turn.of(position.seen_by(seat))) for seat in seats)
        position = replace(position, passes=passes)
    deal, views = position.replay(), [position.seen_by(seat) for seat in seats]
    while (seat := deal.turn) is not None:
        legal, hand = deal.legal(), deal.hands[seat] or ()
        if len(legal) > 1 and not deal.settled:
            seen = replace(deal, hands=tuple(hand if s == seat else None for s in seats))
            view = replace(views[seat], plays=deal.plays)
            legal = seated[seat](Turn(view, seen, seat, hand, legal))
        deal = deal.play(seat, legal[0])
    return outcome(deal, position.deal, position.scores)


def play_match(rules: Rules, seated: Sequence[Bot], rng: Random) -> Iterator[Outcome]:
    """Each deal's outcome."""
    ended, number = Outcome((0,) * rules.players, ()), 0
    while not ended.winners:
        number += 1
        ended = play_deal(arena.dealt(rules, number, ended.scores, rng), seated)
        yield ended
