"""Says why the table is not moving, and offers what can be done about it."""

import re
from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screens.dialogs import Answer
from lanhearts.ui.window.screens.leaving import leave
from lanhearts.ui.window.table.bar import BarNotice
from lanhearts.views import Hold
from lanhearts.views.intents import ContinueWithBots, KeepWaiting, Rejoin, TeaBreak

_BRIEF = ("absent", "electing")  # these end by themselves
_ICONS = {
    "break": "tea",
    "absent": "clock",
    "electing": "link",
    "stuck": "clock",
    "nobody": "bot",
}


def _choice(app: App, hold: Hold) -> str:
    """Names one stop, for `App.put_off`."""
    deal = app.table.deal
    return f"wait:{hold.names}:{deal and (deal.attempt, len(deal.position.plays))}"


def _in_the_bar(app: App, hold: Hold) -> bool:
    return hold.kind in _BRIEF or (app.table.actions.go_on and _choice(app, hold) in app.put_off)


def _remedies(app: App, hold: Hold) -> list[Answer]:
    """The first is the one to suggest."""
    may = app.table.actions
    if may.rejoin and hold.kind == "stuck":
        return [Answer(_("Join them"), partial(app.send, Rejoin()))]
    if may.go_on and _in_the_bar(app, hold):
        return [Answer(_("Go on…"), partial(app.put_off.discard, _choice(app, hold)))]
    if may.go_on:
        wait = Answer(_("Wait"), partial(app.put_off.add, _choice(app, hold)))
        first = Answer(_("Leave"), partial(leave, app)) if hold.stopped_by else wait
        return [first, Answer(_("Go on with bots"), partial(app.send, ContinueWithBots()))]
    if may.end_break and hold.kind == "break":
        return [Answer(_("End the break"), partial(app.send, TeaBreak(on=False)))]
    if may.stop_waiting:
        return [Answer(_("Stop waiting"), partial(app.send, KeepWaiting(on=False)))]
    return [Answer(_("Keep waiting"), partial(app.send, KeepWaiting()))] * may.keep_waiting


def hold_notice(app: App) -> BarNotice | None:
    """For the bar, out of the way, while cards may still be played or looked at."""
    hold = app.table.hold
    if hold is None or not _in_the_bar(app, hold):
        return None
    text, remedies = words.hold(app.table), _remedies(app, hold)
    if hold.kind == "stuck" and hold.offline:
        text = _("This computer is offline.")
    elif hold.kind == "stuck" and hold.cut_off:
        text = _("This computer cannot reach the others.")
    elif hold.kind == "stuck":
        names = words.listed(hold.names) or _("the others")
        text = _("Waiting for {names} to come back.").format(names=names)
    size = 22 if app.living_room else 15

    def button_width(ui: Ui) -> float:
        return sum(ui.button_width(each.label, size=15) - 8 for each in remedies)

    def draw(ui: Ui, box: Box) -> None:
        ui.fill(box, theme.PANEL, edge=theme.GOLD, width=2)
        row = box.inset(5)
        button = row.cut_right(button_width(ui), 6)
        ui.icon(row.cut_left(30, 4), _ICONS[hold.kind], theme.GOLD, 22)
        ui.caption(row.inset(0, -3), text, size=size)
        _offer(ui, button, remedies)

    # The countdown must not move the button under the pointer.
    steady = re.sub(r"\d+", "000", text)
    return BarNotice(lambda ui: ui.width(steady, size) + 56 + button_width(ui), draw)


def hold_panel(app: App, ui: Ui, middle: Box) -> None:
    """In the middle of a table that has stopped."""
    table, hold = app.table, app.table.hold
    if hold is None or _in_the_bar(app, hold):
        return
    width, size = (600, 26) if app.living_room else (480, 17)
    text, remedies, note = words.hold(table), _remedies(app, hold), ""
    if table.actions.go_on:
        note = f"{_('If you go on:')} {words.going_on(table)}"
    elif hold.go_on_in_s and not remedies and table.you is not None:
        note = _("In {seconds} s you can choose to go on with bots.")
        note = note.format(seconds=hold.go_on_in_s)
    room, small = width - 2 * theme.PAD - 50, size * 0.85
    height = max(36, ui.height(text, room, size))
    below = (ui.height(note, room, small) + 8) * bool(note) + 58 * bool(remedies)
    box = middle.centred(width, height + below + 2 * theme.PAD)
    ui.block(box)
    inside = ui.panel(box)
    buttons = inside.cut_bottom(46 * bool(remedies))
    icon = "warning" if hold.offline or hold.cut_off else _ICONS[hold.kind]
    ui.icon(inside.cut_left(36, 14).cut_top(height), icon, theme.GOLD, 34)
    ui.caption(inside.cut_top(height, 8), text, size=size)
    ui.paragraph(inside, note, size=small, colour=theme.MUTED)
    _offer(ui, buttons, remedies)


def _offer(ui: Ui, row: Box, remedies: list[Answer]) -> None:
    for index, each in enumerate(remedies):
        box, look = row.columns(len(remedies))[index], "plain" if index else "primary"
        ui.button(
            box, each.label, each.action, look=look, key="go on" if index else "remedy", size=15
        )
