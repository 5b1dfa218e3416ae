"""A waiting room's rules: a line for each, and the form that changes them."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.new_table import level_choice, remember_level, remember_rules
from lanhearts.ui.window.screens.rules_form import RulesForm, labelled
from lanhearts.ui.words.house import rule_rows
from lanhearts.views import Notice
from lanhearts.views.intents import SetBot, SetRules
from lanhearts.views.table import Level

_IN_THE_HEADLINE = ("variant", "players", "target", "deals")


def rule_lines(rules: Rules) -> list[tuple[str, str]]:
    """The game and each house rule that is in force, with the line that explains it."""
    chosen = rules.chosen()
    rows = {row.key: row for row in rule_rows(chosen)}
    game = Rules.from_dict({key: chosen[key] for key in _IN_THE_HEADLINE if key in chosen})
    house = (row for key, row in rows.items() if key in chosen and key not in _IN_THE_HEADLINE)
    return [
        (words.rules_summary(game), rows["variant"].about),
        *((r.title if r.value is True else f"{r.title}: {r.label}", r.about) for r in house),
    ]


def show_rules(app: App, ui: Ui, column: Box) -> None:
    table = app.table
    ui.heading(column, _("Rules"))
    for title, about in rule_lines(table.rules):
        ui.paragraph(column, title, size=15, bold=True, gap=0)
        ui.paragraph(column, about, size=14, colour=theme.MUTED, gap=8)
    if not table.hints:
        ui.paragraph(column, words.notice(Notice("no-hints")), size=14, gap=8)
    if table.actions.set_rules:
        change = partial(app.open, ChangeRulesScreen)
        ui.button(column.cut_top(40, 6), _("Change the rules"), change, icon="settings", size=15)
    column.cut_top(8)


def set_bots(app: App, level: Level) -> None:
    remember_level(app, level)
    for seat in app.table.actions.set_bot:
        app.send(SetBot(seat, level))


class ChangeRulesScreen(Screen):
    of_stage = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._agreed = app.table.rules
        self.form = RulesForm(self._agreed.chosen())
        self.level: Level | None = None  # for every empty chair, once one is chosen

    def draw(self, ui: Ui) -> None:
        table, form = self.app.table, self.form
        if table.rules != self._agreed:
            form.follow(self._agreed.chosen(), table.rules.chosen())
            self._agreed = table.rules
        body = ui.page(_("Change the rules"), self.back, width=860)
        footer, note = body.cut_bottom(46, 4), body.cut_bottom(36, 6)
        with ui.scroll("form", body) as column:
            if table.actions.set_bot:
                levels = {table.chair_levels[seat] for seat in table.actions.set_bot}
                level = self.level or (levels.pop() if len(levels) == 1 else "")
                row = labelled(ui, column, _("Bots"))
                level_choice(ui, row, level, partial(setattr, self, "level"))
            form.basics(ui, column)
            form.more(ui, column)
        seated = sum(seat is not None for seat in table.seats)
        playable = not form.problem and Rules.from_dict(form.rules).players >= seated
        if playable or form.problem:
            form.note(ui, note)
        else:
            crowded = words.notice(Notice("too-few-chairs", str(seated)))
            ui.caption(note, crowded, colour=theme.BAD, size=15)
        cancel, use = footer.columns(2)
        ui.button(cancel, _("Cancel"), self.back)
        action = self._use if playable and table.actions.set_rules else None
        ui.button(use, _("Use these rules"), action, look="primary", default=True)

    def _use(self) -> None:
        app, rules = self.app, self.form.rules
        app.pop(self)
        if self.level:
            set_bots(app, self.level)
        if Rules.from_dict(rules) != app.table.rules:
            remember_rules(app, rules)
            app.send(SetRules(rules))
