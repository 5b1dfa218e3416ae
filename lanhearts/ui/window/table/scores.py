"""The score sheet."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import cast, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.frames import SCROLLBAR
from lanhearts.ui.window.scene import portrait_image
from lanhearts.ui.window.scene.plates import signed
from lanhearts.ui.window.screens.dialogs import Dialog
from lanhearts.views import DealResult, TableView

_ROW = 36
_MARK = 40
_NOTE = 92  # the same for every deal, so that the rows stay under the pointer


def mark(result: DealResult) -> tuple[str, theme.Colour]:
    """The icon for a deal's audit. Only a shuffle that others checked earns the shield."""
    if result.cheat:
        return "warning", theme.BAD
    if not result.verified:
        return "info", theme.GOLD
    return ("shield", theme.GOOD) if result.shuffled_together else ("check", theme.MUTED)


def gains(result: DealResult) -> list[int]:
    return [now - then for now, then in zip(result.scores, result.position.scores, strict=True)]


class ScoreSheet(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.chosen: int | None = None  # None follows the latest deal

    def draw(self, ui: Ui) -> None:
        table = self.app.table
        index = len(table.results) - 1 if self.chosen is None else self.chosen
        index = min(index, len(table.results) - 1)
        width = 280 + 100 * max(4, len(table.seats))
        with ui.dialog(_("Scores"), self.back, width=width, footer=44) as (column, footer):
            self._heads(ui, self._beside_list(column, 58), table)
            self._deals(ui, column, table, index)
            for cell, player in zip(
                self._cells(ui, self._beside_list(column, 32), _("Total")), table.seats, strict=True
            ):
                ui.text(
                    cell, str(player.score if player else 0), size=22, bold=True, align="centre"
                )
            if table.results:
                result, note = table.results[index], column.cut_top(_NOTE, 10)
                ui.icon(note.cut_left(28, 10), *mark(result), 26)
                ui.caption(note, f"{words.moon(result)} {words.verdict(result)}".strip(), size=15)
        replay, review, done = footer.columns(3)
        played = bool(table.results)
        action = partial(self._replay, index) if played else None
        ui.button(replay, _("Replay the deal"), action, icon="replay", size=15)
        own = self._own_seat(table.results[index]) if played else None
        action = None if own is None else partial(self._review, index, own)
        ui.button(review, _("Review my play"), action, icon="hint", size=15)
        ui.button(done, _("OK"), self.back, look="primary", default=True)

    def _heads(self, ui: Ui, row: Box, table: TableView) -> None:
        cells, pictures = self._cells(ui, row, _("Deal")), cast.portraits(table.seats)
        for seat, cell in enumerate(cells):
            ui.picture(cell.cut_top(38), portrait_image(pictures[seat], ui.px(36)))
            ui.text(cell, words.seat_name(table, seat), size=14, bold=True, align="centre")

    def _voids(self, ui: Ui, rows: Box, table: TableView, after: int) -> None:
        for void in table.voids:
            if min(void.after, len(table.results)) == after:
                row = rows.cut_top(_ROW + 8, 4)
                ui.fill(row, theme.SUNKEN, edge=theme.LINE)
                ui.icon(row.cut_right(_MARK), "info", theme.MUTED, 18)
                ui.caption(row.inset(12, 0), words.void(void), size=14, colour=theme.MUTED)

    def _beside_list(self, column: Box, height: float) -> Box:
        """A row above or below the deals, as wide as theirs are."""
        row, deals = column.cut_top(height, 5), self.controls.scrolls.get("deals")
        row.cut_right(SCROLLBAR if deals and deals.limit else 0)
        return row

    def _cells(self, ui: Ui, row: Box, label: str, colour: theme.Colour = theme.MUTED) -> list[Box]:
        ui.text(row.cut_left(88).inset(4, 0), label, size=14, colour=colour, align="centre")
        row.cut_right(_MARK)
        return row.columns(len(self.app.table.seats), 4)

    def _deals(self, ui: Ui, column: Box, table: TableView, chosen: int) -> None:
        if not (table.results or table.voids):
            text = _("No deal has been finished yet.")
            ui.text(column.cut_top(60), text, colour=theme.MUTED, align="centre")
            return
        needed = len(table.results) * (_ROW + 4) + len(table.voids) * (_ROW + 12)
        height = min(needed, ui.area.h - 396)
        with ui.scroll("deals", column.cut_top(height, 8), follow=self.chosen is None) as rows:
            for index, result in enumerate(table.results):
                self._voids(ui, rows, table, index)
                row, look = rows.cut_top(_ROW, 4), "chosen" if index == chosen else "row"
                ink = ui.tile(row, f"deal:{index}", partial(self._choose, index), look=look)
                icon, colour = mark(result)
                ui.icon(row.copy().cut_right(_MARK), icon, ink if index == chosen else colour)
                cells = self._cells(ui, row, str(result.position.deal), ink)
                for seat, gain in enumerate(gains(result)):
                    total, change = cells[seat].columns(2, 5)
                    ui.text(
                        total.moved(6, 0),
                        str(result.scores[seat]),
                        colour=ink,
                        bold=True,
                        align="right",
                    )
                    if seat == result.shooter:
                        ui.icon(change, "moon", ink, 18)
                    elif gain:
                        ui.text(change.moved(6, 0), signed(gain), size=12, colour=ink)
            self._voids(ui, rows, table, len(table.results))

    def _own_seat(self, result: DealResult) -> int | None:
        people = [player.person for player in result.players]
        return people.index(self.app.view.person) if self.app.view.person in people else None

    def _choose(self, index: int) -> None:
        self.chosen = index

    def _replay(self, index: int) -> None:
        from lanhearts.ui.window.archive import ReplayScreen

        self.app.push(ReplayScreen(self.app, self.app.table, index))

    def _review(self, index: int, seat: int) -> None:
        from lanhearts.ui.window.archive import ReviewScreen

        self.app.push(ReviewScreen(self.app, self.app.table, index, seat))
