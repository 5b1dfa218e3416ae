"""Makes positions for tests: random ones from a seed, and small ones that show their point."""

from dataclasses import replace

from lanhearts.rules import VARIANTS, Deal, Play, Position, Rules, Trick, cards
from lanhearts.rules.house import CHOICES, SWITCHES

GAMES = [
    Rules(variant=name, players=players)
    for name, variant in VARIANTS.items()
    for players in ([4] if variant.partners else [3, 4, 5, 6])
]


def game_id(rules):
    return f"{rules.variant}-{rules.players}"


def with_house_rules(rules, random):
    switches = {key: random.random() < 0.5 for key in SWITCHES}
    choices = {key: random.choice(CHOICES[key]) for key in ("passing", "moon", "ties")}
    return replace(rules, **switches, **choices)


def played_out(rules, random, number=1, scores=None):
    """A whole deal of random legal moves, with every hand open."""
    deck = random.sample(rules.deck, len(rules.deck))
    hands = tuple(cards(deck[seat :: rules.players]) for seat in range(rules.players))
    passes = tuple(
        cards(random.sample(hand, rules.pass_size)) if rules.pass_offset(number) else None
        for hand in hands
    )
    deal = Deal.start(rules, number, hands, passes)
    while deal.phase == "play":
        deal = deal.play(deal.turn, random.choice(deal.legal()))
    return Position(rules, number, scores or (0,) * rules.players, hands, passes, deal.plays)


def holding(hand, *, after="", first_trick=False, broken=False, **rules):
    """A deal in which it is the turn of the only open hand, once `after` has been played."""
    trick = tuple(Play(seat, cards(name)[0]) for seat, name in enumerate(after.split()))
    hands = tuple(cards(hand) if seat == len(trick) else None for seat in range(4))
    earlier = () if first_trick else (Trick((), winner=0, points=0),)
    return Deal(Rules(**rules), hands, tricks=earlier, trick=trick, hearts_broken=broken)


def finished(*piles, **rules):
    """A finished deal in which each seat took its pile, and seat 0 the tricks without points."""
    rules = Rules(**rules)
    tricks = [
        Trick(
            tuple(Play(0, card) for card in cards(pile)), seat, sum(map(rules.value, cards(pile)))
        )
        for seat, pile in enumerate(piles)
        if pile
    ]
    tricks += [Trick((), 0, 0)] * (rules.hand_size - len(tricks))
    return Deal(rules, ((),) * rules.players, tricks=tuple(tricks))
