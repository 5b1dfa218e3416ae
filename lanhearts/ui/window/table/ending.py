"""The end of a match: who won, how it went, and Rematch."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.chart import Series, line_chart
from lanhearts.ui.window.screens.dialogs import Dialog
from lanhearts.ui.window.table.menu import has_a_say
from lanhearts.ui.window.table.scores import ScoreSheet
from lanhearts.views import TableView
from lanhearts.views.intents import Leave, Rematch


class MatchOver(Dialog):
    def draw(self, ui: Ui) -> None:
        app, table = self.app, self.app.table
        with ui.dialog(_("The match is over"), self.back, width=860, footer=50) as (column, footer):
            title, winners = column.cut_top(52, 12), words.winners(table)
            title = title.centred(ui.width(winners, 32, True) + 56)
            ui.icon(title.cut_left(42, 12), "crown", theme.GOLD, 40)
            ui.caption(title, winners, size=32, colour=theme.GOLD, bold=True)
            body = column.cut_top(280, 8)
            self._standings(ui, body.cut_left(250, 20), table)
            line_chart(ui, body, _series(table))
            if table.rematch:
                text = _("Ready for a rematch: {names}").format(names=words.listed(table.rematch))
                ui.paragraph(column, text, colour=theme.GOOD, bold=True, align="centre")
        leave, scores, again = footer.columns(3)
        ui.button(leave, _("Leave"), partial(app.send, Leave()), icon="leave")
        ui.button(scores, _("Scores"), partial(app.open, ScoreSheet), icon="scores", default=True)
        may_call = has_a_say(table)
        label = _("Rematch") if may_call else _("Watch the rematch")
        rematch = partial(app.send, Rematch()) if may_call or table.rematch else None
        ui.button(again, label, rematch, look="primary", icon="replay", size=theme.LARGE)

    def _standings(self, ui: Ui, box: Box, table: TableView) -> None:
        scores = [seat.score if seat else 0 for seat in table.seats]
        sides = {table.rules.side(seat): score for seat, score in enumerate(scores)}
        rows = box.centred(height=58 * len(scores)).rows(len(scores), 6)
        for row, seat in zip(rows, sorted(range(len(scores)), key=scores.__getitem__), strict=True):
            won = seat in table.winners
            ui.fill(row, theme.GOLD if won else theme.RAISED)
            ink, inside = theme.INK if won else theme.TEXT, row.inset(12, 0)
            place = 1 + sum(other < scores[seat] for other in sides.values())
            ui.text(inside.cut_left(20, 6), str(place), colour=ink)
            ui.text(
                inside.cut_right(54, 6),
                str(scores[seat]),
                size=22,
                colour=ink,
                bold=True,
                align="right",
            )
            ui.text(inside, words.seat_name(table, seat), size=17, colour=ink, bold=won)


def _series(table: TableView) -> list[Series]:
    sides = dict.fromkeys(map(table.rules.side, range(len(table.seats))))
    return [
        Series(
            " + ".join(words.seat_name(table, seat) for seat in side),
            [0, *(result.scores[side[0]] for result in table.results)],
            theme.SEATS[side[0]],
        )
        for side in sides
    ]
