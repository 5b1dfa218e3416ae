"""The player's remembered choices, in a TOML file that survives being edited by hand."""

import json
import os
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, get_args

from lanhearts import paths
from lanhearts.atomic_file import write_whole
from lanhearts.i18n import LANGUAGES, _, speaking
from lanhearts.rules import Rules
from lanhearts.system_language import system_language
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.views.table import Level

__all__ = ["SPEEDS", "Settings", "SettingsError", "load", "path", "save", "system_language"]

VERSION = 1
SPEEDS = (0.1, 10.0)
_LARGEST_FILE = 64_000
_LONGEST_VALUE_LINES = 16
_NEEDLESS_HEADERS = {"settings", "lanhearts"}  # such a line is skipped, and those below it count


class SettingsError(OSError):
    """The settings could not be saved. The message is a sentence for the player."""


@dataclass(frozen=True)
class Settings:
    name: str = ""
    language: str = ""  # empty: the system's
    speed: float = 1.0
    muted: bool = False
    one_click: bool = False
    play_forced: bool = False
    large_indices: bool = False
    four_colours: bool = False
    reduced_motion: bool = False
    flat_view: bool = False
    full_screen: bool = False
    tips: bool = True
    window_size: tuple[int, int] = (1280, 720)
    family_rules: dict[str, Any] = field(default_factory=dict)  # only those that were chosen
    bots: Level = "casual"
    portrait: str = ""
    card_back: str = ""
    felt: str = ""
    volume: float = 1.0
    taught: bool = False  # the guided game has been offered
    coach_warns: bool = True
    firewall_explained: bool = False


_DEFAULTS = asdict(Settings())
_PICTURES = ("portrait", "card_back", "felt")
_ACCEPTS: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys(("name", *_PICTURES), lambda value: isinstance(value, str)),
    "language": lambda value: value in ("", *LANGUAGES),
    "speed": lambda value: type(value) in (int, float) and SPEEDS[0] <= value <= SPEEDS[1],
    "window_size": lambda value: (
        isinstance(value, list)
        and len(value) == 2
        and all(type(side) is int and 100 <= side <= 16384 for side in value)
    ),
    "family_rules": lambda value: isinstance(value, dict),
    "bots": lambda value: value in get_args(Level),
    "volume": lambda value: type(value) in (int, float) and 0 <= value <= 1,
}
_TIDIES: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("name", *_PICTURES), lambda name: plain(name, NAME_LIMIT)),
    "speed": float,
    "volume": float,
    "window_size": tuple,
}


class _Statement(NamedTuple):
    line: int
    text: str
    values: dict[str, Any] | None  # None if it is not TOML; empty for a comment


def path() -> Path:
    return paths.home() / "settings.toml"


def load(defaults: Settings | None = None) -> tuple[Settings, list[str]]:
    """The settings, and a sentence in their language about each thing that had to be skipped."""
    settings, skipped = defaults or Settings(), []
    try:
        statements = list(_statements(_read()))
    except OSError as error:
        with speaking(system_language()):
            sentence = _("The settings in {file} cannot be read ({cause}), so the defaults apply.")
        return settings, [sentence.format(file=path(), cause=error.strerror)]
    for statement in statements:
        try:
            settings = _applied(settings, statement)
        except ValueError:
            skipped.append(statement)
    with speaking(settings.language or system_language()):
        sentence = _("Line {line} of {file} was skipped, as it is not a valid setting: {text}")
    return settings, [
        sentence.format(line=line, file=path(), text=plain(text, 60))
        for line, text, _values in skipped[:10]
    ]


def save(settings: Settings) -> None:
    """Replace the file in one step. Comments and unknown keys stay; wrong lines become comments."""
    try:
        text = "\n".join([*_lines(settings), *_foreign_lines(_read())]) + "\n"
        path().parent.mkdir(parents=True, exist_ok=True)
        write_whole(path(), text.replace("\n", os.linesep).encode(errors="replace"))
    except OSError as error:
        sentence = _("The settings cannot be saved in {file} ({cause}); they last until you quit.")
        raise SettingsError(sentence.format(file=path(), cause=error.strerror)) from error


def _read() -> str:
    try:
        with path().open("rb") as file:
            data = file.read(_LARGEST_FILE)
    except (FileNotFoundError, NotADirectoryError):
        return ""
    return data.decode(json.detect_encoding(data), errors="replace")


def _statements(text: str) -> Iterator[_Statement]:
    """The file cut into pieces that are parsed one by one, so that a broken one spoils no other."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    start, section = 0, ""
    while start < len(lines):
        first = lines[start].strip().lstrip("\ufeff")
        is_header = first.startswith("[")
        may_go_on = "[" in first or '"""' in first or "'''" in first
        end, values = start + 1, None
        for stop in range(end, end + (_LONGEST_VALUE_LINES if may_go_on else 1)):
            piece = "\n".join([first, *lines[start + 1 : stop]])
            with suppress(ValueError, RecursionError):
                values = tomllib.loads(piece if is_header else f"{section}\n{piece}")
                end, first = stop, piece
                break
        if values is not None and is_header and {*map(str.lower, values)} <= _NEEDLESS_HEADERS:
            section, values = "", None
        elif values is not None and is_header:
            section = first
        yield _Statement(start + 1, first, {} if first[:1] in ("", "#") else values)
        start = end


def _applied(settings: Settings, statement: _Statement) -> Settings:
    """Raises ValueError for a broken line, a wrong value or an unknown key."""
    if statement.values is None or "\ufffd" in statement.text:
        raise ValueError(statement.text)
    for key, value in statement.values.items():
        if key == "version":
            continue
        if key not in _DEFAULTS or not _ACCEPTS.get(key, lambda switch: isinstance(switch, bool))(
            value
        ):
            raise ValueError(key)
        if key == "family_rules":
            value = settings.family_rules | value
            Rules.from_dict(value)
        settings = replace(settings, **{key: _TIDIES.get(key, lambda same: same)(value)})
    return settings


def _lines(settings: Settings) -> Iterator[str]:
    values = asdict(replace(settings, name=plain(settings.name, NAME_LIMIT)))
    rules = values.pop("family_rules")
    values |= {f"family_rules.{key}": value for key, value in rules.items() if value is not None}
    for key, value in ({"version": VERSION} | values).items():
        # These values are written the same in JSON as in TOML.
        yield f"{key} = {json.dumps(value, ensure_ascii=False)}"


def _foreign_lines(text: str) -> Iterator[str]:
    """What the old file held besides the settings that this version writes."""
    settings = Settings()
    for statement in _statements(text):
        values = statement.values
        try:
            settings = _applied(settings, statement)
            understood = True
        except ValueError:
            understood = False
        if values is not None and not values.keys() & {"version", *_DEFAULTS}:
            if statement.text:
                yield statement.text
        elif not understood:
            yield "# " + plain(statement.text, 200)
