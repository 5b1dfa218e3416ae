"""What a club player sees at a glance, and the network must not miss: blunders, and a moon."""

import math

from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Suit

# Taken off the logarithm of a move's chance.
DOUBTFUL, SILLY = 3.0, math.inf


def handicap(turn: Turn, card: Card, match_at_stake: bool) -> float:
    """Only a moon, or the end of the match, can excuse such a move."""
    deal, rules = turn.deal, turn.deal.rules
    if not deal.trick:
        return 0
    followed = (play for play in deal.trick if play.card.suit is deal.trick[0].card.suit)
    winner, best = max(followed, key=lambda play: play.card.rank)
    takers, last = deal.takers, len(deal.trick) == rules.players - 1
    censure = DOUBTFUL if len(takers) < 2 or match_at_stake else SILLY
    if winner in rules.side(turn.seat):
        if card is not Card.SQ or takers == {winner}:
            return 0
        return censure if last else DOUBTFUL
    if card.suit is not best.suit:
        return 0
    if last and takers == {winner} and _trick_ends_the_penalties(turn):
        lets_the_moon_through = card < best < max(turn.legal)
        return (DOUBTFUL if match_at_stake else SILLY) if lets_the_moon_through else 0
    queen_in_trick = card is Card.SQ or any(play.card is Card.SQ for play in deal.trick)
    takes_the_queen = queen_in_trick and min(turn.legal) < best < card
    keeps_the_queen = Card.SQ in turn.legal and best > Card.SQ and card is not Card.SQ
    return censure if takes_the_queen or keeps_the_queen else 0


def moon_in_reach(turn: Turn) -> bool:
    """Whether no other seat has a penalty card, and this one holds hardly anything but winners."""
    if turn.deal.passing or turn.deal.settled or turn.deal.takers - {turn.seat}:
        return False
    unseen = set(turn.deal.rules.deck) - {*turn.hand, *(card for _, card in turn.deal.plays)}
    losers = 0
    for suit in Suit:
        against = [card for card in unseen if card.suit is suit]
        held = [card for card in turn.hand if card.suit is suit]
        top = sum(all(card > other for other in against) for card in held)
        # Once top cards have drawn most of a suit, its low cards win as well.
        losers += len(held) - top if 2 * top < len(against) else 0
    return losers <= min(2, len(turn.hand) // 3)


def _trick_ends_the_penalties(turn: Turn) -> bool:
    """Whether every penalty card is played, and some lie in this trick."""
    deal, rules = turn.deal, turn.deal.rules
    left = set(rules.deck) - {card for _, card in deal.plays}
    in_trick = (card for _, card in deal.trick)
    return any(map(rules.is_penalty, in_trick)) and not any(map(rules.is_penalty, left))
