"""Brings each language's catalogues up to date with the messages in the source.

python scripts/catalogues.py

Each message goes into the catalogue of the part that uses it; unused ones are dropped, and new ones
are added untranslated and listed. Any other .po file in a language's folder is merged in, its
translations winning, and then removed.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
# The first catalogue whose part of the source uses a message holds it.
PARTS = {
    "shared": ("the sentences that every UI shares", "ui/words/"),
    "window": ("the window", "ui/window/"),
    "phone": ("the page that phones play on", "ui/phone/"),
    "terminal": ("the terminal and the command line", "ui/text/", "cli/"),
    "system": ("history, storage and the network", ""),
}
LANGUAGES = {"hy": ("Armenian", "Model-translated.", "nplurals=2; plural=(n > 1);")}


def messages(*prefixes: str) -> Iterator[tuple[str, str]]:
    """Each message with its plural, which is empty for most."""
    package = ROOT / "lanhearts"
    for path in sorted(package.rglob("*.py")):
        if not path.relative_to(package).as_posix().startswith(prefixes):
            continue
        tree = ast.parse(path.read_text(encoding="utf-8"))
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name in ("_", "N_", "ngettext") and isinstance(call.args[0], ast.Constant):
                plural = ast.literal_eval(call.args[1]) if name == "ngettext" else ""
                yield str(call.args[0].value), plural


def update(code: str) -> list[str]:
    """Returns the messages that still lack a translation."""
    language, credit, plurals = LANGUAGES[code]
    folder = ROOT / "assets/locale" / code
    folder.mkdir(exist_ok=True)
    paths = sorted(folder.glob("*.po"), key=lambda path: (path.stem not in PARTS, path))
    known = {e.msgid: e for path in paths for e in polib.pofile(path).translated_entries()}
    filed: dict[str, polib.POEntry] = {}
    for part, (about, *prefixes) in PARTS.items():
        catalogue = polib.POFile(wrapwidth=0)
        catalogue.header = f"{language} for {about}. {credit}"
        catalogue.metadata = {
            "Language": code,
            "MIME-Version": "1.0",
            "Content-Type": "text/plain; charset=UTF-8",
            "Content-Transfer-Encoding": "8bit",
            "Plural-Forms": plurals,
        }
        for message, plural in messages(*prefixes):
            if message not in filed:
                forms = {0: "", 1: ""} if plural else {}
                blank = polib.POEntry(msgid=message, msgid_plural=plural, msgstr_plural=forms)
                filed[message] = known.get(message, blank)
                catalogue.append(filed[message])
        catalogue.save(str(folder / f"{part}.po"), newline="\n")
    for path in paths:
        if path.stem not in PARTS:
            path.unlink()
    return [message for message, entry in filed.items() if not entry.translated()]


if __name__ == "__main__":
    lacking = [f"{code}: {message}" for code in LANGUAGES for message in update(code)]
    sys.exit("\n".join(["Not translated:", *lacking]) if lacking else 0)
