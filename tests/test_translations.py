"""Every message in the source has an Armenian translation with the same fields, and no other."""

import ast
from pathlib import Path
from string import Formatter

import polib

import lanhearts
from lanhearts import i18n
from lanhearts.paths import ASSETS

CATALOGUES = [polib.pofile(path) for path in sorted((ASSETS / "locale/hy").glob("*.po"))]
ENTRIES = [entry for catalogue in CATALOGUES for entry in catalogue]


def messages_in_the_source():
    for path in Path(lanhearts.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            called = getattr(node, "func", None)
            name = getattr(called, "id", None) or getattr(called, "attr", None)
            if name in ("_", "N_", "ngettext") and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


def fields(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def test_the_catalogues_hold_exactly_the_messages_in_the_source():
    assert set(messages_in_the_source()) == {e.msgid for e in ENTRIES if e.translated()}


def test_a_translation_uses_no_field_that_the_message_lacks():
    for entry in ENTRIES:
        for translation in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fields(translation) <= fields(entry.msgid + entry.msgid_plural), entry.msgid


def test_one_message_has_one_translation():
    seen = {}
    for entry in ENTRIES:
        translation = entry.msgstr, entry.msgstr_plural
        assert seen.setdefault(entry.msgid, translation) == translation, entry.msgid


def test_a_borrowed_language_is_given_back():
    with i18n.speaking("hy"):
        assert i18n._("Hearts") == "Հարթս"
    assert i18n._("Hearts") == "Hearts"
