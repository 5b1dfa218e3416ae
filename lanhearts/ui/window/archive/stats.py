"""The statistics screen: one person's record in one game."""

from collections.abc import Callable, Mapping
from functools import partial
from statistics import fmean
from typing import TypeVar

from lanhearts import paths
from lanhearts.archive import Archive, Game, Person, Statistics
from lanhearts.i18n import _
from lanhearts.store import StoreError
from lanhearts.ui import archive_words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.archive.empty import draw_empty
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.chart import Series, line_chart
from lanhearts.ui.window.screen import Screen

T = TypeVar("T")
_AVERAGED = 5
_MOST_RIVALS = 100
_TAB = 34
_LINE = 26


class StatsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.people: list[Person] = []
        self.person: Person | None = None
        self.games: dict[Game, Statistics] = {}
        self.game: Game | None = None
        self.trouble = ""
        self._load(None)

    def _load(self, person: Person | None) -> None:
        try:
            archive = Archive.of(paths.home(), self.app.view.person)
            self.people = archive.people()
            self.person = person or next(iter(self.people), None)
            self.games = archive.statistics(self.person)
        except StoreError as error:
            self.games, self.trouble = {}, str(error)
        if self.game not in self.games:
            self.game = next(iter(self.games), None)

    def _choose(self, game: Game) -> None:
        self.game = game

    def draw(self, ui: Ui) -> None:
        body = ui.page(_("Statistics"), self.back)
        with ui.scroll("statistics", body) as column:
            if len(self.people) > 1:
                names = {person: person.name for person in self.people}
                _tabs(ui, column, names, self.person, self._load, icon="person")
            if self.game is None:
                draw_empty(ui, body, "chart", self.trouble)
                return
            games = {game: archive_words.game_name(game) for game in self.games}
            _tabs(ui, column, games, self.game, self._choose)
            record = self.games[self.game]
            _figures(ui, column, record)
            rivals = min(len(record.rivals), 3)
            lower = 28 + _LINE * max(len(record.places), rivals)
            # The chart takes what is left of the first screenful.
            room = body.h - (column.y - self._top(ui, body)) - lower - 14
            _trend(ui, column.cut_top(min(max(room, 120), 260), 14), record)
            places, against = column.columns(2, 28)
            _places(ui, places, record)
            _rivals(ui, against, record)
            column.cut_top(max(places.y, against.y) - column.y)

    def _top(self, ui: Ui, body: Box) -> float:
        return body.y - self.controls.scrolls["statistics"].offset / ui.scale


def _tabs(
    ui: Ui,
    column: Box,
    options: Mapping[T, str],
    chosen: object,
    choose: Callable[[T], object],
    icon: str = "",
) -> None:
    """As many lines of buttons as the options need."""
    line = column.cut_top(_TAB, 8)
    for option, label in options.items():
        width = min(ui.button_width(label, icon, 15), column.w / 2)
        if width > line.w:
            line = column.cut_top(_TAB, 8)
        look = "chosen" if option == chosen else "row"
        ui.button(
            line.cut_left(width, 8), label, partial(choose, option), look=look, icon=icon, size=15
        )


def _figures(ui: Ui, column: Box, record: Statistics) -> None:
    figures = archive_words.figures(record)
    column.cut_top(2)
    boxes = [box for _line in range(2) for box in column.cut_top(54, 8).columns(4, 8)]
    for box, (label, value) in zip(boxes, figures, strict=True):
        ui.fill(box, theme.SUNKEN)
        inside = box.inset(12, 6)
        ui.text(inside.cut_bottom(18), label, size=theme.SMALL, colour=theme.MUTED)
        ui.text(inside, value, size=21, bold=True)
    column.cut_top(4)


def _trend(ui: Ui, box: Box, record: Statistics) -> None:
    ui.heading(box, _("Points per deal, match by match (lower is better)"))
    values = [point.points_per_deal for point in record.trend]
    if len(values) < 2:
        hint = _("The trend appears after your second match.")
        ui.fill(box, theme.SUNKEN)
        ui.caption(box.inset(12), hint, colour=theme.MUTED, align="centre")
        return
    lines = [Series(_("Match"), values)]
    if len(values) > _AVERAGED:
        means = [fmean(values[max(0, n - _AVERAGED) : n]) for n in range(1, len(values) + 1)]
        average = _("Last {count}").format(count=_AVERAGED)
        lines = [Series(_("Match"), values, theme.EDGE), Series(average, means)]
    line_chart(ui, box, lines, first=record.matches - len(values) + 1)


def _places(ui: Ui, column: Box, record: Statistics) -> None:
    ui.heading(column, _("Places"))
    for place, times in enumerate(record.places, 1):
        row = column.cut_top(_LINE)
        ui.text(row.cut_left(48), archive_words.place_name(place), size=15)
        ui.text(row.cut_right(48, 6), str(times), size=15, align="right")
        track = row.centred(height=12)
        ui.fill(track, theme.SUNKEN)
        if times:
            bar = track.cut_left(max(12, track.w * times / record.matches))
            ui.fill(bar, theme.GOLD if place == 1 else theme.EDGE)


def _rivals(ui: Ui, column: Box, record: Statistics) -> None:
    title, *headings = archive_words.rival_headings()
    head = column.cut_top(22, 6)
    for cell, heading in zip(head.cut_right(216).columns(3, 0), headings, strict=True):
        ui.text(cell, heading, size=theme.SMALL, colour=theme.MUTED, align="right")
    ui.text(head, title, colour=theme.GOLD, bold=True)
    for rival in record.rivals[:_MOST_RIVALS]:
        row = column.cut_top(_LINE)
        counts = (rival.ahead, theme.GOOD), (rival.level, theme.MUTED), (rival.behind, theme.BAD)
        for cell, (count, colour) in zip(row.cut_right(216).columns(3, 0), counts, strict=True):
            ui.text(cell, str(count), size=15, colour=colour, align="right")
        ui.icon(row.cut_left(16, 6), "bot" if rival.bot else "person", theme.MUTED, 16)
        row.w += 24  # the first count leaves most of its cell free
        ui.text(row, archive_words.rival_name(rival), size=15)
