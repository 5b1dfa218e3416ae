"""What a club player sees at a glance, and no bot must miss: blunders, and a moon."""

import math

from lanhearts.bots import endings
from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Suit

# Taken off the logarithm of a move's chance. Only a search clears a WRONG or a LOSING move.
DOUBTFUL, WRONG, LOSING, SILLY = 3.0, 12.0, 40.0, math.inf


def handicaps(turn: Turn, match_at_stake: bool) -> dict[Card, float]:
    """For each legal card; the least is 0. Keeping the match alive comes before all else."""
    sound = {card: _handicap(turn, card, match_at_stake) for card in endings.sound(turn)}
    if min(sound.values()) == SILLY:
        sound = dict.fromkeys(sound, 0.0)
    for card in sound:
        sound[card] += LOSING * endings.looks_lost(turn, card)
    least = min(sound.values())
    return {card: sound.get(card, SILLY) - least for card in turn.legal}


def _handicap(turn: Turn, card: Card, match_at_stake: bool) -> float:
    """Only a moon, or the end of the match, can excuse such a move."""
    deal, rules = turn.deal, turn.deal.rules
    if deal.taking is None:
        return 0
    (winner, best), takers = deal.taking, deal.takers
    last = len(deal.trick) == rules.players - 1
    censure = DOUBTFUL if len(takers) < 2 or match_at_stake else SILLY
    if winner in rules.side(turn.seat):
        if card is not Card.SQ or (takers == {winner} and _penalties_left(turn) == {card}):
            return 0
        if takers == {winner}:
            return WRONG if best > Card.SQ else 0
        return max(censure, WRONG) if last else WRONG if best > Card.SQ else DOUBTFUL
    if card.suit is not best.suit:
        return 0
    costly = any(rules.is_penalty(played) for _, played in deal.trick)
    if last and takers == {winner} and costly and not _penalties_left(turn):
        lets_the_moon_through = card < best < max(turn.legal)
        return (DOUBTFUL if match_at_stake else SILLY) if lets_the_moon_through else 0
    queen_in_trick = card is Card.SQ or any(play.card is Card.SQ for play in deal.trick)
    takes_the_queen = queen_in_trick and min(turn.legal) < best < card
    keeps_the_queen = Card.SQ in turn.legal and best > Card.SQ and card is not Card.SQ
    return censure if takes_the_queen or keeps_the_queen else 0


def leads_a_dead_suit(turn: Turn, card: Card) -> bool:
    """Whether, with no moon to play for, it invites every discard while it could lose the lead."""
    deal, rules = turn.deal, turn.deal.rules
    if deal.trick or not deal.takers - {turn.seat} or rules.value(card) < 0:
        return False
    out = {other.suit: other for other in sorted(turn.unseen)}  # the highest of each suit
    exits = (each for each in turn.legal if each < min(out.get(each.suit, each), Card.SQ))
    return card.suit not in out and any(map(rules.is_penalty, turn.unseen)) and any(exits)


def needs_thought(turn: Turn) -> bool:
    """Whether a first thought will not do: the match is at stake, or a moon for this side."""
    deal = turn.deal
    if deal.passing or deal.settled:
        return False
    if deal.taking and Card.SQ in turn.legal and deal.takers == {deal.taking.seat}:
        return endings.near(turn) or deal.taking.seat in deal.rules.side(turn.seat)
    # In the first quarter of a deal so brief a search is no better than the network.
    telling = len(deal.tricks) >= deal.rules.hand_size // 4 or _queen_may_fall(turn)
    return (telling and endings.near(turn)) or _moon_in_reach(turn)


def _queen_may_fall(turn: Turn) -> bool:
    trick = [play.card for play in turn.deal.trick]
    return bool(trick) and Card.SQ in (*trick, *turn.legal)


def _moon_in_reach(turn: Turn) -> bool:
    """Whether no other seat has a penalty card, and this one holds hardly anything but winners."""
    if turn.deal.takers - {turn.seat}:
        return False
    losers = 0
    for suit in Suit:
        against = [card for card in turn.unseen if card.suit is suit]
        held = [card for card in turn.hand if card.suit is suit]
        top = sum(all(card > other for other in against) for card in held)
        # Once top cards have drawn most of a suit, its low cards win as well.
        losers += len(held) - top if 2 * top < len(against) else 0
    return losers <= min(2, len(turn.hand) // 3)


def _penalties_left(turn: Turn) -> set[Card]:
    """The penalty cards that nobody has played."""
    left = turn.unseen.union(turn.hand)
    return {card for card, value in turn.deal.rules.values.items() if value > 0 and card in left}
