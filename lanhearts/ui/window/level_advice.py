"""Offers the next level after a run of wins or losses against bots. Only a Yes changes it."""

from collections.abc import Iterator
from functools import partial

from lanhearts import paths
from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.banners import Banner
from lanhearts.ui.window.screens.dialogs import Answer
from lanhearts.ui.window.screens.new_table import remember_level
from lanhearts.ui.window.screens.table_rules import set_bots
from lanhearts.views import TableView
from lanhearts.views.intents import MoveOn
from lanhearts.views.table import Level


class LevelAdvice:
    def __init__(self, app: App) -> None:
        self.app = app
        self._asked_about = ""  # a match
        self._offer: tuple[Level, Level] | None = None  # the level played, and the one suggested
        self._accepted: Level | None = None  # for the chairs of the next waiting room

    def follow(self) -> None:
        table = self.app.view.table
        if table is None or table.phase not in ("over", "waiting"):
            self._offer = self._accepted = None
        elif self._accepted and table.actions.set_bot:
            set_bots(self.app, self._accepted)
            self._accepted = None
        # By the time that the next waiting room is open, the match is in the archive.
        elif table.actions.move_on and table.match != self._asked_about and _is_solo(table):
            self._asked_about = table.match
            self.app.background(self._suggest, partial(setattr, self, "_offer"))

    def _suggest(self) -> tuple[Level, Level] | None:
        from lanhearts import coach
        from lanhearts.archive import Archive
        from lanhearts.store import StoreError

        try:
            played = Archive.of(paths.home(), self.app.view.person).against_bots()
        except StoreError:
            return None
        suggested = coach.suggest_level(played)
        return (played[-1][0], suggested) if suggested else None

    def pending(self) -> Iterator[Banner]:
        if self._offer:
            from lanhearts.ui.words.coach import level_suggestion

            yes = Answer(_("Yes"), partial(self._accept, self._offer[1]), "primary")
            no = Answer(_("Not now"), partial(setattr, self, "_offer", None))
            yield Banner("level", "bot", level_suggestion(*self._offer), (yes, no))

    def _accept(self, level: Level) -> None:
        self._offer, self._accepted = None, level
        remember_level(self.app, level)
        if self.app.table.actions.move_on:
            self.app.send(MoveOn())


def _is_solo(table: TableView) -> bool:
    return [n for n, seat in enumerate(table.seats) if seat and seat.person] == [table.you]
