"""The settings. Each takes effect, and is remembered, as it is changed."""

from functools import partial

from lanhearts.i18n import N_, _
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Field, Ui
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.masthead import language_choice
from lanhearts.ui.window.screens.new_table import labelled
from lanhearts.views.intents import Rename

_SWITCHES = {
    N_("Playing"): {
        "one_click": N_("Play a card with one click"),
        "play_forced": N_("Play my only legal card for me"),
        "tips": N_("Show tips"),
        "muted": N_("Mute the sounds"),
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

    def draw(self, ui: Ui) -> None:
        app = self.app
        body = ui.page(_("Settings"), self.back, width=860, height=556)
        if self.controls.focus != "name":
            self._rename()
        with ui.scroll("settings", body) as column:
            ui.field(labelled(ui, column, _("Your name")), "name", self.name, submit=self._rename)
            language_choice(app, ui, labelled(ui, column, _("Language")))
            speeds = {0.6: _("Slow"), 1.0: _("Normal"), 1.6: _("Fast"), 3.0: _("Very fast")}
            row = labelled(ui, column, _("Card speed"))
            ui.choice(row, "speed", speeds, app.settings.speed, partial(self._set, "speed"))
            column.cut_top(8)
            halves = column.columns(2, 14)
            for half, (title, switches) in zip(halves, _SWITCHES.items(), strict=True):
                self._group(ui, half, _(title), switches)
            column.cut_top(max(half.y for half in halves) - column.y)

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
