"""Tonight's tally, at whatever size there is room for."""

from collections.abc import Sequence

from lanhearts.i18n import _
from lanhearts.ui import cast
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import portrait_image
from lanhearts.views import Player, TallyRow

_TALLEST_ROW = 76


def draw_tally(ui: Ui, box: Box, rows: Sequence[TallyRow]) -> None:
    step = min(_TALLEST_ROW, box.h / max(len(rows), 1))
    size, column = max(15, step * 0.38), box.copy()
    players = [Player(name=row.name, person=row.person, portrait=row.portrait) for row in rows]
    for row, face in zip(rows, cast.portraits(players), strict=True):
        line = column.cut_top(step * 0.9, step * 0.1)
        ui.fill(line, theme.RAISED)
        inside, leads = line.inset(step * 0.16, step * 0.07), 0 < row.wins == rows[0].wins
        ink, picture = theme.GOLD if leads else theme.TEXT, portrait_image(face, ui.px(inside.h))
        ui.picture(inside.cut_left(inside.h, step * 0.16), picture)
        won = _("{wins} of {matches}").format(wins=row.wins, matches=row.matches)
        figure = inside.cut_right(ui.width(won, size, True) + 2, size * 0.8)
        ui.text(figure, won, size=size, colour=ink, bold=True)
        ui.text(inside, row.name, size=size, colour=ink, bold=leads)
