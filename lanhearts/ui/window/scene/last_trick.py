"""The last finished trick, on a panel over the table."""

import pygame

from lanhearts.i18n import _
from lanhearts.settings import Settings
from lanhearts.ui import cast
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.art import card_image, portrait_image
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.shapes import centre, floating, icon, label, slab
from lanhearts.ui.words import seat_name
from lanhearts.views import TableView


def last_trick_panel(view: TableView, layout: Layout, settings: Settings) -> pygame.Surface:
    unit = layout.unit
    if not (view.deal and view.deal.tricks):
        return floating(label(_("No trick has been taken yet"), round(18 * unit)), 8 * unit)
    trick, card_px = view.deal.tricks[-1], round(124 * unit)
    column, pad = (
        round(min(132 * unit, (layout.stage.width - 50 * unit) / len(trick.plays))),
        round(12 * unit),
    )
    size = (column * len(trick.plays) + 2 * pad, card_px + round(100 * unit))
    panel = slab(size, 14 * unit, theme.PANEL, theme.GOLD, 1.5 * unit)
    title = fonts.render(_("Last trick"), round(18 * unit), theme.TEXT, bold=True)
    centre(panel, title, (size[0] / 2, 21 * unit))
    px, faces = round(14 * unit), cast.portraits(view.seats)
    for index, (seat, card) in enumerate(trick.plays):
        picture = card_image(card, card_px, settings)
        middle = (pad + column * (index + 0.5), 44 * unit + card_px / 2)
        won = seat == trick.winner
        name = fonts.fit(seat_name(view, seat), px, column - px * (2 if won else 1), bold=True)
        caption = fonts.render(name, px, theme.TEXT, bold=True)
        if won:
            ring = picture.get_rect().inflate((2 * round(4 * unit),) * 2)
            centre(panel, slab(ring.size, 9 * unit, theme.GOLD), middle)
            caption = label(name, px, theme.GOLD, theme.INK, icon("crown", px, theme.INK))
        centre(panel, picture, middle)
        centre(
            panel, portrait_image(faces[seat], round(40 * unit)), (middle[0], size[1] - 54 * unit)
        )
        centre(panel, caption, (middle[0], size[1] - 20 * unit))
    return floating(panel, 14 * unit)
