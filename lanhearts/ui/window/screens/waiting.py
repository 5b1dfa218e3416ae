"""The waiting room: who sits where, whom to ask, and Start."""

from functools import lru_cache, partial
from typing import get_args

import pygame

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene.art import from_svg
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.chat import ChatDialog
from lanhearts.ui.window.screens.dialogs import Answer, Question
from lanhearts.ui.window.screens.doctor import DoctorScreen
from lanhearts.ui.window.screens.nearby import People, invitations
from lanhearts.ui.window.screens.phones import PhonesScreen, qr_code, typed_address
from lanhearts.ui.window.screens.preferences import SettingsScreen
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.views import SeatView, TableView
from lanhearts.views.intents import Leave, SendAway, SetBot, Sit, Start, SwapSeats
from lanhearts.views.table import Level

_LEVELS: tuple[Level, ...] = get_args(Level)
# Clockwise from the bottom: how far across and down each chair stands, from 0 to 1.
_PLACES = {
    3: ((0.5, 1), (0, 0.15), (1, 0.15)),
    4: ((0.5, 1), (0, 0.5), (0.5, 0), (1, 0.5)),
    5: ((0.5, 1), (0, 0.55), (0.02, 0.05), (0.98, 0.05), (1, 0.55)),
    6: ((0.5, 1), (0, 0.667), (0, 0.333), (0.5, 0), (1, 0.333), (1, 0.667)),
}
_CHAIR_HEIGHT = 84


@lru_cache(maxsize=1)
def _oval(size: tuple[int, int]) -> pygame.Surface:
    """The table from above."""
    width, height = size
    rim = min(size) / 22

    def ellipse(inset: float, paint: str) -> str:
        radii = f'rx="{width / 2 - inset}" ry="{height / 2 - inset}"'
        return f'<ellipse cx="{width / 2}" cy="{height / 2}" {radii} {paint}/>'

    return from_svg(
        f'<svg width="{width}" height="{height}"><radialGradient id="felt" gradientUnits='
        f'"userSpaceOnUse" cx="{width / 2}" cy="{height / 2}" r="{max(size) / 2}">'
        '<stop offset="0" stop-color="#2a9460"/><stop offset="1" stop-color="#11502f"/>'
        "</radialGradient>"
        + ellipse(1, 'fill="#5c351b"')
        + ellipse(rim / 2, f'fill="none" stroke="#8a562e" stroke-width="{rim / 2}"')
        + ellipse(rim, f'fill="url(#felt)" stroke="#d9b25c" stroke-width="{rim / 8}"')
        + "</svg>",
        size,
    )


class WaitingScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.people = People(app)
        self.moving: int | None = None  # the seat that is being swapped

    def draw(self, ui: Ui) -> None:
        table, app = self.app.table, self.app
        title = _("Table “{table}”").format(table=table.name)
        body = ui.page(title, self._leave, label=_("Leave"), width=1040, spare=150)
        tools = Box(body.right + theme.PAD - 136, body.y - theme.PAD - 52, 136, theme.ROW)
        side, footer = body.cut_right(max(250, body.w * 0.3), 18), body.cut_bottom(50, 12)
        self._chairs(ui, body, table)
        self._footer(ui, footer, table)
        with ui.scroll("side", side) as column:
            self._side(ui, column, table)
        links = (
            ("chat", _("Chat"), ChatDialog),
            ("book", _("Rules"), lambda app: RulesDialog(app, table.rules)),
            ("settings", _("Settings"), SettingsScreen),
        )
        for box, (icon, label, screen) in zip(tools.columns(3, 8), links, strict=True):
            ui.button(box, label, partial(app.open, screen), look="quiet", icon=icon, bare=True)

    def back(self) -> None:
        if self.moving is None:
            self._leave(ask=True)  # one Escape too many must not cost the chair
        self.moving = None

    def _leave(self, ask: bool = False) -> None:
        app, table = self.app, self.app.table
        leave, text = partial(app.send, Leave()), _("You go back to the first screen.")
        if table.creator and any(s and i != table.you for i, s in enumerate(table.seats)):
            ask, text = True, _("You opened this table, and others are waiting at it.")
        if ask:
            answers = [Answer(_("Stay")), Answer(_("Leave"), leave, "danger")]
            app.push(Question(app, _("Leave the table?"), text, answers))
        else:
            leave()

    def _chairs(self, ui: Ui, area: Box, table: TableView) -> None:
        count = len(table.seats)
        width, height = min(230, max(196, area.w * 0.36)), _CHAIR_HEIGHT
        area = area.centred(height=area.w * 0.85)
        ui.picture(area, _oval(ui.pixels(area.inset(width / 4, height / 2)).size))
        for seat, (across, down) in enumerate(_PLACES[count]):
            x, y = area.x + across * (area.w - width), area.y + down * (area.h - height)
            self._chair(ui, Box(x, y, width, height), table, seat)

    def _chair(self, ui: Ui, box: Box, table: TableView, seat: int) -> None:
        player, may_arrange = table.seats[seat], table.creator or table.you is not None
        person = player if player and player.person else None
        ui.fill(box.moved(0, 3), (4, 14, 11))
        mine = seat == table.you
        edge = theme.GOLD if mine else theme.EDGE if person else theme.LINE
        ui.fill(box, theme.RAISED if person else theme.SUNKEN, edge=edge, width=1 + mine)
        top, bottom = box.inset(8).rows(2, 4)
        if may_arrange and self.moving is None:
            pick, button = partial(self._pick, seat), top.cut_right(32, 4)
            ui.button(
                button, _("Swap seats"), pick, icon="swap", key=f"swap:{seat}", bare=True, size=14
            )
        if person:
            ui.icon(top.cut_left(22, 6), "phone" if person.phone else "person", theme.SEATS[seat])
            ui.text(top, person.name, bold=True)
        else:
            ui.text(top.inset(4, 0), _("Empty chair"), colour=theme.MUTED, size=15)
        if self.moving is not None:
            label, look = (
                (_("Cancel"), "plain") if seat == self.moving else (_("Move here"), "primary")
            )
            ui.button(
                bottom, label, partial(self._pick, seat), look=look, key=f"swap:{seat}", size=14
            )
        elif person:
            self._person(ui, bottom, table, seat, person)
        elif may_arrange:
            self._level(ui, bottom, table, seat)
        else:
            sit = partial(self.app.send, Sit(seat))
            ui.button(bottom, _("Sit here"), sit, look="primary", key=f"sit:{seat}", size=14)

    def _person(self, ui: Ui, row: Box, table: TableView, seat: int, person: SeatView) -> None:
        if table.creator and seat != table.you:
            ask, box = partial(self._send_away, person), row.cut_right(32, 4)
            ui.button(
                box, _("Send away"), ask, icon="close", key=f"away:{seat}", bare=True, size=14
            )
        notes = [_("You")] * (seat == table.you) + [_("Away")] * person.away
        if table.rules.partners:
            notes.append(_("Team {number}").format(number=seat % 2 + 1))
        ui.text(row.inset(4, 0), " · ".join(notes) or _("Ready"), size=14, colour=theme.MUTED)

    def _level(self, ui: Ui, row: Box, table: TableView, seat: int) -> None:
        level = table.chair_levels[seat] if table.chair_levels else self.app.setup.bots
        steps = (
            (-1, "left", _("Weaker bot"), row.cut_left(28)),
            (1, "right", _("Stronger bot"), row.cut_right(28)),
        )
        for step, icon, label, box in steps:
            other = _LEVELS[(_LEVELS.index(level) + step) % len(_LEVELS)]
            change = partial(self.app.send, SetBot(seat, other))
            ui.button(
                box, label, change, look="row", icon=icon, key=f"{icon}:{seat}", bare=True, size=13
            )
        name = words.level_name(level)
        row = row.inset(3, 0).centred(ui.width(name, 14) + 26)
        ui.icon(row.cut_left(20, 5), "bot", theme.MUTED)
        ui.text(row, name, size=14)

    def _footer(self, ui: Ui, row: Box, table: TableView) -> None:
        note = words.status(table)
        if table.creator or table.you is not None:
            start, box = partial(self.app.send, Start()), row.cut_right(150, 12)
            ui.button(box, _("Start"), start, look="primary", icon="play", size=19, default=True)
            if not all(table.seats):
                note += " " + _("Start now, and bots take the empty chairs.")
        if self.moving is not None:
            note = _("Choose the chair to swap with.")
        ui.caption(row, words.hold(table) or note, size=15)

    def _side(self, ui: Ui, column: Box, table: TableView) -> None:
        app, phones = self.app, self.app.view.phones
        invitations(app, ui, column)
        ui.paragraph(column, words.rules_summary(table.rules), size=15, gap=12)
        if phones:
            qr_code(ui, column.cut_top(170, 4).centred(170), phones.url)
            typed = f"{typed_address(phones)} · {phones.code}"
            ui.text(column.cut_top(22, 6), typed, size=14, bold=True, align="centre")
        open_phones = partial(app.open, PhonesScreen)
        ui.button(
            column.cut_top(44, 14), _("Phones and friends"), open_phones, icon="phone", size=15
        )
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
        if table.spectators:
            watching = _("Watching: {names}").format(names=words.listed(table.spectators))
            ui.paragraph(column, watching, size=14, colour=theme.MUTED)

    def _pick(self, seat: int) -> None:
        if self.moving not in (None, seat):
            self.app.send(SwapSeats(self.moving or 0, seat))
        self.moving = seat if self.moving is None else None

    def _send_away(self, person: SeatView) -> None:
        def send() -> None:
            # They may have moved while the question was open.
            for now, player in enumerate(self.app.table.seats):
                if player and player.person == person.person:
                    self.app.send(SendAway(now))

        title = _("Send {name} away?").format(name=person.name)
        answers = [Answer(_("Cancel")), Answer(_("Send away"), send, "danger")]
        self.app.push(Question(self.app, title, _("Their chair becomes empty."), answers))
