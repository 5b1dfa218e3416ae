"""The statistics screen: one person's record in one game."""

from functools import partial
from statistics import fmean

from lanhearts.archive import Game, Person, Statistics
from lanhearts.i18n import _
from lanhearts.ui import archive_words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.archive.empty import draw_empty
from lanhearts.ui.window.archive.merging import draw_offer, open_merging
from lanhearts.ui.window.archive.mistakes import MistakesLine
from lanhearts.ui.window.archive.reading import ArchiveScreen
from lanhearts.ui.window.archive.rivals import LINE, draw_rivals
from lanhearts.ui.window.archive.standings import StandingsScreen
from lanhearts.ui.window.archive.tabs import tabs
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.chart import Series, line_chart

_AVERAGED = 5
_FEW_PEOPLE = 6


class StatsScreen(ArchiveScreen):
    def __init__(self, app: App) -> None:
        self.people: list[Person] = []
        self.namesakes: list[list[Person]] = []
        self.person: Person | None = None
        self.games: dict[Game, Statistics] = {}
        self.game: Game | None = None
        self.everyone = False
        self.mistakes = MistakesLine(self)
        super().__init__(app)

    def load(self) -> None:
        self.people, self.namesakes = self.archive.people(), self.archive.namesakes()
        same = [each for each in self.people if self.person and each.keys & self.person.keys]
        self.person = next(iter(same or self.people), None)
        self.games = self.archive.statistics(self.person) if self.person else {}
        if self.game not in self.games:
            self.game = next(iter(self.games), None)
        if self.person and self.game:
            self.mistakes.show(self.person, self.game)

    def _choose_person(self, person: Person | None) -> None:
        self.person, self.everyone = person or self.person, self.everyone or person is None
        self.reload()

    def _choose(self, game: Game) -> None:
        self.game = game
        self.reload()

    def _draw_links(self, ui: Ui) -> Box:
        """The page, with buttons beside its title. Returns its inside."""
        links = [(_("Standings"), "crown", partial(self.app.open, StandingsScreen))]
        if self.person and (len(self.people) > 1 or self.person.merged):
            links.append((_("Merge…"), "swap", partial(open_merging, self, self.person)))
        widths = [ui.button_width(label, icon, 15) for label, icon, _action in links]
        body = ui.page(_("Statistics"), self.back, spare=sum(widths) + 16)
        bar = Box(body.x, body.y - theme.PAD - 12 - theme.ROW, body.w + theme.PAD, theme.ROW)
        for (label, icon, action), width in zip(links, widths, strict=True):
            ui.button(bar.cut_right(width, 8), label, action, look="quiet", icon=icon, size=15)
        return body

    def _draw_people(self, ui: Ui, column: Box) -> None:
        for alike in self.namesakes[:1]:
            draw_offer(ui, column, self, alike)
        shown = self.people if self.everyone else self.people[:_FEW_PEOPLE]
        names: dict[Person | None, str] = {person: person.name for person in shown}
        if len(shown) < len(self.people):
            names[None] = _("Others…")
        if len(names) > 1:
            tabs(ui, column, names, self.person, self._choose_person, icon="person")

    def draw(self, ui: Ui) -> None:
        body = self._draw_links(ui)
        with ui.scroll("statistics", body) as column:
            self._draw_people(ui, column)
            if self.trouble or self.game is None:
                draw_empty(ui, body, "chart", self.trouble)
                return
            games = {game: archive_words.game_name(game) for game in self.games}
            tabs(ui, column, games, self.game, self._choose)
            record = self.games[self.game]
            _figures(ui, column, record)
            self.mistakes.draw(ui, column)
            rivals = min(len(record.rivals), 3)
            lower = 28 + LINE * max(len(record.places), rivals)
            # The chart takes what is left of the first screenful.
            room = body.h - (column.y - self._top(ui, body)) - lower - 14
            _trend(ui, column.cut_top(min(max(room, 120), 260), 14), record)
            places, against = column.columns(2, 28)
            _places(ui, places, record)
            draw_rivals(ui, against, record.rivals)
            column.cut_top(max(places.y, against.y) - column.y)

    def _top(self, ui: Ui, body: Box) -> float:
        return body.y - self.controls.scrolls["statistics"].offset / ui.scale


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
        row = column.cut_top(LINE)
        ui.text(row.cut_left(48), archive_words.place_name(place), size=15)
        ui.text(row.cut_right(48, 6), str(times), size=15, align="right")
        track = row.centred(height=12)
        ui.fill(track, theme.SUNKEN)
        if times:
            bar = track.cut_left(max(12, track.w * times / record.matches))
            ui.fill(bar, theme.GOLD if place == 1 else theme.EDGE)
