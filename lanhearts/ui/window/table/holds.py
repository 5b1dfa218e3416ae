"""Says why the table is not moving, and offers what can be done about it."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.views import TableView
from lanhearts.views.intents import ContinueWithBots, Intent, KeepWaiting, TeaBreak

_WIDTH = 410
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
    if hold.kind == "stuck":
        return _("Continue with bots"), ContinueWithBots()
    if table.you is None:
        return None
    if hold.kind == "break":
        return _("End the break"), TeaBreak(on=False)
    if hold.kind == "absent" and hold.seconds_left is None:
        return _("Stop waiting"), KeepWaiting(on=False)
    return (_("Keep waiting"), KeepWaiting()) if hold.kind == "absent" else None


def hold_banner(app: App, ui: Ui, middle: Box, strip: Box) -> None:
    """In the middle of a table that has stopped; out of the way while cards may still be played."""
    table = app.table
    if table.hold is None:
        return
    text, remedy = words.hold(table), _remedy(table)
    if table.hold.kind in ("absent", "electing"):
        width = ui.button_width(remedy[0], size=15) if remedy else 0
        box = strip.centred(ui.width(text) + 84 + width)
        ui.fill(box, theme.PANEL, edge=theme.GOLD, width=2)
        ui.block(box)
        row = box.inset(6)
        button = row.cut_right(width, 8)
        ui.icon(row.cut_left(34, 6), _ICONS[table.hold.kind], theme.GOLD, 24)
        ui.caption(row.inset(0, -4), text)
    else:
        height = max(36, ui.height(text, _WIDTH - 2 * theme.PAD - 50, 17))
        box = middle.centred(_WIDTH, height + 2 * theme.PAD + 56 * bool(remedy))
        ui.block(box)
        button = ui.panel(box)
        row = button.cut_top(height, 12)
        ui.icon(row.cut_left(36, 14), _ICONS[table.hold.kind], theme.GOLD, 34)
        ui.caption(row, text, size=17)
    if remedy:
        label, intent = remedy
        ui.button(button, label, partial(app.send, intent), look="primary", key="remedy", size=15)
