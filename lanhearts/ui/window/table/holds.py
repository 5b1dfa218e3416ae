"""Says why the table is not moving, and offers what can be done about it."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.views import TableView
from lanhearts.views.intents import ContinueWithBots, Intent, KeepWaiting, TeaBreak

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


def hold_banner(app: App, ui: Ui, area: Box) -> None:
    table = app.table
    if table.hold is None:
        return
    text, remedy = words.hold(table), _remedy(table)
    width = 420
    height = max(36, ui.height(text, width - 2 * theme.PAD - 50, 17))
    box = area.centred(width, height + 2 * theme.PAD + 56 * bool(remedy))
    ui.block(box)
    inside = ui.panel(box)
    row = inside.cut_top(height, 12)
    ui.icon(row.cut_left(36, 14), _ICONS[table.hold.kind], theme.GOLD, 34)
    ui.caption(row, text, size=17)
    if remedy:
        label, intent = remedy
        ui.button(inside, label, partial(app.send, intent), look="primary", key="remedy")
