"""Setting up a table: a few choices in sight, the rest folded away."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from lanhearts.i18n import N_, _, ngettext
from lanhearts.rules import VARIANTS, Malformed, Rules
from lanhearts.rules.house import CHOICES
from lanhearts.rules.variants import SEATINGS
from lanhearts.text import TABLE_NAME_LIMIT, plain
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Field, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.views import Notice
from lanhearts.views.intents import Intent, OpenTable, QuickMatch, Setup
from lanhearts.views.table import Level

_USUAL = asdict(Rules())
_BLURBS = {
    "classic": N_("Each heart counts 1 and Q♠ 13. The lowest score wins."),
    "omnibus": N_("As Classic, but J♦ takes 10 off your score."),
    "spot": N_("Each heart counts its rank, and Q♠ 25."),
    "black-maria": N_("As Classic, but K♠ counts 10 and A♠ 7 as well."),
    "teams": N_("Two against two: partners sit opposite and share a score."),
}


def family_setup(app: App) -> Setup:
    """A table as the command line asked for it, or else as this family last played."""
    rules = app.setup.rules or app.settings.family_rules
    return replace(app.setup, rules=dict(rules))


def labelled(ui: Ui, column: Box, label: str) -> Box:
    """A row of a form with its label written. Returns the place for the control."""
    row = column.cut_top(theme.ROW, 8)
    ui.caption(row.cut_left(132, 8), label, size=15)
    return row


class NewTableScreen(Screen):
    of_stage = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.setup = family_setup(app)
        self.chosen: dict[str, Any] = _USUAL | self.setup.rules
        self.numbers = {
            key: Field(str(self.chosen[key] or ""), limit=6, digits=True)
            for key in ("target", "deals")
        }
        self.name = Field(self.setup.name, limit=TABLE_NAME_LIMIT)
        self.password = Field(self.setup.password, limit=200)
        self.seated = True
        self.unfolded = False

    @property
    def rules(self) -> dict[str, Any]:
        """Only what differs from the usual."""
        typed = {key: int(f.text) if f.text else None for key, f in self.numbers.items()}
        return {key: value for key, value in (self.chosen | typed).items() if value != _USUAL[key]}

    @property
    def problem(self) -> str:
        if VARIANTS[self.chosen["variant"]].partners and self.chosen["players"] != 4:
            return _("Teams needs four players, because partners sit opposite.")
        if any(self.rules.get(key) == 0 for key in self.numbers):
            return _("A match needs a target and a number of deals of at least 1.")
        try:
            Rules.from_dict(self.rules)
        except Malformed as error:
            return words.notice(Notice("bad-rules", detail=str(error)))
        return ""

    def draw(self, ui: Ui) -> None:
        body = ui.page(_("New table"), self.back, width=860, height=720 if self.unfolded else 572)
        footer, note = body.cut_bottom(46, 4), body.cut_bottom(36, 6)
        with ui.scroll("form", body) as column:
            self._basics(ui, column)
            label = _("Fewer options") if self.unfolded else _("More options")
            row = labelled(ui, column, _("Password"))
            fold = row.cut_right(230, 8)
            ui.field(row, "password", self.password, hint=_("None: anyone may join"))
            icon = "up" if self.unfolded else "down"
            ui.button(fold, label, self._fold, look="quiet", icon=icon, key="fold", size=15)
            if self.unfolded:
                self._more(ui, column)
        if problem := self.problem:
            ui.icon(note.cut_left(22, 8), "warning", theme.BAD)
            ui.caption(note, problem, colour=theme.BAD, size=15)
        else:
            summary = words.rules_summary(Rules.from_dict(self.rules))
            ui.caption(note, summary, colour=theme.MUTED, size=14)
        self._footer(ui, footer, playable=not problem)

    def _footer(self, ui: Ui, footer: Box, playable: bool) -> None:
        ways: dict[str, Callable[[Setup], Intent]] = {
            _("Quick match"): QuickMatch,
            _("Play with bots"): lambda setup: OpenTable(replace(setup, wait_for=1)),
            _("Open the table"): lambda setup: OpenTable(setup, self.seated),
        }
        for box, (label, intent) in zip(footer.columns(3), ways.items(), strict=True):
            main = label == _("Open the table")
            action = partial(self._go, intent) if playable else None
            ui.button(box, label, action, look="primary" if main else "plain", default=main)

    def _basics(self, ui: Ui, column: Box) -> None:
        self._choice(ui, column, "variant")
        blurb = column.cut_top(20, 8).moved(0, -2)
        blurb.cut_left(144)
        about = _BLURBS.get(self.chosen["variant"])
        ui.text(blurb, _(about) if about else "", size=14, colour=theme.MUTED)
        self._choice(ui, column, "players")
        lengths = self._lengths()
        typed = tuple(field.text for field in self.numbers.values())
        current = next((name for name, (texts, _label) in lengths.items() if texts == typed), None)
        labels = {name: label for name, (_texts, label) in lengths.items()}
        ui.choice(labelled(ui, column, _("Length")), "length", labels, current, self._set_length)
        ui.heading(column, _("House rules"))
        self._choice(ui, column, "passing")
        self._switches(ui, column, "queen_breaks_hearts", "first_trick_points")

    def _more(self, ui: Ui, column: Box) -> None:
        hint = _("Named after you")
        ui.field(labelled(ui, column, _("Table’s name")), "table name", self.name, hint=hint)
        for key, field in self.numbers.items():
            row = labelled(ui, column, words.rule_label(key))
            ui.field(row, key, field, hint=words.rule_value(key, None))
        self._choice(ui, column, "moon")
        self._choice(ui, column, "ties")
        self._switches(ui, column, "sun", "exact_reset")
        levels = {level: words.level_name(level) for level in get_args(Level)}
        row = labelled(ui, column, _("Bots"))
        ui.choice(row, "bots", levels, self.setup.bots, partial(self._arrange, "bots"))
        paces: Mapping[float, str] = {1.5: _("Relaxed"), 1.0: _("Normal"), 0.5: _("Brisk")}
        row = labelled(ui, column, _("Pace"))
        ui.choice(row, "pace", paces, self.setup.pace, partial(self._arrange, "pace"))
        label = _("Living room: this screen shows the table and holds no cards")
        ui.toggle(column.cut_top(44, 8), label, not self.seated, self._set_living_room)

    def _choice(self, ui: Ui, column: Box, key: str) -> None:
        options = {value: words.rule_value(key, value) for value in CHOICES.get(key, SEATINGS)}
        row = labelled(ui, column, words.rule_label(key))
        ui.choice(row, key, options, self.chosen[key], partial(self._choose, key))

    def _switches(self, ui: Ui, column: Box, *keys: str) -> None:
        for box, key in zip(column.cut_top(44, 8).columns(len(keys), 8), keys, strict=True):
            ui.toggle(box, words.rule_label(key), self.chosen[key], partial(self._choose, key))

    def _lengths(self) -> dict[str, tuple[tuple[str, str], str]]:
        """Each ready-made length: what it puts in the target and deals fields, and its label."""
        target, deals = VARIANTS[self.chosen["variant"]].target, self.chosen["players"]
        few = ngettext("Quick: {count} deal", "Quick: {count} deals", deals).format(count=deals)
        return {
            "full": (("", ""), _("Full: to {target}").format(target=target)),
            "short": ((str(target // 2), ""), _("Short: to {target}").format(target=target // 2)),
            "quick": (("", str(deals)), few),
        }

    def _set_length(self, name: str) -> None:
        for field, text in zip(self.numbers.values(), self._lengths()[name][0], strict=True):
            field.set(text)

    def _choose(self, key: str, value: object) -> None:
        typed = tuple(field.text for field in self.numbers.values())
        kept = [name for name, (texts, _label) in self._lengths().items() if texts == typed]
        self.chosen[key] = value
        if kept:  # a short game stays short in another variant
            self._set_length(kept[0])

    def _arrange(self, key: str, value: object) -> None:
        self.setup = replace(self.setup, **{key: value})

    def _set_living_room(self, on: bool) -> None:
        self.seated = not on

    def _fold(self) -> None:
        self.unfolded = not self.unfolded
        self.controls.scrolls["form"].offset = self.app.ui.px(280) * self.unfolded

    def _go(self, intent: Callable[[Setup], Intent]) -> None:
        app, name = self.app, plain(self.name.text, TABLE_NAME_LIMIT)
        app.change(family_rules=self.rules, bots=self.setup.bots)
        app.setup = replace(app.setup, rules={}, bots=self.setup.bots)
        app.send(
            intent(replace(self.setup, name=name, rules=self.rules, password=self.password.text))
        )
