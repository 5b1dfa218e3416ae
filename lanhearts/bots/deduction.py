"""What follows for certain about the hidden hands, and whether any deal fits a position."""

from itertools import combinations

from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, IllegalMove, Malformed, Suit


def possible_cards(turn: Turn) -> dict[int, set[Card]]:
    """For each other seat, the cards that it may hold now.

    Raises `RulesError` if the hidden cards cannot be dealt in any way that explains the plays.
    """
    position, rules = turn.position, turn.position.rules
    unseen = set(rules.deck) - set(turn.hand)
    gave = set(position.passes[turn.seat] or ())
    receiver = (turn.seat + rules.pass_offset(position.deal)) % rules.players
    others = [seat for seat in range(rules.players) if seat != turn.seat]
    possible = {seat: set(unseen) if seat == receiver else unseen - gave for seat in others}
    for index, (seat, card) in enumerate(position.plays):
        if seat == turn.seat:
            continue
        if card not in possible[seat]:
            message = f"seat {seat} cannot have held {card}, given the pass and its earlier plays"
            raise IllegalMove("not-in-hand", message, at=index)
        possible[seat] -= _denied(turn, index)
    unseen -= {card for _, card in position.plays}
    possible = {seat: held & unseen for seat, held in possible.items()}
    _check_room(turn, possible)
    return possible


def _denied(turn: Turn, index: int) -> set[Card]:
    """The cards that would have made this play illegal, had its seat held one."""
    rules, plays = turn.position.rules, turn.position.plays
    card, led = plays[index].card, plays[index - index % rules.players].card
    if card is led:
        only_penalties = card.suit is Suit.HEARTS and not any(
            earlier.suit is Suit.HEARTS or (earlier is Card.SQ and rules.queen_breaks_hearts)
            for _, earlier in plays[:index]
        )
    else:
        forbidden = index < rules.players and not rules.first_trick_points
        only_penalties = forbidden and rules.is_penalty(card)
    denied: set[Card] = set()
    if only_penalties:
        denied.update(other for other in rules.deck if not rules.is_penalty(other))
    if card.suit is not led.suit:
        denied.update(other for other in rules.deck if other.suit is led.suit)
    return denied


def _check_room(turn: Turn, possible: dict[int, set[Card]]) -> None:
    """Hall's condition: every group of seats must find enough cards to fill its hands."""
    played = [seat for seat, _ in turn.position.plays]
    for size in range(1, len(possible) + 1):
        for group in combinations(possible, size):
            room = sum(turn.position.rules.hand_size - played.count(seat) for seat in group)
            if len(set[Card]().union(*(possible[seat] for seat in group))) < room:
                raise Malformed("no deal of the hidden cards fits these plays")
