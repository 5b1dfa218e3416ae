"""The form in which a table's rules are chosen, for a page or a dialog to draw."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby
from typing import Any

from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui.window.kit import Box, Field, Ui, theme
from lanhearts.ui.words.house import (
    RuleRow,
    Value,
    rule_rows,
    rules_problem,
    rules_summary,
    with_rule,
)

_LABEL_WIDTH = 132


def labelled(ui: Ui, column: Box, label: str, gap: float = 8) -> Box:
    """A row of a form with its label written. Returns the place for the control."""
    row = column.cut_top(theme.ROW, gap)
    ui.caption(row.cut_left(_LABEL_WIDTH, 8), label, size=15)
    return row


class RulesForm:
    def __init__(self, chosen: Mapping[str, Any]) -> None:
        numbers = (row.key for row in rule_rows(chosen) if row.kind == "number")
        self._fields = {key: Field(limit=6, digits=True) for key in numbers}
        self._take(chosen)

    @property
    def rules(self) -> dict[str, Any]:
        """Only what differs from the usual."""
        chosen = self._chosen
        for key, field in self._fields.items():
            chosen = with_rule(chosen, key, int(field.text) if field.text else None)
        return chosen

    @property
    def problem(self) -> str:
        """Why these rules cannot be played; empty if they can."""
        return rules_problem(self.rules)

    def follow(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        """Take up someone else's changes, and keep our own."""
        rules = self.rules
        ours = [key for key in sorted({*before, *rules}) if rules.get(key) != before.get(key)]
        merged = {**after, **{key: rules.get(key) for key in ours}}
        self._take({key: value for key, value in merged.items() if value is not None})

    def basics(self, ui: Ui, column: Box) -> None:
        rows = [row for row in rule_rows(self.rules) if row.basic]
        game = [row for row in rows if row.key in ("variant", "players", "length")]
        self._rows(ui, column, game)
        ui.heading(column, _("House rules"))
        self._rows(ui, column, [row for row in rows if row not in game])

    def more(self, ui: Ui, column: Box) -> None:
        self._rows(ui, column, [row for row in rule_rows(self.rules) if not row.basic])

    def note(self, ui: Ui, box: Box) -> None:
        """The rules in one line, or what is wrong with them."""
        if problem := self.problem:
            ui.icon(box.cut_left(22, 8), "warning", theme.BAD)
            ui.caption(box, problem, colour=theme.BAD, size=15)
        else:
            ui.caption(box, rules_summary(Rules.from_dict(self.rules)), colour=theme.MUTED, size=14)

    def _rows(self, ui: Ui, column: Box, rows: list[RuleRow]) -> None:
        for kind, group in groupby(rows, lambda row: row.kind):
            alike = list(group)
            if kind == "switch":
                for start in range(0, len(alike), 2):
                    self._switches(ui, column, alike[start : start + 2])
            else:
                for row in alike:
                    self._row(ui, column, row)

    def _row(self, ui: Ui, column: Box, row: RuleRow) -> None:
        explained = row.kind == "number" or any(option.about for option in row.options)
        box = labelled(ui, column, row.title, gap=4 if explained else 8)
        if row.kind == "number":
            ui.field(box, row.key, self._fields[row.key], hint=row.options[0].label)
        else:
            options = {option.value: option.label for option in row.options}
            ui.choice(box, row.key, options, row.value, partial(self._set, row.key))
        if explained:
            line = column.cut_top(20, 8)
            line.cut_left(_LABEL_WIDTH + 12)
            ui.caption(line, row.about, size=14, colour=theme.MUTED)

    def _switches(self, ui: Ui, column: Box, rows: list[RuleRow]) -> None:
        width = column.w / 2 - 28
        height = max(ui.height(row.about, width, 14, False) for row in rows)
        for box, row in zip(column.cut_top(48 + height, 8).columns(2, 8), rows, strict=False):
            ui.toggle(box.cut_top(44, 4), row.title, bool(row.value), partial(self._set, row.key))
            ui.paragraph(box.inset(12, 0), row.about, size=14, colour=theme.MUTED)

    def _set(self, key: str, value: Value) -> None:
        self._take(with_rule(self.rules, key, value))

    def _take(self, chosen: Mapping[str, Any]) -> None:
        self._chosen = dict(chosen)
        for row in rule_rows(chosen):
            if row.kind == "number":
                self._fields[row.key].set("" if row.value is None else str(row.value))
