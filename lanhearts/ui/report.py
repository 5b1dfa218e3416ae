"""The text file to send with a bug report. It is in English, for whoever will mend the bug."""

import os
import platform
import sqlite3
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import platformdirs

from lanhearts import __version__, journal, paths, settings
from lanhearts.atomic_file import write_whole
from lanhearts.i18n import _, speaking
from lanhearts.store import StoreError, profiles_in_use, read_profile

_COUNTED = ("matches", "bookmarks", "logs", "cut")


class ReportError(Exception):
    """The report could not be written. The message is a sentence for the player."""


def downloads_folder() -> Path:
    usual = platformdirs.user_downloads_path(), platformdirs.user_documents_path()
    return next((folder for folder in usual if folder.is_dir()), Path.home())


def write_report(target: Path, interface: str | None = None) -> Path:
    """Write to a file, or under a fresh name into a folder. Takes the few seconds of `doctor`."""
    try:
        if target.is_dir():
            target /= f"hearts-report-{datetime.now():%Y-%m-%d-%H%M%S}.txt"
        text = "\n".join(_lines(interface)).replace(f"{Path.home()}{os.sep}", f"~{os.sep}")
        write_whole(target, f"{text}\n".replace("\n", os.linesep).encode(errors="replace"))
    except OSError as error:
        sentence = _("{file} cannot be written ({cause}); choose another place.")
        raise ReportError(sentence.format(file=target, cause=error.strerror)) from error
    return target


def _lines(interface: str | None) -> Iterator[str]:
    yield f"lanhearts {__version__}, {datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}"
    yield platform.platform()
    yield f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    yield "\n== Network"
    yield from _network(interface)
    yield "\n== Settings"
    chosen, problems = settings.load()
    yield from (f"{key} = {value}" for key, value in asdict(chosen).items())
    # A skipped line could be anything that someone typed, so it is only counted.
    yield f"skipped lines: {len(problems)}"
    try:
        folders = profiles_in_use(paths.home())
    except StoreError:
        folders = [paths.home()]
    for folder in folders:
        yield f"\n== {folder}"
        yield _stored(folder)
        try:
            yield journal.read(folder).rstrip() or "The log is empty."
        except OSError as error:
            yield f"The log cannot be read: {error}"


def _network(interface: str | None) -> list[str]:
    from lanhearts import eventloop
    from lanhearts.net import LanError
    from lanhearts.net.doctor.diagnosis import examine
    from lanhearts.ui.doctor_words import advice

    try:
        findings = eventloop.run(examine(interface))
    except (LanError, OSError) as error:
        return [str(error)]
    with speaking("en"):
        return [f"{'!' if f.is_fault else '-'} {f.code}: {advice(f)[0]}" for f in findings]


def _stored(folder: Path) -> str:
    try:
        with read_profile(folder) as db:
            counts = [db.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in _COUNTED]
    except StoreError as error:
        return str(error)
    return ", ".join(f"{table}: {count}" for table, count in zip(_COUNTED, counts, strict=True))
