"""The `set` command: the rules as a list, and a change to one of them."""

from collections.abc import Mapping
from typing import Any

from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui import words
from lanhearts.ui.text.commands import Mistyped, one_of, small_number
from lanhearts.ui.text.output import Style, grid
from lanhearts.ui.words.house import Option, RuleRow, rule_rows, rules_problem, with_rule

_NO_NUMBER = "-"


def explained(rules: Rules) -> list[str]:
    """The summary, and a line for the variant and for each house rule."""
    chosen = rules.chosen()
    rows = (row for row in rule_rows(chosen) if row.key in chosen and row.kind != "number")
    lines = (Style.DIM.on(row.about) for row in rows if row.key != "players")
    return [words.rules_summary(rules), *(f"  {line}" for line in lines)]


def page(chosen: Mapping[str, Any], rule: str) -> list[str]:
    """All the rules, or what one of them can be."""
    if not rule:
        rows = enumerate(rule_rows(chosen), 1)
        listed = grid([[str(n), row.title, Style.BOLD.on(row.label)] for n, row in rows])
        return [*listed, _("Type “set” and a number to see what that rule can be.")]
    row = _row(chosen, rule)
    choices = [
        ["•" if each.value == row.value else "", _typed(each), each.label, Style.DIM.on(each.about)]
        for each in row.options
    ]
    example = next((_typed(each) for each in row.options if each.value != row.value), "")
    example = example if row.kind != "number" else "50" if row.key == "target" else "4"
    about = [] if any(each.about == row.about for each in row.options) else [row.about]
    advice = _("To change it, type for example “set {rule} {value}”.")
    return [
        Style.BOLD.on(row.title),
        *about,
        *grid(choices),
        advice.format(rule=rule, value=example),
    ]


def changed(chosen: Mapping[str, Any], rule: str, typed: str) -> dict[str, Any]:
    row = _row(chosen, rule)
    if row.kind != "number":
        picked = one_of(typed, ((_typed(each), each.label) for each in row.options))
        value = next(each.value for each in row.options if _typed(each) == picked)
    elif typed == _NO_NUMBER or (typed.isdecimal() and len(typed) < 8):
        value = None if typed == _NO_NUMBER else int(typed)
    else:
        raise Mistyped(_("Give a whole number, or “-” for none."))
    rules = with_rule(chosen, row.key, value)
    if problem := rules_problem(rules):
        raise Mistyped(problem)
    return rules


def _row(chosen: Mapping[str, Any], typed: str) -> RuleRow:
    """By its number, or by its name on the command line."""
    rows = rule_rows(chosen)
    for number, row in enumerate(rows, 1):
        if small_number(typed) == number or typed.casefold().replace("-", "_") == row.key:
            return row
    raise Mistyped(_("Give a rule's number, from 1 to {last}.").format(last=len(rows)))


def _typed(option: Option) -> str:
    if isinstance(option.value, bool):
        return "yes" if option.value else "no"
    return _NO_NUMBER if option.value is None else str(option.value)
