"""Leaving a table or closing its window: whom that affects, and the ways to do it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Ui, theme
from lanhearts.ui.window.screens.dialogs import Dialog
from lanhearts.views import TableView
from lanhearts.views.intents import Leave


class _Way(NamedTuple):
    title: str
    about: str
    intent: Leave
    look: str = "plain"


def leave(app: App, *, ask: bool = False, then: Callable[[], object] = lambda: None) -> None:
    """Asks first if there is a choice, or if it strands someone."""
    may = app.table.actions.leave
    if ask or may.strands or may.resumable:
        app.push(LeaveDialog(app, then))
    else:
        app.send(Leave())
        then()


def may_close(app: App) -> bool:
    """A match that only this computer plays is saved, and needs no question."""
    may = app.view.table and app.view.table.actions.leave
    if not (may and (may.strands or may.holds_up or may.play_on or may.stop)):
        return True
    app.stack = [screen for screen in app.stack if not isinstance(screen, LeaveDialog)]
    app.push(LeaveDialog(app, app.close, closes_window=True))
    return False


class LeaveDialog(Dialog):
    def __init__(self, app: App, then: Callable[[], object], closes_window: bool = False) -> None:
        super().__init__(app)
        self.then, self.closes_window = then, closes_window

    def draw(self, ui: Ui) -> None:
        table = self.app.table
        title = _("Close the game?") if self.closes_window else _("Leave the table?")
        with ui.dialog(title, self.back, width=560, footer=46) as (column, footer):
            if affected := _affected(table):
                ui.paragraph(column, affected, gap=14)
            for way in self._ways(table):
                box = column.cut_top(ui.height(way.about, column.w - 32, 14) + 46, 10)
                go = self.closing(partial(self._go, way.intent))
                ink, inside = ui.tile(box, way.title, go, look=way.look), box.inset(16, 10)
                ui.text(inside.cut_top(24, 2), way.title, size=theme.LARGE, colour=ink, bold=True)
                ui.paragraph(inside, way.about, size=14, colour=ink)
        ui.button(footer, _("Stay"), self.back, look="primary", default=True)

    def _ways(self, table: TableView) -> list[_Way]:
        may, ways = table.actions.leave, []
        if may.play_on:
            about = _("The others go on at once, with a bot on your cards. Resume brings you back.")
            if table.you is None:
                about = _("The others go on at once, with bots for these phones, until you resume.")
            elif may.redeals:
                about = _("The others go on at once, with a bot in your seat, until you resume.")
            ways.append(_Way(_("Play on without me"), about, Leave(play_on=True)))
        if may.stop:
            about = _("Everyone is told, and the match is saved for another day.")
            ways.append(_Way(_("Stop for tonight"), about, Leave(stop=True)))
        elif may.resumable:
            about = _("The match is saved as it stands, and Resume brings you back.")
            ways.append(_Way(_("Save and leave"), about, Leave(keep_seat=True)))
        if may.resumable and table.you is not None and not self.closes_window:
            title, about = _("Give up my seat"), _("A bot takes it for good.")
            people = sum(bool(seat and seat.person) for seat in table.seats)
            if people == 1 and not table.spectators:
                title, about = _("Give up the match"), _("It cannot be resumed.")
            ways.append(_Way(title, about, Leave(), "danger"))
        if ways:
            return ways
        if self.closes_window:
            return [_Way(_("Quit"), _("No match is under way."), Leave(), "danger")]
        return [_Way(_("Leave"), _("You go back to the first screen."), Leave(), "danger")]

    def _go(self, intent: Leave) -> None:
        self.app.send(intent)
        self.then()


def _affected(table: TableView) -> str:
    """Each way says for itself whether the match is saved, and playing on holds nobody up."""
    may = table.actions.leave
    may = replace(may, resumable=False, holds_up=() if may.play_on else may.holds_up)
    return words.leaving(replace(table, actions=replace(table.actions, leave=may)))
