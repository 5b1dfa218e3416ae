"""The waiting room on a screen that only watches: read from a sofa, and needing no hands."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from lanhearts import paths
from lanhearts.i18n import _
from lanhearts.ui import cast, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.controls import Action
from lanhearts.ui.window.scene import portrait_image
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens import nearby, starting
from lanhearts.ui.window.screens.chairs import seat_tag, team_name
from lanhearts.ui.window.screens.chat import ChatDialog
from lanhearts.ui.window.screens.leaving import leave
from lanhearts.ui.window.screens.phones import PhonesScreen, qr_code, typed_address
from lanhearts.ui.window.screens.table_rules import rule_lines
from lanhearts.ui.window.screens.tally import draw_tally
from lanhearts.ui.window.screens.waiting import WaitingScreen
from lanhearts.views import Phones, TableView
from lanhearts.views.intents import Sit

if TYPE_CHECKING:
    from lanhearts.archive import Standing

PAGE_S = 10.0  # for things that take turns in one place
_SMALL_CODE = 150
_STANDING_ROW, _STANDINGS_WIDTH = 65, 680


def small_code(app: App, ui: Ui) -> None:
    """Over a match, while a newcomer could sit down or someone's phone needs to come back."""
    table, phones = app.table, app.view.phones
    lost = any(seat and seat.phone and seat.away for seat in table.seats)
    if phones and (table.actions.sit or lost):
        side = 132 if ui.area.w > 1000 else 100
        square = Box(12, ui.area.bottom - 84 - side, side, side)
        qr_code(ui, square, phones.url)


