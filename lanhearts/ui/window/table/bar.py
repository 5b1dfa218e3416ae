"""The bar above the table: its buttons, and between them a tip or the news of an absence."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.views import TableView

Command = Callable[[], object] | None
_ICON_ONLY = 40
_HALF_A_HEAD = 50  # of the player opposite
_SQUEEZE = 0.62  # a notice may go on two lines before the buttons give up their words


class BarNotice(NamedTuple):
    """Something that stays up during play, and so may cover no part of the table."""

    width: Callable[[Ui], float]  # on one line
    draw: Callable[[Ui, Box], None]


def draw_bar(
    app: App,
    ui: Ui,
    bar: Box,
    commands: Mapping[str, Command],
    notice: BarNotice | None,
    *,
    last_trick_shown: bool,
) -> None:
    row, muted = bar.inset(8, 0).centred(height=34), app.settings.muted
    roomy = row.w > 1100 and len(app.table.seats) <= 4  # or words would cover someone's head
    buttons = [
        ("menu", "menu", _("Menu"), roomy),
        ("l", "cards", _("Last trick"), roomy),
        ("s", "scores", _("Scores"), roomy),
        ("r", "book", _("Rules"), False),
        ("t", "tea", _("End the break") if app.table.actions.end_break else _("Tea break"), False),
        ("m", "mute" if muted else "sound", _("Sound on") if muted else _("Mute"), False),
    ]
    widths = [ui.button_width(b[2], b[1], 14) - 6 if b[3] else _ICON_ONLY for b in buttons]
    if notice and notice.width(ui) * _SQUEEZE + 60 > row.w - sum(widths) - 6 * len(widths):
        widths = [_ICON_ONLY] * len(buttons)
    head = bar.x + bar.w / 2 - _HALF_A_HEAD
    if notice and row.x + widths[0] + 10 + notice.width(ui) * _SQUEEZE > head:
        widths[0] = _ICON_ONLY
    boxes = [row.cut_left(widths[0], 10)]
    tools = row.cut_right(sum(widths[1:]) + 6 * (len(widths) - 2), 10)
    boxes += [tools.cut_left(width, 6) for width in widths[1:]]
    if notice:
        width, clear = notice.width(ui), head - row.x
        fits = width * _SQUEEZE <= clear
        notice.draw(ui, row.inset(0, -3).cut_left(min(width, row.w, clear if fits else width)))
    else:
        text, size = _progress(app.table), 19 if roomy and app.table.you is None else 15
        pill = row.cut_left(min(row.w, ui.width(text, size) + 24))
        ui.fill(pill, theme.SUNKEN)
        ui.text(pill.inset(4, 0), text, size=size, colour=theme.MUTED, align="centre")
    for (key, icon, label, _worded), box, width in zip(buttons, boxes, widths, strict=True):
        look = "chosen" if key == "l" and last_trick_shown else "quiet"
        bare = width == _ICON_ONLY
        name = label if key == "menu" else icon  # the others change their words
        ui.button(box, label, commands[key], look=look, icon=icon, key=name, size=14, bare=bare)


def _progress(table: TableView) -> str:
    in_play = table.deal and table.phase != "dealing"
    number = table.deal.number if table.deal and in_play else len(table.results) + 1
    if table.rules.deals and number <= table.rules.deals:
        return _("Deal {number} of {count}").format(number=number, count=table.rules.deals)
    if table.rules.deals:
        return _("Deal {number}").format(number=number)
    return _("Deal {number} · to {target}").format(number=number, target=table.rules.goal)
