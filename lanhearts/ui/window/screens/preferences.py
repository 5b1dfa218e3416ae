"""The settings. Each takes effect, and is remembered, as it is changed."""

from functools import partial

from lanhearts.i18n import N_, _
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.ui import cast
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Field, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.masthead import language_choice
from lanhearts.ui.window.screens.new_table import labelled
from lanhearts.ui.window.screens.pickers import back_picker, felt_picker, portrait_picker
from lanhearts.views import Player
from lanhearts.views.intents import Rename

_SWITCHES = {
    N_("Playing"): {
        "one_click": N_("Play a card with one click"),
        "play_forced": N_("Play my only legal card for me"),
        "tips": N_("Show tips"),
    },
    N_("Seeing"): {
        "large_indices": N_("Large indices"),
        "four_colours": N_("Four-colour deck"),
        "flat_view": N_("Flat view from above"),
        "reduced_motion": N_("Reduced motion"),
        "full_screen": N_("Full screen"),
    },
}


class SettingsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._named = app.view.name
        self.name = Field(self._named, limit=NAME_LIMIT)
        self._writing, self._written = False, ""

    def draw(self, ui: Ui) -> None:
        app = self.app
        body = ui.page(_("Settings"), self.back, width=900, height=760)
        if self.controls.focus != "name":
            self._rename()
        with ui.scroll("settings", body) as column:
            ui.field(labelled(ui, column, _("Your name")), "name", self.name, submit=self._rename)
            own = Player(name=self._named, person=app.view.person, portrait=app.settings.portrait)
            portrait_picker(ui, column.cut_top(62, 8), cast.portrait(own), self._choose_portrait)
            self._looks(ui, column.cut_top(104, 10))
            language_choice(app, ui, labelled(ui, column, _("Language")))
            speeds = {0.6: _("Slow"), 1.0: _("Normal"), 1.6: _("Fast"), 3.0: _("Very fast")}
            row = labelled(ui, column, _("Card speed"))
            ui.choice(row, "speed", speeds, app.settings.speed, partial(self._set, "speed"))
            self._volume(ui, labelled(ui, column, _("Volume")))
            halves = column.columns(2, 14)
            for half, (title, switches) in zip(halves, _SWITCHES.items(), strict=True):
                self._group(ui, half, _(title), switches)
            column.cut_top(max(half.y for half in halves) - column.y)
            self._report(ui, column)

    def _report(self, ui: Ui, column: Box) -> None:
        ui.heading(column, _("Something wrong?"))
        row, label = column.cut_top(46, 8), _("Write a report")
        button = row.cut_left(ui.button_width(label, "save"), 14)
        ui.button(button, label, None if self._writing else self._write_report, icon="save")
        about = _("A file to send to whoever helps you. It holds no cards and no chat.")
        said = _("Writing…") if self._writing else self._written or about
        ui.caption(row, said, size=14, colour=theme.TEXT if self._written else theme.MUTED)

    def _write_report(self) -> None:
        from lanhearts.ui import report  # it loads the network's doctor

        def write() -> tuple[str, bool]:
            try:
                path = report.write_report(report.downloads_folder(), self.app.interface)
            except report.ReportError as error:
                return str(error), True
            return _("The report is in {file}").format(file=path), False

        def done(outcome: tuple[str, bool]) -> None:
            self._writing, (self._written, failed) = False, outcome
            self.app.toast(self._written, warning=failed)

        self._writing = True
        self.app.background(write, done)

    def _looks(self, ui: Ui, row: Box) -> None:
        backs, settings = row.cut_left(270, 20), self.app.settings
        ui.heading(backs, _("Card back"))
        back_picker(ui, backs, settings, partial(self._set, "card_back"))
        ui.heading(row, _("Table"))
        felt_picker(ui, row, settings, partial(self._set, "felt"))

    def _volume(self, ui: Ui, row: Box) -> None:
        heard = 0.0 if self.app.settings.muted else self.app.settings.volume
        ui.icon(row.cut_left(28), "sound" if heard else "mute")
        ui.text(row.cut_right(52), f"{heard:.0%}", align="right")
        ui.slider(row, "volume", heard, self._set_volume)

    def _set_volume(self, volume: float) -> None:
        # Silence keeps the last volume, for the table's own button to go back to.
        self.app.change(muted=not volume, volume=volume or self.app.settings.volume)
        self.app.sounds.play("chat")

    def _choose_portrait(self, portrait: str) -> None:
        self._rename()
        self.app.change(portrait=portrait)
        self.app.send(Rename(self._named, portrait))

    def _group(self, ui: Ui, column: Box, title: str, switches: dict[str, str]) -> None:
        ui.heading(column, title)
        for key, label in switches.items():
            on = getattr(self.app.settings, key)
            ui.toggle(column.cut_top(46, 8), _(label), on, partial(self._set, key))

    def _set(self, key: str, value: object) -> None:
        self.app.change(**{key: value})

    def _rename(self) -> None:
        name = plain(self.name.text, NAME_LIMIT)
        if name and name != self._named:
            self._named = name
            self.app.change(name=name)
            self.app.send(Rename(name))

    def back(self) -> None:
        self._rename()
        super().back()
