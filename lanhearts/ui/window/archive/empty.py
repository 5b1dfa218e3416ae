"""What a screen shows when it has only a sentence to show."""

from lanhearts.ui import archive_words
from lanhearts.ui.window.kit import Box, Ui, theme


def draw_message(
    ui: Ui, body: Box, icon: str, sentence: str, colour: theme.Colour = theme.MUTED
) -> Box:
    """Returns the room below it."""
    column = body.centred(480, 170)
    ui.icon(column.cut_top(64, 14), icon, colour, 56)
    ui.paragraph(column, sentence, align="centre")
    return column


def draw_empty(ui: Ui, body: Box, icon: str, trouble: str) -> None:
    if trouble:
        draw_message(ui, body, "warning", trouble, theme.BAD)
    else:
        draw_message(ui, body, icon, archive_words.nothing_yet())
