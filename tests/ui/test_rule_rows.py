"""The description of the rules that every form draws."""

import re
from dataclasses import fields

import pytest

from lanhearts import i18n
from lanhearts.rules import Rules
from lanhearts.ui.words.house import rule_rows, rules_problem, with_rule


def test_every_rule_has_a_row():
    assert {row.key for row in rule_rows({})} == {"length", *(rule.name for rule in fields(Rules))}


@pytest.mark.parametrize(("language", "letters"), [("en", "[a-z]"), ("hy", "[ա-և]")])
def test_every_option_can_be_chosen_and_is_then_shown_and_explained(language, letters):
    i18n.set_language(language)
    for index, row in enumerate(rule_rows({})):
        for option in row.options:
            chosen = with_rule({}, row.key, option.value)
            assert Rules.from_dict(chosen).chosen() == chosen and not rules_problem(chosen)
            shown = rule_rows(Rules.from_dict(chosen).to_dict())[index]
            assert (shown.value, shown.label) == (option.value, option.label)
            assert re.search(letters, shown.title) and re.search(letters, shown.about)


def test_a_ready_made_length_follows_the_variant_and_the_seats_and_a_typed_one_stays():
    assert with_rule(Rules().to_dict(), "variant", "spot") == {"variant": "spot"}
    assert with_rule({"target": 50}, "variant", "spot") == {"variant": "spot", "target": 250}
    assert with_rule({"deals": 4}, "players", 6) == {"players": 6, "deals": 6}
    assert with_rule({"target": 70}, "variant", "spot") == {"variant": "spot", "target": 70}


@pytest.mark.parametrize(
    ("chosen", "why"),
    [
        ({"variant": "teams", "players": 5}, "four players"),
        ({"deals": 0}, "at least 1"),
        ({"target": 10**9}, "1 to 1000000"),
    ],
)
def test_rules_that_cannot_be_played_say_why(chosen, why):
    assert why in rules_problem(chosen)