def _page(ui: Ui, count: int) -> int:
    if count > 1:
        ui.wake_in(PAGE_S - ui.now % PAGE_S)
    return int(ui.now // PAGE_S) % count


class LivingRoomScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.standings: list[Standing] = []
        if app.table.tally:
            app.background(self._read_standings, partial(setattr, self, "standings"))

    def _read_standings(self) -> list[Standing]:
        from lanhearts.archive import Archive  # with it come the store's libraries
        from lanhearts.store import StoreError

        try:
            return Archive.of(paths.home(), self.app.view.person).standings()
        except StoreError:  # The tally is shown alone; the node says what is wrong with the disk.
            return []

    def draw(self, ui: Ui) -> None:
        table, phones = self.app.table, self.app.view.phones
        area = ui.area.inset(16, 12).centred(1400, 760)
        bar = area.cut_top(68, 8)
        body = ui.panel(area).inset(-4)
        if table.tally and table.match_number > 1:
            self._between_matches(ui, body, table, phones)
        else:
            self._gathering(ui, body, table, phones)
        self._bar(ui, bar, table)

    def back(self) -> None:
        leave(self.app, ask=True)

    def _bar(self, ui: Ui, bar: Box, table: TableView) -> None:
        app, may = self.app, table.actions
        whole = partial(app.change, full_screen=not app.settings.full_screen)
        tools: list[tuple[str, str, Action | None]] = [
            ("person", _("Take a seat"), partial(app.send, Sit()) if may.sit else None),
            ("play", _("Start"), partial(starting.start, app) if may.start else None),
            ("settings", _("Rules and seats"), partial(app.open, WaitingScreen)),
            ("phone", _("Phones and friends"), partial(app.open, PhonesScreen)),
            ("chat", _("Chat"), partial(app.open, ChatDialog)),
            ("eye", _("Full screen"), whole),
            ("leave", _("Leave"), partial(leave, app)),
        ]
        ui.fill(bar, theme.PANEL, edge=theme.LINE)
        bar, lines = bar.inset(12, 4), rule_lines(table.rules)
        about = lines[_page(ui, len(lines))][1]
        ui.caption(bar.cut_bottom(24), about, size=19, colour=theme.MUTED)
        row = bar.cut_right(44 * len(tools) - 6, 10)
        for box, (icon, label, action) in zip(row.columns(len(tools), 6), tools, strict=True):
            first = icon == "settings"  # an Enter meant for the last screen must not seat the TV
            ui.button(box, label, action, look="quiet", icon=icon, bare=True, default=first)
        ui.caption(bar, words.rules_summary(table.rules), size=26, bold=True)

    def _gathering(self, ui: Ui, body: Box, table: TableView, phones: Phones | None) -> None:
        if phones:
            column = body.cut_left(min(body.w * 0.46, body.h - 84), 22)
            qr_code(ui, column.cut_top(column.w, 8), phones.url)
            code = _("Code: {code}").format(code=phones.code)
            for line in (typed_address(phones), code):
                ui.text(column.cut_top(38), line, size=30, bold=True, align="centre")
        title = _("Scan to play") if phones else _("Table “{table}”").format(table=table.name)
        ui.text(body.cut_top(50), title, size=40, colour=theme.GOLD, bold=True)
        advice = nearby.trouble_lines(self.app.view)[:1]
        if phones and phones.nobody_came and not advice:
            advice = [_("No phone has come yet?"), words.phone_fixes()[0]]
        elif phones and not advice:
            advice = [_("Join the same Wi-Fi, then point the phone’s camera at the code.")]
        ui.caption(body.cut_top(64, 8), " ".join(advice), size=24)
        ui.caption(body.cut_bottom(64, 6), self._status(table), size=26, bold=True)
        self._seats(ui, body.rows(len(table.seats), 6), table)

    def _status(self, table: TableView) -> str:
        status = words.hold(table) or words.status(table)
        if table.needs_ready and sum(bool(seat and not seat.ready) for seat in table.seats) > 2:
            return _("The match starts when all who sit are ready.")
        if any(table.seats) and not (table.needs_ready or all(table.seats)):
            return f"{status} {_('Whoever sits can press Start.')}"
        return status

    def _between_matches(self, ui: Ui, body: Box, table: TableView, phones: Phones | None) -> None:
        below = body.cut_bottom(_SMALL_CODE)
        body.cut_bottom(8)
        if phones:
            qr_code(ui, below.cut_left(_SMALL_CODE, 14), phones.url)
        line = below.cut_top(38, 4)
        if phones and line.w > 900:
            typed = f"{typed_address(phones)} · {phones.code}"
            ui.text(line.cut_right(ui.width(typed, 19) + 2, 12), typed, size=19, colour=theme.MUTED)
        ui.caption(line, self._status(table), size=26, bold=True)
        across = (len(table.seats) + 1) // 2
        places = [box for row in below.rows(2, 6) for box in row.columns(across, 6)]
        self._seats(ui, places, table)
        if self.standings and body.w > _STANDINGS_WIDTH + 380:
            self._standings(ui, body.cut_right(_STANDINGS_WIDTH, 24))
        elif self.standings and _page(ui, 2):
            self._standings(ui, body)
            return
        heading = _("Matches won tonight")
        ui.text(body.cut_top(40, 4), heading, size=30, colour=theme.GOLD, bold=True)
        draw_tally(ui, body, table.tally)

    def _standings(self, ui: Ui, box: Box) -> None:
        from lanhearts.ui import archive_words
        from lanhearts.ui.window.archive.standings import draw_standings

        # The heading shares its line with those of the columns, which stand at the right.
        title = box.copy().cut_top(40).cut_left(box.w / 2)
        ui.text(title, _("Standings"), size=30, colour=theme.GOLD, bold=True)
        box.cut_top(14)
        rows = self.standings[: int((box.h - 24) / _STANDING_ROW)]
        draw_standings(ui, box.cut_top(24 + len(rows) * _STANDING_ROW), rows)
        if box.h > 24 and any(row.provisional for row in rows):
            ui.caption(
                box.cut_top(min(box.h, 50)),
                archive_words.provisional_note(),
                size=19,
                colour=theme.MUTED,
            )

    def _seats(self, ui: Ui, places: list[Box], table: TableView) -> None:
        faces = cast.portraits(table.seats)
        for seat, (person, box) in enumerate(zip(table.seats, places, strict=False)):
            ui.fill(box, theme.RAISED if person else theme.SUNKEN)
            inside, size = box.inset(10, 4), min(30, box.h * 0.5, box.w / 12)
            face = inside.cut_left(min(inside.h, inside.w / 5), 12)
            if person:
                name, (tag, ink) = person.name, seat_tag(table, person)
                mood: cast.Mood = "asleep" if person.away else "glad"
                ui.picture(face, portrait_image(faces[seat], ui.px(face.w), mood))
            else:
                name, ink = _("Empty chair"), theme.MUTED
                tag = _("Bot: {level}").format(level=words.level_name(table.chair_levels[seat]))
                ui.icon(face, "bot", theme.MUTED, face.w * 0.6)
            if table.rules.partners:
                tag = f"{team_name(seat)} · {tag}"
            tag_width = ui.width(tag, size * 0.8) + 2
            if ui.width(name, size, True) + tag_width + 12 < inside.w:
                ui.text(inside.cut_right(tag_width, 8), tag, size=size * 0.8, colour=ink)
            else:
                size = min(size, inside.h * 0.45)
                ui.text(inside.cut_bottom(inside.h * 0.45), tag, size=size * 0.8, colour=ink)
            colour = theme.TEXT if person else theme.MUTED
            ui.text(inside, name, size=size, colour=colour, bold=bool(person))
