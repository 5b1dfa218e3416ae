"""The waiting room: the rules, who sits where, whom to ask, and getting started."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens import nearby, starting
from lanhearts.ui.window.screens.chairs import Chairs
from lanhearts.ui.window.screens.chat import ChatDialog
from lanhearts.ui.window.screens.doctor import DoctorScreen
from lanhearts.ui.window.screens.leaving import leave
from lanhearts.ui.window.screens.phones import PhonesScreen, qr_code, typed_address
from lanhearts.ui.window.screens.preferences import SettingsScreen
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.ui.window.screens.table_rules import show_rules
from lanhearts.ui.window.screens.tally import draw_tally
from lanhearts.views import TableView

_SIDE = 250
_ROOM_FOR_TWO_SIDES = 1040


def room_title(table: TableView) -> str:
    title = _("Table “{table}”").format(table=table.name)
    if table.match_number == 1:
        return title
    return f"{title} · {_('Match {number}').format(number=table.match_number)}"


class WaitingScreen(Screen):
    """Also opened over the living room's screen, to arrange things from there."""

    of_stage = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.people, self.chairs = nearby.People(app), Chairs(app)

    def draw(self, ui: Ui) -> None:
        table, app = self.app.table, self.app
        label, go = (_("Leave"), partial(leave, app)) if self._is_root else ("", self.back)
        body = ui.page(room_title(table), go, label=label, width=1200, spare=150)
        tools = Box(body.right + theme.PAD - 136, body.y - theme.PAD - 52, 136, theme.ROW)
        footer, side = body.cut_bottom(50, 14), body.cut_right(_SIDE, 16)
        wide = body.w + _SIDE > _ROOM_FOR_TWO_SIDES
        if wide:
            with ui.scroll("match", body.cut_left(_SIDE + 20, 16)) as column:
                show_rules(app, ui, column)
                self._tally(ui, column, table)
        self.chairs.draw(ui, body)
        self._footer(ui, footer, table)
        with ui.scroll("side", side) as column:
            nearby.troubles(app, ui, column)
            if wide:
                self._company(ui, column, table)
            else:
                self._all_in_one(ui, column, table)
        links = (
            ("chat", _("Chat"), ChatDialog),
            ("book", _("How to play"), lambda app: RulesDialog(app, table.rules)),
            ("settings", _("Settings"), SettingsScreen),
        )
        for box, (icon, label, screen) in zip(tools.columns(3, 8), links, strict=True):
            ui.button(box, label, partial(app.open, screen), look="quiet", icon=icon, bare=True)

    @property
    def _is_root(self) -> bool:
        return self.app.stack[0] is self

    def back(self) -> None:
        if self.chairs.moving is not None:
            self.chairs.moving = None
        elif self._is_root:
            leave(self.app, ask=True)  # one Escape too many must not cost the chair
        else:
            super().back()

    def _footer(self, ui: Ui, row: Box, table: TableView) -> None:
        choices, note = starting.choices(self.app), words.status(table)
        widths = [max(130, ui.button_width(each.label)) for each in choices]
        buttons = row.cut_right(sum(widths) + 8 * len(widths) - 8, 12)
        for each, width in zip(choices, widths, strict=True):
            box, main = buttons.cut_left(width, 8), each.look == "primary"
            ui.button(box, each.label, each.action, look=each.look, default=main)
        if table.actions.start and not (table.needs_ready or all(table.seats)):
            note += " " + _("Start now, and bots take the empty chairs.")
        if table.actions.ready and table.you is not None:
            note = _("The match starts when everyone is ready. Are you?")
        if self.chairs.moving is not None:
            note = _("Choose the chair to swap with.")
        ui.caption(row, words.hold(table) or note, size=16)

    def _all_in_one(self, ui: Ui, column: Box, table: TableView) -> None:
        """While people gather, the ways in come before a tally from an earlier table."""
        show_rules(self.app, ui, column)
        if table.match_number > 1:
            self._tally(ui, column, table)
            self._company(ui, column, table)
        else:
            self._company(ui, column, table)
            self._tally(ui, column, table)

    def _tally(self, ui: Ui, column: Box, table: TableView) -> None:
        if table.tally:
            ui.heading(column, _("Matches won tonight"))
            draw_tally(ui, column.cut_top(38 * len(table.tally), 10), table.tally)

    def _company(self, ui: Ui, column: Box, table: TableView) -> None:
        app, phones = self.app, self.app.view.phones
        if phones:
            qr_code(ui, column.cut_top(170, 4).centred(170), phones.url)
            typed = f"{typed_address(phones)} · {phones.code}"
            ui.text(column.cut_top(22, 6), typed, size=14, bold=True, align="centre")
        open_phones = partial(app.open, PhonesScreen)
        ui.button(
            column.cut_top(44, 14), _("Phones and friends"), open_phones, icon="phone", size=15
        )
        if table.spectators:
            watching = _("Watching: {names}").format(names=words.listed(table.spectators))
            ui.paragraph(column, watching, size=14)
        ui.heading(column, _("People nearby"))
        self.people.draw(ui, column)
        if not self.people.listed:
            ui.paragraph(column, _("Nobody else is nearby."), size=14, colour=theme.MUTED, gap=8)
            doctor, box = partial(app.open, DoctorScreen), column.cut_top(36, 6)
            ui.button(box, _("Check the network"), doctor, look="quiet", icon="search", size=14)
        column.cut_top(8)
        if table.address:
            ui.heading(column, _("Address"))
            ui.paragraph(column, table.address, bold=True, gap=4)
        if table.private:
            ui.paragraph(column, _("Joining needs the password."), size=14, colour=theme.MUTED)
