"""The table's menu: breaks, bots, seats, phones, and who can see which hand."""

from collections.abc import Callable
from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import cast, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screens.chairs import send_away
from lanhearts.ui.window.screens.dialogs import Dialog
from lanhearts.ui.window.screens.joining import SeatChoice, Seats, seat_row
from lanhearts.ui.window.screens.leaving import leave
from lanhearts.ui.window.screens.phones import PhonesScreen
from lanhearts.ui.window.screens.preferences import SettingsScreen
from lanhearts.ui.window.screens.profile import ProfileDialog
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.views import TableView
from lanhearts.views.intents import Autopilot, Intent, Nudge, Rejoin, Sit, TeaBreak

__all__ = ["TableMenu", "leave", "nudge", "take_a_seat"]

Entry = tuple[str, str, Callable[[], object]]


def nudge(app: App) -> None:
    for seat in app.table.actions.nudge:
        app.send(Nudge(seat))


def take_a_seat(app: App) -> None:
    def seats() -> Seats:
        return app.table.seats, app.table.actions.sit

    app.push(SeatChoice(app, seats, lambda seat: app.send(Sit(seat)), lambda: None))


class TableMenu(Dialog):
    def draw(self, ui: Ui) -> None:
        table = self.app.table
        title = _("Table “{table}”").format(table=table.name)
        with ui.dialog(title, self.back, width=600, footer=46) as (column, footer):
            entries = self._entries(table)
            for first in range(0, len(entries), 2):
                boxes = column.cut_top(48, 10).columns(2)
                for box, (icon, label, action) in zip(boxes, entries[first:], strict=False):
                    ui.button(box, label, self.closing(action), icon=icon)
            self._facts(ui, column, table)
        going, staying = footer.columns(2)
        ui.button(
            going, _("Leave"), self.closing(partial(leave, self.app)), look="danger", icon="leave"
        )
        ui.button(staying, _("Back to the table"), self.back, look="primary", default=True)

    def _entries(self, table: TableView) -> list[Entry]:
        """Those that come and go with each card are last, so that the others keep their places."""
        app, may = self.app, table.actions

        def sending(intent: Intent) -> Callable[[], None]:
            return partial(app.send, intent)

        entries: list[tuple[object, str, str, Callable[[], object]]] = [
            (may.call_break, "tea", _("Tea break"), sending(TeaBreak())),
            (may.end_break, "tea", _("End the break"), sending(TeaBreak(on=False))),
            (may.autopilot, "bot", _("Let a bot play for me"), sending(Autopilot())),
            (may.take_over, "bot", _("Take my seat back"), sending(Autopilot(on=False))),
            (may.sit, "person", _("Take a seat"), partial(take_a_seat, app)),
            (True, "phone", _("Phones and friends"), partial(app.open, PhonesScreen)),
            (True, "person", _("Name and portrait"), partial(app.open, ProfileDialog)),
            (True, "book", _("How to play"), lambda: app.push(RulesDialog(app, table.rules))),
            (True, "settings", _("Settings"), partial(app.open, SettingsScreen)),
            (may.send_away, "close", _("Free a seat"), partial(app.open, FreeSeat)),
            (may.rejoin, "link", _("Join the other table"), sending(Rejoin())),
            (may.nudge, "bell", _("Nudge"), partial(nudge, app)),
        ]
        return [(icon, label, action) for offered, icon, label, action in entries if offered]

    def _facts(self, ui: Ui, column: Box, table: TableView) -> None:
        facts = [words.rules_summary(table.rules), words.other_table(table)]
        if table.spectators:
            facts.append(_("Watching: {names}").format(names=words.listed(table.spectators)))
        kept: dict[str, list[str]] = {}
        for seat in table.seats:
            if seat and seat.keeper:
                kept.setdefault(seat.keeper, []).append(words.player_name(seat))
        sentence = _("The computer of {keeper} holds the cards of {names}.")
        others = [s for n, s in enumerate(table.seats) if s and s.person and n != table.you]
        if others or table.spectators:
            facts += [sentence.format(keeper=k, names=words.listed(n)) for k, n in kept.items()]
            facts.append(table.address and _("Address: {address}").format(address=table.address))
        column.cut_top(4)
        for fact in filter(None, facts):
            ui.paragraph(column, fact, size=14, colour=theme.MUTED, gap=4)
        column.cut_top(6)


class FreeSeat(Dialog):
    def draw(self, ui: Ui) -> None:
        table, faces = self.app.table, cast.portraits(self.app.table.seats)
        with ui.dialog(_("Free a seat"), self.back, width=560) as (column, _footer):
            ui.paragraph(column, _("For someone who has gone home, or whose phone has died."))
            for seat in table.actions.send_away:
                if person := table.seats[seat]:
                    ask = self.closing(partial(send_away, self.app, person))
                    box = seat_row(ui, column, person, faces[seat])
                    ui.button(box, _("Free the seat"), ask, key=f"away:{seat}", size=15)
            column.cut_top(4)
