"""Every message in the source has an Armenian translation, in the game's own terms and grammar."""

import ast
import re
from pathlib import Path
from string import Formatter

import polib
import pytest

import lanhearts
from lanhearts import i18n
from lanhearts.paths import ASSETS
from lanhearts.ui.phone.labels import labels
from lanhearts.ui.text.commands import AT_TABLE, IN_LOBBY, parse

PACKAGE = Path(lanhearts.__file__).parent
TREES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
    for path in PACKAGE.rglob("*.py")
}
CATALOGUES = [polib.pofile(path) for path in sorted((ASSETS / "locale/hy").glob("*.po"))]
ENTRIES = [entry for catalogue in CATALOGUES for entry in catalogue]
PAIRS = [
    pair
    for entry in ENTRIES
    for pair in zip(
        (entry.msgid, entry.msgid_plural),
        entry.msgstr_plural.values() or [entry.msgstr],
        strict=False,
    )
]
NAME = r"\{(?:names?|keeper|giver|receiver|other|bot)"
VOWEL = r"(?:[աէըիօ]|ու|ե(?:մ|ս|նք|ք|ն)\b)"

# Where the English has the first, the Armenian has the second.
TERMS = {
    r"\bsuit\b": "գույն",
    r"\btrumps?\b": "կոզր",
    r"\bspades?\b": "ղառ",
    r"\bclubs?\b": "խաչ",
    r"\bdiamonds?\b": "քյափ",
    r"\bhearts?\b": "սիրտ|սրտ|Հարթս|Hearts",
    r"\bqueens?\b": "թագուհ",
    r"\bjack\b": "զինվոր",
    r"\bpenalty\b": "տուգանքային",
    r"\bpartners?\b": "խաղընկեր|թիմ",
    r"\bbots?\b": "բոտ",
    r"\bmoons?\b": "լուսի?ն",
    r"\bhearts (are )?(not )?broken": "սրտերը (դեռ )?բացվ",
    r"\bhouse rules\b": "տնային կանոններ",
    r"\bhints?\b": "հուշում",
    r"\btips?\b": "խորհուրդ",
    r"\bexpert\b": "վարպետ",
    r"\bcoach\b": "մարզիչ",
    r"\bpasswords?\b": "գաղտնաբառ",
    r"\bbrowser\b": "դիտարկիչ",
    r"\bportrait\b": "դիմանկար",
    r"\bnudges?\b": "շտապեցն",
}
FAULTS = {
    "another word for suit": r"(?<!խաղա)(?<!ուրիշ )տեսակ|\bմաստ",
    "another word for partner": "զույգ|գործընկեր|զուգընկեր|թիմակից",
    "another word for card": "քարտ|խաղաթ(ուղ|ղ)թ",
    "another word for laptop": "նոթբու|նոութբու|լափթոփ|դյուրակիր",
    "a formal pronoun": r"\b(դուք|ձեր|ձեզ\w*|ձերն|ձերը)\b",
    "a formal verb": r"\b(?!(երեք|երբեք|արժեք)\b)\w*(ե[՛՞]?ք|եցիք|էիք)\b|\bկ\w+աք\b",
    "a name set off from its verb": NAME + r"(:def)?\}՝ (?!\{)",
    "a name in brackets": r"\(" + NAME,
    "a name after ՝": r"՝ \{name\}",
    "an ending that cannot fit every name": NAME + r"\}-?[ա-և]",
    "an undeclined name before a postposition": NAME + r"\} (հետ|մոտ|համար|փոխարեն|դեմ|մասին)\b",
    "an undeclined name after առանց": "առանց " + NAME + r"\}",
    "the article ը before a vowel": r"\wը " + VOWEL,
    "Latin punctuation": r"[ա-և][:.?!`]",
    "two scripts in one word": "[ա-և][a-zа-я]|[a-zа-я][ա-և]",
    "և in two letters": "եւ",
}


def called(node):
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", None)


def messages_in_the_source():
    for tree in TREES.values():
        for node in ast.walk(tree):
            if called(node) in ("_", "N_", "ngettext") and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


def walk(node, skipping):
    for child in ast.iter_child_nodes(node):
        if not skipping(child):
            yield child
            yield from walk(child, skipping)


