"""The game in a few pictures of cards, for someone who has never played."""

from typing import NamedTuple

from lanhearts.i18n import _
from lanhearts.rules import Card, Hand, Rules, cards


class Picture(NamedTuple):
    heading: str
    text: str
    cards: Hand
    labels: dict[Card, str]


def pictures(rules: Rules) -> list[Picture]:
    trick = (Card.D7, Card.DK, Card.D4, Card.D9, Card.DT, Card.D5)[: rules.players]
    thrown = (Card.C5, Card.SA, Card.C9, Card.C6, Card.C8, Card.C7)[: rules.players]
    counting = tuple(filter(rules.value, cards("JD 2H AH QS KS AS")))
    return [
        Picture(
            _("A trick"),
            _(
                "A trick is one card from each player. To lead is to play its first card. "
                "The highest card of the suit led takes the trick, and its player leads the next."
            ),
            trick,
            {Card.D7: _("led"), Card.DK: _("takes it")},
        ),
        Picture(
            _("Following suit"),
            _(
                "Play the suit that was led if you have it; if not, play any card. "
                "There are no trumps: a card of another suit never takes the trick."
            ),
            thrown,
            {Card.C5: _("led"), Card.C9: _("takes it")},
        ),
        Picture(
            _("Penalty cards"),
            _(
                "A penalty card adds points to the score of whoever takes its trick. "
                "Every heart is one, and so is Q♠. The lowest score wins."
            ),
            counting,
            {card: f"{rules.value(card):+}".replace("-", "−") for card in counting},
        ),
        Picture(
            _("Shooting the moon"),
            _("Take every penalty card of a deal, and they count against the others, not you."),
            tuple(sorted(filter(rules.is_penalty, rules.deck))),
            {},
        ),
    ]
