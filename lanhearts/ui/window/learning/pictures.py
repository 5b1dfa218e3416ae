"""Draws the pictures of How to play."""

from lanhearts.rules import Rules
from lanhearts.settings import Settings
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import card_image
from lanhearts.ui.words.pictures import Picture, pictures

_CARD, _LABEL, _WIDTH = 76, 18, 300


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
