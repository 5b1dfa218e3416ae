"""What `stats`, `history` and `standings` share: a repaired archive, and people by name."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from lanhearts import paths
from lanhearts.archive import Archive, Person, rebuild
from lanhearts.archive.people import folded
from lanhearts.cli.errors import Failure
from lanhearts.i18n import _
from lanhearts.store import StoreError
from lanhearts.text import plain
from lanhearts.ui import archive_words, words


@contextmanager
def repaired(*, thorough: bool = False) -> Iterator[Archive]:
    """The home's archive. A `StoreError` in the block ends the command."""
    try:
        news = [words.notice(notice) for notice in rebuild(paths.home(), thorough=thorough)]
    except StoreError as error:  # A home that cannot be repaired may still be read.
        news = [str(error)]
    try:
        yield Archive(paths.home())
    except StoreError as error:
        raise Failure(str(error)) from None
    for sentence in news:
        remark(sentence)


def remark(sentence: str) -> None:
    print(plain(sentence, 2000), file=sys.stderr)


def named(archive: Archive, name: str) -> list[Person]:
    """The one called "Ani (2)", or everyone called "Ani"."""
    people = archive.people()
    found = [person for person in people if folded(person.name) == folded(name)]
    found = found or [person for person in people if folded(person.given_name) == folded(name)]
    if found:
        return sorted(found, key=lambda person: person.name)
    if not people:
        raise Failure(archive_words.nothing_yet())
    sentence = _("Nobody called {name} has played on this computer; it knows {names}.")
    raise Failure(sentence.format(name=name, names=words.listed(each.name for each in people)))


def offer_merges(archive: Archive) -> None:
    for alike in archive.namesakes():
        sentence = _(
            "{names} may be one person. If so, run “lanhearts stats --merge” with the name; "
            "if not, “--separate”."
        )
        remark(sentence.format(names=words.listed(person.name for person in alike)))
