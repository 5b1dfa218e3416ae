"""The lessons, which end with the offer of a real match."""

from functools import partial

from msgspec.structs import replace

from lanhearts import coach
from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui
from lanhearts.ui.window.kit.controls import Action
from lanhearts.ui.window.learning.table import LocalTable, learner
from lanhearts.ui.window.screens.new_table import family_setup
from lanhearts.ui.window.table.tips import how_to_click
from lanhearts.ui.words import lessons
from lanhearts.views.intents import OpenTable


class LessonsScreen(LocalTable):
    def __init__(self, app: App) -> None:
        super().__init__(app, coach.Lessons(learner(app)))

    def _speak(self, ui: Ui, band: Box) -> None:
        game, coaching = self.game, self.game.coaching
        buttons: list[tuple[str, Action]] = [
            (lessons.action(name, coaching), partial(game.act, name)) for name in coaching.actions
        ]
        if coaching.finished:
            alone = self.app.view.table is None
            onward = (_("Play with bots"), self._play) if alone else (_("OK"), self._leave)
            buttons.insert(0, onward)
        if buttons:
            self._buttons(ui, band, buttons, suggest="retry" in coaching.actions)
        self._say(ui, band, lessons.speech(coaching))

    def _instruction(self) -> str:
        return how_to_click(self.app) if self.game.coaching.place[0] == 1 else ""

    def _play(self) -> None:
        self.app.stack = self.app.stack[:1]  # with How to play, if it led here
        self.app.send(OpenTable(replace(family_setup(self.app), wait_for=1)))
