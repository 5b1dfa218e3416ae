"""Says why the table is not moving, and offers what can be done about it."""

import re
from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.table.bar import BarNotice
from lanhearts.ui.window.table.menu import has_a_say
from lanhearts.views import TableView
from lanhearts.views.intents import ContinueWithBots, Intent, KeepWaiting, TeaBreak

_WIDTH = 410
_BRIEF = ("absent", "electing")  # these end by themselves
_ICONS = {
    "break": "tea",
    "absent": "clock",
    "electing": "link",
    "stuck": "warning",
    "nobody": "bot",
}


def _remedy(table: TableView) -> tuple[str, Intent] | None:
    hold = table.hold
    if hold is None:
        return None
    if hold.kind == "stuck" and table.continued_by:
        return _("Join {name}").format(name=table.continued_by), ContinueWithBots()
    if hold.kind == "stuck" and has_a_say(table):
        return _("Continue with bots"), ContinueWithBots()
    if table.you is None:
        return None
    if hold.kind == "break":
        return _("End the break"), TeaBreak(on=False)
    if hold.kind == "absent" and hold.seconds_left is None:
        return _("Stop waiting"), KeepWaiting(on=False)
    return (_("Keep waiting"), KeepWaiting()) if hold.kind == "absent" else None


def hold_notice(app: App) -> BarNotice | None:
    """For the bar, out of the way, while cards may still be played."""
    table = app.table
    if table.hold is None or table.hold.kind not in _BRIEF:
        return None
    text, remedy, icon = words.hold(table), _remedy(table), _ICONS[table.hold.kind]

    def button_width(ui: Ui) -> float:
        return ui.button_width(remedy[0], size=15) - 8 if remedy else 0

    def draw(ui: Ui, box: Box) -> None:
        ui.fill(box, theme.PANEL, edge=theme.GOLD, width=2)
        row = box.inset(5)
        button = row.cut_right(button_width(ui), 6)
        ui.icon(row.cut_left(30, 4), icon, theme.GOLD, 22)
        ui.caption(row.inset(0, -3), text, size=15)
        _offer(app, ui, button)

    # The countdown must not move the button under the pointer.
    steady = re.sub(r"\d+", "000", text)
    return BarNotice(lambda ui: ui.width(steady, 15) + 56 + button_width(ui), draw)


def hold_panel(app: App, ui: Ui, middle: Box) -> None:
    """In the middle of a table that has stopped."""
    table = app.table
    if table.hold is None or table.hold.kind in _BRIEF:
        return
    text = words.hold(table)
    height = max(36, ui.height(text, _WIDTH - 2 * theme.PAD - 50, 17))
    box = middle.centred(_WIDTH, height + 2 * theme.PAD + 56 * bool(_remedy(table)))
    ui.block(box)
    inside = ui.panel(box)
    row = inside.cut_top(height, 12)
    ui.icon(row.cut_left(36, 14), _ICONS[table.hold.kind], theme.GOLD, 34)
    ui.caption(row, text, size=17)
    _offer(app, ui, inside)


def _offer(app: App, ui: Ui, box: Box) -> None:
    if remedy := _remedy(app.table):
        label, intent = remedy
        ui.button(box, label, partial(app.send, intent), look="primary", key="remedy", size=15)
