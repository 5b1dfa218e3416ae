import re
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from lanhearts import i18n
from lanhearts.rules import Card, Rules
from lanhearts.rules.house import CHOICES
from lanhearts.rules.variants import CLASSIC, VARIANTS, Variant
from lanhearts.ui import words
from lanhearts.views import ChatLine, Hold, Notice, Player
from lanhearts.views.notices import Code
from lanhearts.views.table import Cheat, Emote
from tests.rules.dealer import GAMES, with_house_rules
from tests.ui.scripted import match_views

VIEWS = match_views(deals=1)
RESULT = VIEWS[-1].results[0]


def page(**rules):
    return " ".join(paragraph for _heading, paragraph in words.rules_page(Rules(**rules)))


def all_sentences():
    yield from (words.notice(Notice(code, "N", "D")) for code in get_args(Code))
    yield from map(words.status, VIEWS)
    yield from map(words.card_name, Card)
    yield from map(words.emote_name, get_args(Emote))
    yield from (words.verdict(replace(RESULT, cheat=each)) for each in get_args(Cheat))
    for kind in ("break", "absent", "electing", "stuck", "nobody"):
        yield words.hold(replace(VIEWS[1], hold=Hold(kind=kind, names=("N",))))
    for key, values in CHOICES.items():
        yield from (words.rule_value(key, value) for value in values)
    for game in GAMES:
        rules = with_house_rules(game, Random(str(game)))
        yield words.rules_summary(rules)
        yield from (text for section in words.rules_page(rules) for text in section)


@pytest.mark.parametrize(("language", "letters"), [("en", "[a-z]"), ("hy", "[ա-և]")])
def test_everything_has_words_in_both_languages(language, letters):
    i18n.set_language(language)
    for sentence in all_sentences():
        assert re.search(letters, sentence)
        assert not re.search("[{}\n]|None", sentence)


def test_a_name_that_ends_in_a_number_stays_apart_from_its_points():
    assert words.tally([("Ani", 3), ("Bot 2", -10)]) == "Ani: 3 · Bot 2: -10"


def test_a_notice_without_a_detail_has_no_empty_brackets():
    assert all("()" not in words.notice(Notice(code)) for code in get_args(Code))


def test_a_notice_keeps_other_peoples_text_harmless():
    assert "“[2J{x}”" in words.notice(Notice("no-such-table", "\x1b[2J{x}"))


def test_a_refusal_names_the_suit_to_follow_and_the_card_to_open():
    following = next(view for view in VIEWS if view.deal and view.deal.trick)
    assert "clubs ♣" in words.refusal("must-follow-suit", following)
    assert "3♣" in words.refusal("must-open", match_views(Rules(players=5), deals=1)[2])


def test_the_status_says_which_way_the_pass_goes_and_to_whom():
    asked = [words.status(view) for view in match_views(deals=3) if view.phase == "pass"]
    assert asked == [
        "Pass 3 cards to Aram (left).",
        "Pass 3 cards to Olive Bot (right).",
        "Pass 3 cards to Bruno Bot (across).",
    ]


def test_a_bots_name_is_translated_but_not_a_person_called_like_one():
    i18n.set_language("hy")
    assert words.player_name(Player(name="Bot 2")) == "Բոտ Շեկո"
    assert words.player_name(Player(name="Bot 2", person="p")) == "Bot 2"
    assert words.card_name(Card.SQ) == "ղառի թագուհի"


def test_the_summary_leaves_out_the_usual_rules():
    assert words.rules_summary(Rules()) == "Classic · to 100"
    summary = words.rules_summary(Rules(variant="spot", players=3, deals=4, passing="none"))
    assert summary == "Spot · 3 players · 4 deals · No passing"


@pytest.mark.parametrize(
    ("rules", "fact"),
    [
        ({}, "left, right, across, no pass"),
        ({"players": 6}, "two seats left, two seats right, across, no pass"),
        ({"players": 5}, "without 2♣ and 2♦"),
        ({"variant": "omnibus"}, "J♦ takes 10 off"),
        ({"variant": "spot", "sun": True}, "worth 258"),
        ({"variant": "teams"}, "other team gains 52"),
        ({"moon": "subtract"}, "26 comes off"),
        ({"exact_reset": True, "target": 60}, "exactly 60 drops to 30"),
    ],
)
def test_the_rules_page_states_this_tables_rules(rules, fact):
    assert fact in page(**rules)


def test_a_new_variant_has_a_name_and_a_rules_page_without_new_words(monkeypatch):
    monkeypatch.setitem(VARIANTS, "pink-lady", Variant(CLASSIC | {Card.HQ: 13}))
    monkeypatch.setitem(CHOICES, "variant", tuple(VARIANTS))
    assert words.variant_name("pink-lady") == "Pink Lady"
    assert "Q♥ counts 13" in page(variant="pink-lady")


def test_an_unverified_deal_names_who_withheld_a_seed():
    assert "Ani and Aram" in words.verdict(replace(RESULT, verified=False, named=("Ani", "Aram")))


def test_winners_are_named():
    said = [words.winners(replace(VIEWS[-1], winners=each)) for each in [(0,), (1,), (1, 2)]]
    assert said == ["You win!", "Aram wins!", "Aram and Bruno Bot share the win!"]


def test_a_nudge_says_whom_it_is_for():
    nudge = ChatLine(serial=1, name="Aram", seat=1, nudged=0)
    assert words.chat_line(nudge, VIEWS[1]).startswith("Aram nudges you")
