"""The game in a few pictures of cards, for someone who has never played."""

from typing import NamedTuple

from lanhearts.i18n import _
from lanhearts.rules import Card, Hand, Rules, cards
from lanhearts.settings import Settings
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import card_image
from lanhearts.ui.window.scene.plates import signed

_CARD, _LABEL, _WIDTH = 76, 18, 300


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
            {card: signed(rules.value(card)) for card in counting},
        ),
        Picture(
            _("Shooting the moon"),
            _("Take every penalty card of a deal, and they count against the others, not you."),
            tuple(sorted(filter(rules.is_penalty, rules.deck))),
            {},
        ),
    ]


def draw_pictures(ui: Ui, column: Box, rules: Rules, settings: Settings) -> None:
    for picture in pictures(rules):
        text_height = 28 + ui.height(picture.text, column.w - _WIDTH - 20, 15)
        drawn = _CARD + _LABEL * bool(picture.labels)
        row = column.cut_top(max(drawn, text_height), 12)
        _cards(ui, row.cut_left(_WIDTH, 20).centred(height=drawn), picture, settings)
        row = row.centred(height=text_height)
        ui.heading(row, picture.heading)
        ui.paragraph(row, picture.text, size=15)


def _cards(ui: Ui, box: Box, picture: Picture, settings: Settings) -> None:
    images = [card_image(card, ui.px(_CARD), settings) for card in picture.cards]
    width, gaps = images[0].width / ui.scale, len(images) - 1
    step = min(width + 22, (box.w - width) / gaps)
    left = box.centred(width + step * gaps).x
    for place, (card, image) in enumerate(zip(picture.cards, images, strict=True)):
        spot = Box(left + place * step, box.y, width, _CARD)
        ui.picture(spot, image)
        if label := picture.labels.get(card):
            under = Box(spot.x - 14, spot.bottom + 1, width + 28, _LABEL)
            ui.text(under, label, size=theme.SMALL, colour=theme.GOLD, bold=True, align="centre")
