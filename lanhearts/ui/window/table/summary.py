"""The end of a deal: the cards that counted, face up beside whoever took them."""

import math
from dataclasses import replace

from lanhearts.i18n import _
from lanhearts.rules import Card, Hand
from lanhearts.settings import Settings
from lanhearts.ui import cast, words
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import card_image, portrait_image
from lanhearts.ui.window.scene.camera import CARD_ASPECT
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.moods import after_the_deal
from lanhearts.ui.window.scene.plates import signed
from lanhearts.ui.window.table.scores import gains, mark
from lanhearts.views import TableView

_CARD_S, _RISE_S = 0.04, 0.2  # from one card turning up to the next, and how long each takes
_ROW, _PROMPT = 70, 44


def counted(table: TableView, seat: int) -> Hand:
    """The cards with a value that a seat took in this deal, the dearest first."""
    tricks = table.deal.tricks if table.deal else ()
    won = (card for trick in tricks if trick.winner == seat for _seat, card in trick.plays)
    value = table.rules.value
    return tuple(sorted(filter(value, won), key=lambda card: (-value(card), -card.rank)))


def headline(table: TableView) -> str:
    result = table.results[-1]
    if result.cheat:
        return words.verdict(result)
    taker = next((s for s in range(len(table.seats)) if Card.SQ in counted(table, s)), None)
    if result.shooter is not None or taker is None:
        return words.moon(result) or _("Deal {number}").format(number=result.position.deal)
    if taker == table.you:
        return _("You got the queen.")
    return _("{name} got the queen.").format(name=words.seat_name(table, taker))


def deal_summary(ui: Ui, layout: Layout, table: TableView, settings: Settings, age_s: float) -> Box:
    """In place of the plates. Returns the place for the prompt."""
    result, seats = table.results[-1], len(table.seats)
    across = 2 if layout.tv and seats > 4 and ui.area.w > 1000 else 1  # or the cards would be tiny
    down = math.ceil(seats / across)
    inside = _panel(ui, layout, down, across)
    title = inside.cut_top(_PROMPT if layout.tv or result.cheat else 30, 6)
    prompt = title.cut_right(title.w * 0.42, 8) if layout.tv else inside.cut_bottom(_PROMPT, 8)
    if result.cheat or not result.verified or result.shuffled_together:
        ui.icon(title.cut_left(26, 8), *mark(result), 22)
    ui.caption(title, headline(table), size=24 if layout.tv else 21, colour=theme.GOLD, bold=True)
    gained, pictures = gains(result), cast.portraits(table.seats)
    order = sorted(range(seats), key=result.scores.__getitem__)
    size = 15 if inside.w < 600 else 22 if layout.tv and across == 1 else 18
    rows = [row for column in inside.columns(across, 8) for row in column.rows(down, 4)]
    for seat, row in zip(order, rows, strict=False):
        own = seat == table.you
        ui.fill(row, theme.RAISED, edge=theme.BRASS if own else None)
        face = portrait_image(pictures[seat], ui.px(row.h - 8), after_the_deal(table, seat))
        ui.picture(corner := row.cut_left(row.h, 4), face)
        if seat in table.reading:  # has yet to press Continue
            badge = Box(corner.right - 20, corner.bottom - 22, 20, 20)
            ui.fill(badge, theme.GOLD, radius=10, edge=theme.INK)
            ui.icon(badge, "eye", theme.INK, 15)
        ui.text(row.cut_left(size * 7.4, 14), words.seat_name(table, seat), size=size, bold=own)
        total, gain = row.cut_right(size * 3.6).inset(8, 0), row.cut_right(size * 3, 6)
        score = str(result.scores[seat]).replace("-", "−")
        ui.text(total, score, size=size * 1.35, bold=True, align="right")
        colour = theme.BAD if gained[seat] > 0 else theme.GOOD
        ui.text(
            gain, signed(gained[seat]), size=size * 1.1, colour=colour, bold=True, align="right"
        )
        if cards := counted(table, seat):
            _cards(ui, row, cards, settings, age_s)
            age_s -= _CARD_S * len(cards)
        else:
            ui.text(row, _("No penalty cards"), size=size - 2, colour=theme.MUTED)
    return prompt


def _panel(ui: Ui, layout: Layout, down: int, across: int) -> Box:
    """Under the figures' hands, or on a TV under the cards that they have laid open."""
    tops = [place.plate.top / ui.scale for place in layout.places[1:]]
    top = max(tops) if layout.tv else layout.table.far_px / ui.scale + 28
    bottom = ui.area.h - (76 if across > 1 else 64 if layout.tv else 12)
    room = Box(0, top, ui.area.w, bottom - top).inset(118 if across == 1 else 12, 0)
    box = room.centred(across * (800 if layout.tv else 700), down * _ROW + 112)
    ui.block(box)
    return ui.panel(box).inset(-6)


def _cards(ui: Ui, row: Box, cards: Hand, settings: Settings, age_s: float) -> None:
    """Each stands out of the row's lower edge, as far as shows its large index."""
    height = min((row.h - 5) * 1.9, 84, row.w / CARD_ASPECT / (0.7 + 0.3 * len(cards)))
    width, style = height * CARD_ASPECT, replace(settings, large_indices=True)
    wide = cards[0] is Card.SQ and len(cards) > 1  # the queen shows her face, given the room
    step = min(width * 0.42, (row.w - width) / max(1, len(cards) - 1))
    extra = max(0.0, min(width - step + 4, row.w - width - step * (len(cards) - 1))) * wide
    with ui.clipping(row.inset(0, 1)):
        for index, card in enumerate(cards):
            risen = 1.0 if settings.reduced_motion else (age_s - index * _CARD_S) / _RISE_S
            if risen < 1:
                ui.wake_in(0)
            if risen > 0:
                top = row.y + 5 + row.h * (1 - min(1.0, risen)) ** 2
                box = Box(row.x + index * step + extra * bool(index), top, width, height)
                ui.picture(box, card_image(card, ui.px(height), style))
