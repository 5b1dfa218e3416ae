"""The one door through which a position reaches a bot: only the seat's own view comes in."""

from dataclasses import dataclass
from functools import cached_property

from lanhearts.rules import Card, Deal, Hand, IllegalMove, Malformed, Position


@dataclass(frozen=True)
class Turn:
    """A seat that has to move, and all that it may know."""

    position: Position
    deal: Deal
    seat: int
    hand: Hand
    legal: Hand  # in the pass, the whole hand

    @cached_property
    def unseen(self) -> frozenset[Card]:
        """The cards that the other seats hold between them."""
        played = (card for _, card in self.deal.plays)
        return frozenset(self.deal.rules.deck).difference(self.hand, played)

    @classmethod
    def of(cls, position: Position) -> "Turn":
        """Raises `RulesError` if the position is wrong or its seat has nothing to move."""
        seat = position.seat
        if seat is None:
            raise Malformed("a bot needs to be told its seat")
        view = position.seen_by(seat)
        deal = view.replay()
        hand = deal.hands[seat]
        if hand is None:
            raise Malformed(f"seat {seat} needs to see its own hand")
        if deal.passing and view.passes[seat] is None:
            return cls(view, deal, seat, hand, hand)
        if deal.passing:
            message = f"seat {seat} has passed, and waits for the cards passed to it"
            raise IllegalMove("not-your-turn", message)
        if deal.phase == "over":
            raise IllegalMove("not-your-turn", "the deal is over")
        if deal.turn != seat:
            raise IllegalMove("not-your-turn", f"it is not seat {seat}'s turn")
        return cls(view, deal, seat, hand, deal.legal())
