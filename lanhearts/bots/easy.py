"""The easy level: a beginner who fears points, counts no cards and plans nothing."""

from random import Random

from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Hand, cards

HUNCH = 4.0  # ranks this close together look alike to a beginner


def choose(turn: Turn, seed: int) -> Hand:
    rules, trick = turn.deal.rules, turn.deal.trick
    rng = Random(f"{seed} {turn.hand}")
    height = {card: card.rank + rng.uniform(0, HUNCH) for card in turn.legal}

    def dread(card: Card) -> float:
        return height[card] + 2 * rules.value(card)

    if turn.deal.passing:
        return cards(sorted(turn.hand, key=dread)[-rules.pass_size :])
    if not trick:
        return (min(turn.legal, key=lambda card: height[card] + abs(rules.value(card))),)
    led = trick[0].card.suit
    if turn.legal[0].suit is not led:
        return (max(turn.legal, key=dread),)
    best = max(card.rank for _, card in trick if card.suit is led)
    under = [card for card in turn.legal if card.rank < best]
    if under:
        return (max(under, key=dread),)
    return (min(turn.legal, key=dread),)
