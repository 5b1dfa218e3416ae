"""The first screen: every way to a table, and who is nearby."""

from functools import partial
from importlib import import_module

from msgspec.structs import replace

from lanhearts.i18n import _, ngettext
from lanhearts.rules import Rules
from lanhearts.ui import cast, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.controls import Action
from lanhearts.ui.window.scene import portrait_image
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens import nearby, saved
from lanhearts.ui.window.screens.doctor import DoctorScreen
from lanhearts.ui.window.screens.joining import ask_address
from lanhearts.ui.window.screens.masthead import language_choice, masthead
from lanhearts.ui.window.screens.new_table import (
    NewTableScreen,
    family_setup,
    level_choice,
    remember_level,
)
from lanhearts.ui.window.screens.phones import PhonesScreen
from lanhearts.ui.window.screens.preferences import SettingsScreen
from lanhearts.ui.window.screens.profile import ProfileDialog, own_player
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.views.intents import OpenTable, QuickMatch, Resume, ServePhones

_LEVEL_ROW, _LEARNING_ROW, _GAP = 36, 40, 7


class HomeScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.people = nearby.People(app)

    def draw(self, ui: Ui) -> None:
        area = ui.area.inset(18, 14).centred(1060, 700)
        footer = area.cut_bottom(theme.ROW + 2, 12)
        self._ways_to_play(ui, area.cut_left(max(350, area.w * 0.38), 16))
        self._neighbourhood(ui, ui.panel(area))
        self._footer(ui, footer)

    def back(self) -> None:
        pass

    def _ways_to_play(self, ui: Ui, column: Box) -> None:
        app, family = self.app, family_setup(self.app)
        count, small_rows = 4 + bool(app.view.saved), _LEVEL_ROW + _LEARNING_ROW + _GAP
        height = min(60, (column.h - small_rows - 130) / count - _GAP)
        masthead(ui, column.cut_top(column.h - small_rows - count * (height + _GAP) - 4, 4))
        if app.view.saved:
            self._resume(ui, column.cut_top(height, _GAP))
        quick, box = partial(app.send, QuickMatch(app.setup)), column.cut_top(height, _GAP)
        _way(ui, box, "flash", _("Quick match"), _("With whoever is nearby"), quick, "primary")
        alone = partial(app.send, OpenTable(replace(family, wait_for=1)))
        summary = words.rules_summary(Rules.from_dict(family.rules))
        _way(ui, column.cut_top(height, 3), "bot", _("Play with bots"), summary, alone)
        level_choice(
            ui, column.cut_top(_LEVEL_ROW, _GAP), family.bots, partial(remember_level, app)
        )
        box, new = column.cut_top(height, _GAP), partial(app.open, NewTableScreen)
        _way(ui, box, "plus", _("New table"), _("Your rules; phones can join"), new)
        box, detail = column.cut_top(height, _GAP), _("The table on a TV, the cards on phones")
        _way(ui, box, "eye", _("Living room"), detail, self._living_room)
        learn, practise = column.cut_top(_LEARNING_ROW).columns(2, _GAP)
        lessons = partial(self._open, "learning.lessons", "LessonsScreen")
        ui.button(learn, _("Learn to play"), lessons, icon="hint", size=15)
        practice = partial(self._open, "learning.practice", "PracticeScreen")
        ui.button(practise, _("Practice"), practice, icon="cards", size=15)

    def _resume(self, ui: Ui, box: Box) -> None:
        """With several, the latest may not be the one that is meant."""
        app, matches = self.app, self.app.view.saved
        choose = partial(app.open, saved.SavedScreen)
        if len(matches) > 1:
            count = ngettext("{count} saved match", "{count} saved matches", len(matches))
            _way(ui, box, "replay", _("Resume"), count.format(count=len(matches)), choose)
            return
        listing, resume = box.cut_right(44, 4), partial(app.send, Resume(match=matches[0].id))
        _way(ui, box, "replay", _("Resume"), saved.scores(matches[0]), resume)
        ui.button(listing, _("Saved matches"), choose, icon="menu", bare=True)

    def _neighbourhood(self, ui: Ui, inside: Box) -> None:
        app, view = self.app, self.app.view
        bar = inside.cut_top(40, 6)
        language, own = bar.cut_right(180, 8), bar.cut_left(40, 8)
        ui.tile(own, "profile", partial(app.open, ProfileDialog))
        ui.name_it(_("Name and portrait"))
        if view.person or app.settings.portrait:  # A face that nobody chose depends on the id.
            ui.picture(own, portrait_image(cast.portrait(own_player(app)), ui.px(36)))
        ui.caption(bar, _("Hello, {name}").format(name=view.name), size=theme.LARGE, bold=True)
        language_choice(app, ui, language)
        ui.rule(inside.cut_top(12, 8))
        with ui.scroll("nearby", inside) as column:
            nearby.invitations(app, ui, column)
            nearby.troubles(app, ui, column)
            row, label = column.cut_top(32, 4), _("Join by address")
            box, by_address = (
                row.cut_right(ui.button_width(label, size=13)),
                partial(ask_address, app),
            )
            ui.button(box, label, by_address, look="quiet", size=13)
            ui.heading(row.moved(0, 6), _("Tables"))
            nearby.tables(app, ui, column)
            if not view.tables:
                text = _("No table is open yet. Press Quick match, or open a new table.")
                ui.paragraph(column, text, colour=theme.MUTED, size=15)
            column.cut_top(6)
            ui.heading(column, _("People nearby"))
            self.people.draw(ui, column)
            if not view.people:
                text = _(
                    "Nobody yet. Anyone who starts the game on the same Wi-Fi appears here. "
                    "Meanwhile you can play with bots."
                )
                ui.paragraph(column, text, colour=theme.MUTED, size=15)
                label, doctor = _("Someone missing? Check the network"), DoctorScreen
                box, check = column.cut_top(36), partial(app.open, doctor)
                ui.button(box, label, check, look="quiet", icon="search", size=14)
            column.cut_top(14)
            ui.heading(column, _("Only one computer?"))
            text = _("The others can scan a code and play on their phones.")
            ui.paragraph(column, text, colour=theme.MUTED, size=15)
            ui.button(column.cut_top(44), _("Play with phones"), self._with_phones, icon="phone")

    def _footer(self, ui: Ui, bar: Box) -> None:
        app, rules = self.app, Rules.from_dict(family_setup(self.app).rules)
        links: list[tuple[str, str, Action]] = [
            ("book", _("How to play"), lambda: app.push(RulesDialog(app, rules))),
            ("crown", _("Standings"), partial(self._open, "archive", "StandingsScreen")),
            ("chart", _("Statistics"), partial(self._open, "archive", "StatsScreen")),
            ("clock", _("History"), partial(self._open, "archive", "HistoryScreen")),
            ("settings", _("Settings"), partial(app.open, SettingsScreen)),
        ]
        if app.settings.full_screen:  # which has no close button
            ui.button(
                bar.cut_right(44, 8), _("Quit"), app.quit, look="quiet", icon="close", bare=True
            )
        needs = [ui.button_width(label, icon, 15) for icon, label, _action in links]
        share = (bar.w - 8 * (len(links) - 1)) / sum(needs)
        for need, (icon, label, action) in zip(needs, links, strict=True):
            ui.button(
                bar.cut_left(need * share, 8), label, action, look="quiet", icon=icon, size=15
            )

    def _with_phones(self) -> None:
        self.app.on_arrival = PhonesScreen
        self.app.send(OpenTable(family_setup(self.app)))

    def _living_room(self) -> None:
        self.app.send(OpenTable(family_setup(self.app), seated=False))
        self.app.send(ServePhones())

    def _open(self, module: str, name: str) -> None:
        """The store and the bots can wait until a screen needs them."""
        self.app.open(getattr(import_module(f"lanhearts.ui.window.{module}"), name))


def _way(
    ui: Ui, box: Box, icon: str, title: str, detail: str, action: Action, look: str = "plain"
) -> None:
    ink = ui.tile(box, title, action, look=look)
    inside = box.inset(14, 0).centred(height=44)
    ui.icon(inside.cut_left(30, 12), icon, ink, 28)
    ui.text(inside.cut_top(inside.h * 0.57), title, size=theme.LARGE, colour=ink, bold=True)
    shown = detail
    while " · " in shown and ui.width(f"{shown} …", 12) > inside.w:
        shown = shown.rpartition(" · ")[0]
    ui.text(inside, shown if shown == detail else f"{shown} …", size=theme.SMALL, colour=ink)
