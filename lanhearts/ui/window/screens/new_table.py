"""Setting up a table: a few choices in sight, the rest folded away."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.text import TABLE_NAME_LIMIT, plain
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Field, Ui
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.rules_form import RulesForm, labelled
from lanhearts.views import Nearby
from lanhearts.views.intents import Intent, Invite, OpenTable, QuickMatch, ServePhones, Setup
from lanhearts.views.table import Level

__all__ = ["NewTableScreen", "family_setup", "labelled"]


def family_setup(app: App) -> Setup:
    """A table as the command line asked for it, or else as this family last played."""
    rules = app.setup.rules or app.settings.family_rules
    return replace(app.setup, rules=dict(rules))


def level_choice(ui: Ui, box: Box, level: str, changed: Callable[[Level], object]) -> None:
    levels = {each: words.level_name(each) for each in get_args(Level)}
    ui.choice(box, "bots", levels, level, changed, size=15 if box.w > 420 else 13)


def remember_level(app: App, level: Level) -> None:
    app.change(bots=level)
    app.setup = replace(app.setup, bots=level)


def remember_rules(app: App, rules: dict[str, Any]) -> None:
    app.change(family_rules=rules)
    app.setup = replace(app.setup, rules={})


class NewTableScreen(Screen):
    of_stage = True

    def __init__(self, app: App, inviting: Nearby | None = None) -> None:
        super().__init__(app)
        self.inviting = inviting
        self.setup = family_setup(app)
        self.form = RulesForm(self.setup.rules)
        self.name = Field(self.setup.name, limit=TABLE_NAME_LIMIT)
        self.password = Field(self.setup.password, limit=200)
        self.seated = True
        self.unfolded = False
        self._folds_at = 0.0  # from the top of the form

    def draw(self, ui: Ui) -> None:
        body = ui.page(_("New table"), self.back, width=860, height=720 if self.unfolded else 660)
        footer, note = body.cut_bottom(46, 4), body.cut_bottom(36, 6)
        with ui.scroll("form", body) as column:
            top = column.y
            self.form.basics(ui, column)
            row = labelled(ui, column, _("Bots"))
            level_choice(ui, row, self.setup.bots, partial(self._arrange, "bots"))
            label = _("Fewer options") if self.unfolded else _("More options")
            self._folds_at = column.y - top
            row = labelled(ui, column, _("Password"))
            fold = row.cut_right(230, 8)
            ui.field(row, "password", self.password, hint=_("None: anyone may join"))
            icon = "up" if self.unfolded else "down"
            ui.button(fold, label, self._fold, look="quiet", icon=icon, key="fold", size=15)
            if self.unfolded:
                self._more(ui, column)
        self.form.note(ui, note)
        self._footer(ui, footer, playable=not self.form.problem)

    def _footer(self, ui: Ui, footer: Box, playable: bool) -> None:
        ways: dict[str, Callable[[Setup], Intent]] = {
            _("Quick match"): QuickMatch,
            _("Play with bots"): lambda setup: OpenTable(replace(setup, wait_for=1)),
            _("Open the table"): lambda setup: OpenTable(setup, self.seated),
        }
        if person := self.inviting:
            ways = {_("Invite {name}").format(name=person.name): partial(Invite, person.id)}
        for box, (label, intent) in zip(footer.columns(len(ways)), ways.items(), strict=True):
            main = label == list(ways)[-1]
            action = partial(self._go, intent) if playable else None
            ui.button(box, label, action, look="primary" if main else "plain", default=main)

    def _more(self, ui: Ui, column: Box) -> None:
        self.form.more(ui, column)
        ui.heading(column, _("The table"))
        hint = _("Named after you")
        ui.field(labelled(ui, column, _("Table’s name")), "table name", self.name, hint=hint)
        paces: Mapping[float, str] = {1.5: _("Relaxed"), 1.0: _("Normal"), 0.5: _("Brisk")}
        row = labelled(ui, column, _("Pace"))
        ui.choice(row, "pace", paces, self.setup.pace, partial(self._arrange, "pace"))
        hints = partial(self._arrange, "hints")
        ui.toggle(column.cut_top(44, 8), _("Allow hints and tips"), self.setup.hints, hints)
        if not self.inviting:
            label = _("Living room: this screen shows the table and holds no cards")
            ui.toggle(column.cut_top(44, 8), label, not self.seated, self._set_living_room)

    def _arrange(self, key: str, value: object) -> None:
        self.setup = replace(self.setup, **{key: value})

    def _set_living_room(self, on: bool) -> None:
        self.seated = not on

    def _fold(self) -> None:
        self.unfolded = not self.unfolded
        self.controls.scrolls["form"].offset = self.app.ui.px(self._folds_at) * self.unfolded

    def _go(self, intent: Callable[[Setup], Intent]) -> None:
        app, name = self.app, plain(self.name.text, TABLE_NAME_LIMIT)
        remember_rules(app, self.form.rules)
        remember_level(app, self.setup.bots)
        app.send(
            intent(
                replace(self.setup, name=name, rules=self.form.rules, password=self.password.text)
            )
        )
        if app.living_room:
            app.send(ServePhones())
