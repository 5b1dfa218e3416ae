"""Translation through the gettext catalogues in assets/locale."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

from lanhearts.declension import declining
from lanhearts.paths import ASSETS

LANGUAGES = {"hy": "Հայերեն", "en": "English"}

_chosen = "en"
_borrowed: ContextVar[str | None] = ContextVar("language", default=None)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Every .po file of one language, as one catalogue."""
    chain = gettext.NullTranslations()
    for path in sorted((ASSETS / "locale" / language).glob("*.po")):
        import polib  # English needs no catalogue, so it does not pay for the import.

        chain.add_fallback(gettext.GNUTranslations(io.BytesIO(polib.pofile(path).to_binary())))
    return chain


def set_language(code: str) -> None:
    """Choose this process's language."""
    global _chosen
    _chosen = code


def language() -> str:
    return _borrowed.get() or _chosen


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language for a moment, such as a phone's."""
    token = _borrowed.set(code)
    try:
        yield
    finally:
        _borrowed.reset(token)


def _(message: str) -> str:
    return declining(catalogue(language()).gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return declining(catalogue(language()).ngettext(singular, plural, count))


def N_(message: str) -> str:
    """Mark a message for the catalogue now, to be translated where it is shown."""
    return message
