"""The first screen: every way to a table, and who is nearby."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens import nearby
from lanhearts.ui.window.screens.doctor import DoctorScreen
from lanhearts.ui.window.screens.joining import ask_address
from lanhearts.ui.window.screens.masthead import language_choice, masthead
from lanhearts.ui.window.screens.new_table import NewTableScreen, family_setup
from lanhearts.ui.window.screens.phones import PhonesScreen
from lanhearts.ui.window.screens.preferences import SettingsScreen
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.views import Player
from lanhearts.views.intents import OpenTable, QuickMatch, Resume


class HomeScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.people = nearby.People(app)

    def draw(self, ui: Ui) -> None:
        area = ui.area.inset(18, 16).centred(1020, 680)
        footer = area.cut_bottom(theme.ROW + 4, 14)
        self._ways_to_play(ui, area.cut_left(max(320, area.w * 0.37), 18))
        self._neighbourhood(ui, ui.panel(area))
        self._footer(ui, footer)

    def back(self) -> None:
        pass

    def _ways_to_play(self, ui: Ui, column: Box) -> None:
        app, family = self.app, family_setup(self.app)
        quick, alone = QuickMatch(app.setup), OpenTable(replace(family, wait_for=1))
        summary = words.rules_summary(Rules.from_dict(family.rules))
        new = partial(self.app.open, NewTableScreen)
        ways: list[tuple[str, str, str, Callable[[], object]]] = [
            ("flash", _("Quick match"), _("With whoever is nearby"), partial(app.send, quick)),
            ("bot", _("Play with bots"), summary, partial(app.send, alone)),
            ("plus", _("New table"), _("Your rules; phones can join"), new),
            ("link", _("Join by address"), _("If a table is not listed"), lambda: ask_address(app)),
        ]
        if saved := app.view.resumable:
            names = [words.player_name(Player(name=name)) for name in saved.players]
            standings = words.tally(zip(names, saved.scores, strict=False))
            ways.insert(0, ("replay", _("Resume"), standings, partial(app.send, Resume())))
        height = min(64, (column.h - 140) / len(ways) - 8)
        masthead(ui, column.cut_top(column.h - len(ways) * (height + 8) - 4, 12))
        for icon, title, detail, action in ways:
            box, main = column.cut_top(height, 8), icon == "flash"
            ink = ui.tile(box, title, action, look="primary" if main else "plain")
            inside = box.inset(14, 0).centred(height=44)
            ui.icon(inside.cut_left(30, 12), icon, ink, 28)
            ui.text(inside.cut_top(25), title, size=theme.LARGE, colour=ink, bold=True)
            ui.text(inside, detail, size=theme.SMALL, colour=ink)

    def _neighbourhood(self, ui: Ui, inside: Box) -> None:
        app, view = self.app, self.app.view
        bar = inside.cut_top(38, 6)
        language = bar.cut_right(190, 10)
        ui.caption(bar, _("Hello, {name}").format(name=view.name), size=theme.LARGE, bold=True)
        language_choice(app, ui, language)
        ui.rule(inside.cut_top(12, 8))
        with ui.scroll("nearby", inside) as column:
            nearby.invitations(app, ui, column)
            ui.heading(column, _("Tables"))
            nearby.tables(app, ui, column)
            if not view.tables:
                text = _("No table is open yet. Press Quick match, or open a new table.")
                ui.paragraph(column, text, colour=theme.MUTED, size=15)
            column.cut_top(8)
            ui.heading(column, _("People nearby"))
            self.people.draw(ui, column)
            if not view.people:
                text = _(
                    "Nobody yet. Anyone who starts the game on the same Wi-Fi appears here. "
                    "Meanwhile you can play with bots."
                )
                ui.paragraph(column, text, colour=theme.MUTED, size=15, gap=14)
                label, doctor = _("Someone missing? Check the network"), DoctorScreen
                ui.button(column.cut_top(44), label, partial(self.app.open, doctor), icon="search")
            column.cut_top(18)
            ui.heading(column, _("Only one computer?"))
            text = _("The others can scan a code and play on their phones.")
            ui.paragraph(column, text, colour=theme.MUTED, size=15, gap=14)
            ui.button(column.cut_top(44), _("Play with phones"), self._with_phones, icon="phone")

    def _footer(self, ui: Ui, bar: Box) -> None:
        rules = Rules.from_dict(family_setup(self.app).rules)
        links: list[tuple[str, str, Callable[[], object]]] = [
            ("book", _("How to play"), lambda: self.app.push(RulesDialog(self.app, rules))),
            ("chart", _("Statistics"), partial(self._open_archive, "StatsScreen")),
            ("clock", _("History"), partial(self._open_archive, "HistoryScreen")),
            ("settings", _("Settings"), partial(self.app.open, SettingsScreen)),
        ]
        if self.app.settings.full_screen:  # which has no close button
            ui.button(
                bar.cut_right(44, 10),
                _("Quit"),
                self.app.quit,
                look="quiet",
                icon="close",
                bare=True,
            )
        for box, (icon, label, action) in zip(bar.columns(len(links)), links, strict=True):
            ui.button(box, label, action, look="quiet", icon=icon, size=15)

    def _with_phones(self) -> None:
        self.app.on_arrival = PhonesScreen
        self.app.send(OpenTable(family_setup(self.app)))

    def _open_archive(self, name: str) -> None:
        from lanhearts.ui.window import archive  # the store and the bots can wait until now

        self.app.open(getattr(archive, name))
