"""Cards, hands and tricks as lines."""

from collections.abc import Iterable

from lanhearts.i18n import _
from lanhearts.rules import Card, Hand, Play, Suit
from lanhearts.ui import words
from lanhearts.ui.text.output import Style, padded, width
from lanhearts.views import TableView

_ALTERNATING = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
_TWO_COLOURS = {Suit.HEARTS: Style.RED, Suit.DIAMONDS: Style.RED}
_FOUR_COLOURS = {Suit.HEARTS: Style.RED, Suit.DIAMONDS: Style.BLUE, Suit.CLUBS: Style.GREEN}


def own_hand(table: TableView) -> Hand:
    """The viewer's cards in the order shown, which is also how they are numbered."""
    held = table.deal.hands[table.you] if table.deal and table.you is not None else None
    return tuple(sorted(held or (), key=lambda card: (_ALTERNATING.index(card.suit), card.rank)))


class Deck:
    def __init__(self, four_colours: bool) -> None:
        self._colours = _FOUR_COLOURS if four_colours else _TWO_COLOURS

    def card(self, card: Card) -> str:
        return self._colours.get(card.suit, "") + Style.BOLD.on(card.label)

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.card, cards))

    def hand(self, table: TableView) -> list[str]:
        """The hand, and a number under each card that may be chosen now."""
        legal = table.deal.legal if table.deal and table.must_move else ()
        hand = own_hand(table)
        faces = numbers = " "
        for at, card in enumerate(hand):
            gap = "   " if at and card.suit is not hand[at - 1].suit else " "
            face = self.card(card) if card in legal or not legal else Style.DIM.on(card.label)
            faces += gap + face
            numbers += gap + padded(str(at + 1) if card in legal else "", width(face))
        return [line for line in (faces, numbers) if line.strip()]

    def play(self, table: TableView, play: Play) -> str:
        names = [words.seat_name(table, seat) for seat in range(len(table.seats))]
        return f"  {padded(names[play.seat], max(map(width, names)))}  {self.card(play.card)}"

    def last_trick(self, table: TableView) -> list[str]:
        if not (table.deal and table.deal.tricks):
            return [_("No trick has been played in this deal.")]
        trick = table.deal.tricks[-1]
        return [
            _("The last trick:"),
            *(self.play(table, play) for play in trick.plays),
            taken(table, trick.winner, trick.points),
        ]


def taken(table: TableView, winner: int, points: int) -> str:
    sentence = _("You take the trick") if winner == table.you else _("{name} takes the trick")
    sentence = sentence.format(name=words.seat_name(table, winner))
    return f"  → {sentence}" + (Style.BOLD.on(f" ({points:+})") if points else "")
