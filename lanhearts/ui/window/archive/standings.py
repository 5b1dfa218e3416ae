"""The standings screen: the household's table, large enough to read from a sofa."""

from collections.abc import Callable, Sequence
from functools import partial

from lanhearts.archive import Game, Person, Standing
from lanhearts.i18n import _
from lanhearts.store import StoreError
from lanhearts.ui import archive_words, cast
from lanhearts.ui.window.app import App
from lanhearts.ui.window.archive.empty import draw_empty
from lanhearts.ui.window.archive.merging import draw_offer
from lanhearts.ui.window.archive.reading import ArchiveScreen
from lanhearts.ui.window.archive.rivals import draw_rivals
from lanhearts.ui.window.archive.tabs import tabs
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import portrait_image
from lanhearts.ui.window.screens.dialogs import Dialog
from lanhearts.views import Player

_Read = tuple[list[Game], list[Standing]] | str
_LOWEST_ROW, _TALLEST_ROW = 58, 84
_HEAD = 26
_HEADING_SIZE = 17


class StandingsScreen(ArchiveScreen):
    def __init__(self, app: App) -> None:
        self.games: list[Game] = []
        self.game: Game | None = None
        self.rows: list[Standing] | None = None  # until they have been worked out
        self.namesakes: list[list[Person]] = []
        self._asked = 0
        super().__init__(app)

    def load(self) -> None:
        # Ratings are worked out from the first match on, which takes a moment after some years.
        self.namesakes, self._asked = self.archive.namesakes(), self._asked + 1
        self.app.background(partial(self._read, self.game), partial(self._show, self._asked))

    def _read(self, game: Game | None) -> _Read:
        try:
            return self.archive.games(), self.archive.standings(game)
        except StoreError as error:
            return str(error)

    def _show(self, asked: int, read: _Read) -> None:
        if asked != self._asked:
            return
        if isinstance(read, str):
            self.trouble = read
        else:
            self.games, self.rows = read

    def _choose(self, game: Game | None) -> None:
        self.game = game
        self.reload()

    def draw(self, ui: Ui) -> None:
        body = ui.page(_("Standings"), self.back, width=1200)
        if self.trouble or (self.rows == [] and self.game is None):
            draw_empty(ui, body, "crown", self.trouble)
            return
        if self.rows is None:
            return
        for alike in self.namesakes[:1]:
            draw_offer(ui, body, self, alike)
        if len(self.games) > 1:
            names: dict[Game | None, str] = {None: archive_words.all_games()}
            names |= {game: archive_words.game_name(game) for game in self.games}
            tabs(ui, body, names, self.game, self._choose)
        notes = [archive_words.rating_note()]
        notes += [archive_words.provisional_note()] * any(row.provisional for row in self.rows)
        ui.caption(body.cut_bottom(36, 4), " ".join(notes), size=14, colour=theme.MUTED)
        draw_standings(ui, body, self.rows, lambda row: self.app.push(_HeadToHead(self.app, row)))


def draw_standings(
    ui: Ui, box: Box, rows: Sequence[Standing], opened: Callable[[Standing], object] | None = None
) -> None:
    """The rows grow to fill the box, and scroll if there are too many."""
    head = box.cut_top(_HEAD, 4)
    height = max(_LOWEST_ROW, min(_TALLEST_ROW, box.h / max(len(rows), 1) - 7))
    ranks = archive_words.ranks(rows)
    faces = cast.portraits(
        [Player(name=r.name, person=r.person, portrait=r.portrait) for r in rows]
    )
    for index, line in ui.rows("standings", box, len(rows), height):
        row, head.w = rows[index], line.w
        if opened and row.rivals:
            ui.tile(line, f"standing {index + 1}", partial(opened, row))
        else:
            ui.fill(line, theme.RAISED)
        _row(ui, line, ranks[index], faces[index], row)
    head.cut_right(16)
    for cell, heading in zip(_cells(ui, head), archive_words.standing_headings(), strict=True):
        ui.text(cell, heading, size=_HEADING_SIZE, colour=theme.MUTED, align="right")


def _cells(ui: Ui, line: Box) -> list[Box]:
    headings = zip(archive_words.standing_headings(), (60, 80, 140), strict=True)
    widths = [max(least, ui.width(text, _HEADING_SIZE) + 18) for text, least in headings]
    figures = line.cut_right(sum(widths), 8)
    return [figures.cut_left(width) for width in widths]


def _row(ui: Ui, line: Box, rank: int, face: str, row: Standing) -> None:
    large, inside = line.h * 0.4, line.inset(16, 6)
    ink = theme.GOLD if rank == 1 else theme.TEXT
    ui.text(inside.cut_left(large * 1.2, 10), str(rank), size=large, colour=ink, align="centre")
    ui.picture(inside.cut_left(inside.h, 14), portrait_image(face, ui.px(inside.h)))
    *counts, (cell, rating) = zip(
        _cells(ui, inside), archive_words.standing_figures(row), strict=True
    )
    ui.text(cell, rating, size=large, colour=ink, bold=True, align="right")
    for cell, count in counts:
        ui.text(cell, count, size=large * 0.85, align="right")
    if row.rivals:
        small, below = max(14, line.h * 0.23), inside.cut_bottom(inside.h * 0.38)
        lines = (
            archive_words.head_to_head(row.rivals[:most]) + " …" * (most < len(row.rivals))
            for most in range(5, 0, -1)
        )
        fitting = next((text for text in lines if ui.width(text, small) <= below.w), "")
        ui.text(below, fitting, size=small, colour=theme.MUTED)
    ui.text(inside, row.name, size=large, colour=ink, bold=True)


class _HeadToHead(Dialog):
    def __init__(self, app: App, row: Standing) -> None:
        super().__init__(app)
        self.row = row

    def draw(self, ui: Ui) -> None:
        with ui.dialog(self.row.name, self.back, width=520) as (column, _footer):
            draw_rivals(ui, column, self.row.rivals)
