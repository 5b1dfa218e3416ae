"""The statistics' line about mistakes, which the coach works out while the screen is open."""

from functools import partial

from lanhearts.archive import Game, Mistakes, Person
from lanhearts.i18n import _
from lanhearts.store import StoreError
from lanhearts.ui import archive_words
from lanhearts.ui.window.archive.reading import ArchiveScreen
from lanhearts.ui.window.kit import Box, Ui, theme


class _Unwanted(Exception):
    """The player has gone on to something else."""


class MistakesLine:
    def __init__(self, screen: ArchiveScreen) -> None:
        self.screen = screen
        self.found: Mistakes | None = None
        self._subject: tuple[Person, Game] | None = None
        self._working = self._failed = False

    def show(self, person: Person, game: Game) -> None:
        """Raises `StoreError`."""
        self._subject, self.found = (person, game), self.screen.archive.mistakes(person, game)

    def draw(self, ui: Ui, column: Box) -> None:
        if not (self.found and self._subject):
            return
        due = self.found.unreviewed and not self._failed
        if due and not self._working:
            self._working = True
            self.screen.app.background(partial(self._review, self._subject), self._reviewed)
        if text := archive_words.mistakes(self.found) or (due and _("Looking for mistakes…")):
            box = column.cut_top(42, 12)
            ui.fill(box, theme.SUNKEN)
            inside = box.inset(12, 3)
            ui.icon(inside.cut_left(20, 10), "clock" if due else "hint", theme.GOLD)
            ui.caption(inside, text, size=15)

    def _review(self, subject: tuple[Person, Game]) -> bool:
        """False if it is no use trying again."""
        from lanhearts import coach

        def go_on(_done: int, _total: int) -> None:
            if subject != self._subject or self.screen not in self.screen.app.stack:
                raise _Unwanted

        try:
            self.screen.archive.review_next(*subject, partial(coach.match_mistakes, progress=go_on))
        except _Unwanted:
            pass
        except StoreError:
            return False
        return True

    def _reviewed(self, worked: bool) -> None:
        self._working, self._failed = False, not worked
        self.screen.reload()
