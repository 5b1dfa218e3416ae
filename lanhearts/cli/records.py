"""`--record FILE`: checked before the match, and not lost to the next one."""

import os
from pathlib import Path

from lanhearts.atomic_file import write_whole
from lanhearts.cli.errors import Failure
from lanhearts.i18n import _
from lanhearts.views import Notice
from lanhearts.views.ports import Client


def writable(given: str) -> str:
    """Better to hear of it now than after the match. An old file stays as it is until then."""
    path = Path(os.path.abspath(os.path.expanduser(given)))
    try:
        existed = os.path.lexists(path)
        if not path.is_fifo():
            path.open("ab").close()
        if not existed:
            path.unlink()
    except OSError as error:
        sentence = _("The record cannot be written to {file} ({cause}); choose another file.")
        raise Failure(sentence.format(file=path, cause=error.strerror)) from None
    return str(path)


class NumberedRecords:
    """The node writes each match over the last. Once there are two, each gets a numbered copy."""

    def __init__(self, record: str | None) -> None:
        self._path = Path(record) if record else None
        self._matches: list[str] = []
        self._notices: tuple[Notice, ...] = ()
        self._unwritten: dict[int, bytes] = {}
        self.failure: str | None = None

    def follow(self, client: Client) -> None:
        if path := self._path:
            client.subscribe(lambda: self._look(client, path))

    def _look(self, client: Client, path: Path) -> None:
        view = client.view
        if not view.table or view.table.phase != "over" or view.table.match in self._matches:
            return
        self._matches.append(view.table.match)
        known, self._notices = self._notices, view.notices
        if any(each.code == "record-not-written" for each in view.notices if each not in known):
            return  # The file holds an older match.
        target = path
        try:
            if path.is_file():  # A pipe or a device takes one record after the other.
                self._unwritten[len(self._matches)] = path.read_bytes()
            for number in list(self._unwritten) if len(self._matches) > 1 else ():
                target = path.with_stem(f"{path.stem}-{number}")
                write_whole(target, self._unwritten.pop(number))
        except OSError as error:
            from lanhearts.ui import words  # not needed for the window's first frame

            cause = error.strerror or str(error)
            self.failure = words.notice(Notice("record-not-written", str(target), cause))