def fields(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def found(pattern, text):
    return re.search(pattern, text, re.IGNORECASE)


def test_the_catalogues_hold_exactly_the_messages_in_the_source():
    assert set(messages_in_the_source()) == {e.msgid for e in ENTRIES if e.translated()}


def test_no_sentence_of_the_window_or_the_terminal_escapes_translation():
    def not_shown_as_it_is(node):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        is_logged = isinstance(node, ast.Call) and ast.unparse(node.func).startswith("log.")
        return is_docstring or is_logged or called(node) in ("_", "N_", "ngettext")

    escaped = [
        (path, node.value)
        for path, tree in TREES.items()
        if path.startswith(("ui/window/", "ui/text/", "ui/words/"))
        for node in walk(tree, not_shown_as_it_is)
        if isinstance(node, ast.Constant) and re.match(r"[A-Z][a-z]* [a-z]", str(node.value))
    ]
    assert escaped == []


def test_nothing_is_translated_on_import_before_the_language_is_chosen():
    early = [
        (path, node.lineno)
        for path, tree in TREES.items()
        for node in walk(tree, lambda n: isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef))
        if called(node) in ("_", "ngettext")
    ]
    assert early == []


def test_a_translation_has_the_fields_of_its_message():
    for english, armenian in PAIRS:
        # Beside a card, "that suit" may stand for the suit's name.
        assert fields(english) - {"suit"} <= fields(armenian) <= fields(english), english


def test_a_translation_asks_only_for_cases_that_exist():
    for _english, armenian in PAIRS:
        assert set(re.findall(r":([a-z]+)\}", armenian)) <= {"def", "gen", "dat", "abl"}, armenian


def test_one_message_has_one_translation():
    seen = {}
    for entry in ENTRIES:
        translation = entry.msgstr, entry.msgstr_plural
        assert seen.setdefault(entry.msgid, translation) == translation, entry.msgid


def test_every_translation_is_in_armenian():
    assert [en for en, hy in PAIRS if not found(r"[ա-և՝]|:dat\}", hy)] == []


@pytest.mark.parametrize("term", TERMS)
def test_one_thing_has_one_word(term):
    uses = [hy for en, hy in PAIRS if found(term, re.sub(r"\{.*?\}", "", en))]
    assert uses and [hy for hy in uses if not found(TERMS[term], hy)] == []


@pytest.mark.parametrize("fault", FAULTS)
def test_no_translation_has(fault):
    assert [hy for _english, hy in PAIRS if found(FAULTS[fault], hy)] == []


def test_a_name_that_begins_a_sentence_as_its_subject_is_declined():
    subjects = [hy for en, hy in PAIRS if re.match(NAME + r"\} [a-z]", en) and re.match(NAME, hy)]
    undeclined = [hy for hy in subjects if re.match(NAME + r"\} (?!անունով)", hy)]
    assert subjects and undeclined == []


def test_a_quoted_button_or_command_is_called_so_on_the_screen():
    shown = {hy for _english, hy in PAIRS} | {hy.split()[0] for _english, hy in PAIRS}
    quotes = [quote for _english, hy in PAIRS for quote in re.findall("«([Ա-և ]+)»", hy)]
    quoted = {re.sub(r" [Ա-Ֆ]+$", "", quote) for quote in quotes}  # without a command's ARGUMENT
    assert quoted and quoted - shown == set()


@pytest.mark.parametrize("commands", [IN_LOBBY, AT_TABLE], ids=["lobby", "table"])
def test_a_terminal_command_answers_to_its_armenian_word(commands):
    with i18n.speaking("hy"):
        for command in commands:
            assert parse(i18n._(command.usage), commands)[0] == command.word


def test_no_label_of_the_phone_needs_the_article_to_change_before_a_vowel():
    """The page fills its labels in by itself, with one definite form for each name."""
    with i18n.speaking("hy"):
        assert [label for label in labels().values() if found(r":def\} " + VOWEL, label)] == []


def test_a_borrowed_language_is_given_back():
    with i18n.speaking("hy"):
        assert i18n._("Hearts") == "Հարթս"
    assert i18n._("Hearts") == "Hearts"
