"""Pretend later releases: a copy of the package with a few lines changed."""

import shutil
import sys
from pathlib import Path

import lanhearts
from lanhearts import paths

END = None  # in place of the text to change: add to the file

# The variant "ruby", the rule "kitty", and the event "toast", which its tea break sends.
ADDITIONS = [
    ("rules/variants.py", END, 'VARIANTS = {**VARIANTS, "ruby": Variant(CLASSIC | {Card.DQ: 5})}'),
    (
        "rules/house.py",
        "\n\n    def __post_init__",
        "\n    kitty: bool = False\n\n    def __post_init__",
    ),
    ("table/events.py", END, 'class Toast(_Event, frozen=True, tag="toast"): ...\nEvent |= Toast'),
    (
        "table/fold.py",
        END,
        "_apply = apply\n"
        "apply = lambda s, by, event: s if isinstance(event, ev.Toast) else _apply(s, by, event)",
    ),
    (
        "node/session/requests.py",
        END,
        "_usual = _event\n"
        "_event = lambda s, g, i: ev.Toast() if i == intents.TeaBreak() else _usual(s, g, i)",
    ),
    ("net/versions.py", END, "WIRE_VERSION += 1\nSPOKEN = Versions(SPOKEN.lowest, WIRE_VERSION)"),
]
NEXT_FORMAT = [("table/formats.py", END, "NEWEST += 1")]
# A mistake: an event that is in stored logs no longer folds.
CHANGED_FOLD = [
    ("table/play.py", END, '_shuffle = lambda *_: require(False, "is folded otherwise now")')
]


def release(folder, changes):
    """Returns the command that runs it."""
    package = shutil.copytree(Path(lanhearts.__file__).parent, folder / "lanhearts")
    for name, old, new in [("paths.py", END, f"ASSETS = Path({str(paths.ASSETS)!r})"), *changes]:
        source = (package / name).read_text("utf-8")
        assert old is END or source.count(old) == 1, f"{name} has changed"
        changed = f"{source}\n{new}\n" if old is END else source.replace(old, new)
        (package / name).write_text(changed, "utf-8")
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); from lanhearts.cli import main"
    return sys.executable, "-c", f"{start}; sys.exit(main())"
