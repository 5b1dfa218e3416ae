"""How often one person has finished ahead of and behind each opponent."""

from collections.abc import Sequence

from lanhearts.archive import Rival
from lanhearts.ui import archive_words
from lanhearts.ui.window.kit import Box, Ui, theme

LINE = 26
_MOST_RIVALS = 100


def draw_rivals(ui: Ui, column: Box, rivals: Sequence[Rival]) -> None:
    title, *headings = archive_words.rival_headings()
    head = column.cut_top(22, 6)
    for cell, heading in zip(head.cut_right(216).columns(3, 0), headings, strict=True):
        ui.text(cell, heading, size=theme.SMALL, colour=theme.MUTED, align="right")
    ui.text(head, title, colour=theme.GOLD, bold=True)
    for rival in rivals[:_MOST_RIVALS]:
        row = column.cut_top(LINE)
        counts = (rival.ahead, theme.GOOD), (rival.level, theme.MUTED), (rival.behind, theme.BAD)
        for cell, (count, colour) in zip(row.cut_right(216).columns(3, 0), counts, strict=True):
            ui.text(cell, str(count), size=15, colour=colour, align="right")
        ui.icon(row.cut_left(16, 6), "bot" if rival.bot else "person", theme.MUTED, 16)
        row.w += 24  # the first count leaves most of its cell free
        ui.text(row, archive_words.rival_name(rival), size=15)
