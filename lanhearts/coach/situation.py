"""What a seat knows for certain at its turn, in a card player's terms."""

from collections.abc import Iterable

from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Hand, Suit


class Situation:
    def __init__(self, turn: Turn) -> None:
        deal, rules = turn.deal, turn.deal.rules
        self.turn, self.deal, self.rules = turn, deal, rules
        self.seat, self.hand, self.legal = turn.seat, turn.hand, turn.legal
        self.unseen = turn.unseen
        self.lying = tuple(card for _, card in deal.trick)
        self.led = self.lying[0].suit if self.lying else None
        self.top = deal.taking
        self.following = self.legal[0].suit is self.led
        self.discarding = self.led is not None and not self.following
        self.still_to_play = [
            (self.seat + step) % rules.players for step in range(1, rules.players - len(self.lying))
        ]
        self.points = sum(map(rules.value, self.lying))
        self.has_penalty = any(map(rules.is_penalty, self.lying))
        self.queen_out = Card.SQ in self.unseen
        self.jack = next((card for card, value in rules.values.items() if value < 0), None)
        self.takers = deal.takers
        self.bonus_at_stake = rules.no_tricks_bonus and self.seat in deal.trickless

    @property
    def partner_is_winning(self) -> bool:
        return self.top is not None and self.top.seat in self.rules.side(self.seat)

    def out(self, suit: Suit) -> Hand:
        """The cards of this suit that the others hold."""
        return of_suit(self.unseen, suit)

    def held(self, suit: Suit) -> Hand:
        return of_suit(self.hand, suit)

    def out_below(self, card: Card) -> int:
        return sum(other < card for other in self.out(card.suit))

    def is_high(self, card: Card) -> bool:
        """Whether it beats more than half of its suit's cards that are out."""
        return 2 * self.out_below(card) > len(self.out(card.suit))

    def lacked_later(self, suit: Suit) -> bool:
        """Whether someone who has yet to play to this trick has failed to follow this suit."""
        return any(suit in self.deal.voids(seat) for seat in self.still_to_play)

    def tops(self, card: Card) -> bool:
        """Whether the card would be winning the trick, for now."""
        return self.top is None or (card.suit is self.led and card > self.top.card)

    def wins(self, card: Card) -> bool:
        """Whether the card is sure to take the trick."""
        unbeatable = self.out_below(card) == len(self.out(card.suit))
        return self.tops(card) and (unbeatable or not self.still_to_play)

    def is_costly_spade(self, card: Card) -> bool:
        return card.suit is Suit.SPADES and self.rules.is_penalty(card)

    def equal(self, one: Card, other: Card) -> bool:
        """Whether two cards count the same, and no card that is still in play parts them."""
        low, high = sorted((one, other))
        parted = any(low < card < high for card in (*self.unseen, *self.lying))
        alike = one.suit is other.suit and self.rules.value(one) == self.rules.value(other)
        return alike and not parted

    def is_highest(self, card: Card, among: Iterable[Card]) -> bool:
        return all(each < card or self.equal(each, card) for each in of_suit(among, card.suit))

    def is_lowest(self, card: Card) -> bool:
        return all(each > card or self.equal(each, card) for each in self.held(card.suit))


def of_suit(cards: Iterable[Card], suit: Suit) -> Hand:
    return tuple(card for card in cards if card.suit is suit)


def low_spades(cards: Iterable[Card]) -> Hand:
    return tuple(card for card in of_suit(cards, Suit.SPADES) if card < Card.SQ)


def high_spades(cards: Iterable[Card]) -> Hand:
    return tuple(card for card in of_suit(cards, Suit.SPADES) if card >= Card.SQ)
