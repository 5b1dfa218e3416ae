"""Positions for the bots' tests."""

from dataclasses import replace
from random import Random

from lanhearts.bots import arena
from lanhearts.rules import VARIANTS, Card, Play, Position, Rules, cards
from lanhearts.rules.house import CHOICES, SWITCHES

TABLES = [
    Rules(variant, players)
    for variant in VARIANTS
    for players in (3, 4, 5, 6)
    if players == 4 or not VARIANTS[variant].partners
]


def name(rules):
    return f"{rules.variant}-{rules.players}"


def never_late():
    return 0.0


def with_house_rules(rules, rng):
    choices = {key: rng.choice(CHOICES[key]) for key in ("moon", "ties")}
    return replace(rules, **choices, **{switch: rng.random() < 0.5 for switch in SWITCHES})


def random_deal(rules, seed, lopsided=False):
    """A finished deal of random moves. Lopsided hands bring voids, moons and forced points."""
    rng = Random(seed)
    near = [rules.goal - rng.randint(1, 27) for _ in range(rules.players)]
    scores = [near[rules.side(seat)[0]] for seat in range(rules.players)]
    position = arena.dealt(rules, rng.randint(1, 12), scores, rng)
    if lopsided:
        deck = sorted(rules.deck, key=lambda card: card.number + rng.gauss(0, seed % 5))
        size = rules.hand_size
        hands = [cards(deck[start : start + size]) for start in range(0, len(deck), size)]
        position = replace(position, hands=tuple(rng.sample(hands, len(hands))))

    if position.replay().passing:
        passes = tuple(cards(rng.sample(hand, rules.pass_size)) for hand in position.hands)
        position = replace(position, passes=passes)
    deal = position.replay()
    while deal.turn is not None:
        legal = deal.legal()
        deal = deal.play(deal.turn, *(legal if len(legal) == 1 else rng.sample(legal, 1)))
    return replace(position, plays=deal.plays)


def before(finished, index):
    """The open position in which play `index` was chosen; None is seat 0's pass."""
    if index is None:
        return replace(finished, passes=(None,) * len(finished.hands), plays=(), seat=0)
    return replace(finished, plays=finished.plays[:index], seat=finished.plays[index].seat)


def facing(hand, plays, scores=(0, 0, 0, 0), **rules):
    """Four seats and no pass. Seat 0 opened, and the seat on turn was dealt `hand`."""
    position = Position(Rules(passing="none", **rules), 1, scores, (None,) * 4, (None,) * 4)
    for card in map(Card.parse, plays.replace("|", " ").split()):
        play = Play(position.replay().turn or 0, card)
        position = replace(position, plays=(*position.plays, play))
    seat = position.replay().turn
    assert len(cards(hand)) == 13
    hands = tuple(cards(hand) if each == seat else None for each in range(4))
    return replace(position, hands=hands, seat=seat)
