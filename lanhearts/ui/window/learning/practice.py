"""Practice against bots: take a card back, see what is still out, play the same deal again."""

import math
import secrets
from collections.abc import Callable
from functools import partial

from lanhearts import coach
from lanhearts.i18n import _
from lanhearts.rules import Position, Rules, Suit
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.learning.table import Command, LocalTable, learner
from lanhearts.ui.window.screens.new_table import family_setup
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.ui.window.table.summary import deal_summary
from lanhearts.ui.words import lessons
from lanhearts.ui.words.coach import hint
from lanhearts.views.advice import Action


def may_practise(app: App) -> bool:
    """Not while other people at a table may be waiting."""
    table = app.view.table
    if table is None or table.phase == "over":
        return True
    return all(not (seat and seat.person) or at == table.you for at, seat in enumerate(table.seats))


class PracticeScreen(LocalTable):
    def __init__(self, app: App, game: coach.Practice | None = None) -> None:
        setup = family_setup(app)
        game = game or coach.Practice(
            learner(app),
            Rules.from_dict(setup.rules),
            setup.bots,
            seed=secrets.randbits(32),
            warnings=app.settings.coach_warns,
        )
        super().__init__(app, game)
        self._summed_up_at = math.inf

    @classmethod
    def from_review(
        cls, app: App, finished: Position, seat: int, index: int | None
    ) -> "PracticeScreen":
        player, level, warns = learner(app), family_setup(app).bots, app.settings.coach_warns
        game = coach.Practice.from_review(
            finished, seat, index, player, level, seed=secrets.randbits(32), warnings=warns
        )
        return cls(app, game)

    def _command(self, name: Action, icon: str, letter: str, on: bool = False) -> Command:
        label, action = self._button(name)
        offered = name in self.game.coaching.actions
        return Command(icon, label, action if offered else None, letter, on)

    def _button(self, name: Action) -> tuple[str, Callable[[], None]]:
        return lessons.action(name, self.game.coaching), partial(self._act, name)

    def _act(self, name: Action) -> None:
        self.game.act(name)
        if name == "warnings":
            self.app.change(coach_warns=self.game.coaching.warnings)

    def _tools(self) -> list[Command]:
        rules = partial(self.app.push, RulesDialog(self.app, self.game.view.rules))
        return [
            self._command("again", "replay", "a"),
            self._command("warnings", "warning", "w", self.game.coaching.warnings),
            Command("book", _("Rules"), rules, "r"),
            *super()._tools(),
        ]

    def _corners(self) -> list[Command]:
        return [*super()._corners(), self._command("undo", "first", "u")]

    def _middle(self, ui: Ui) -> None:
        scene, view = self.scene, self.game.view
        busy_s = scene.busy_until(ui.now) - ui.now
        over = "next" in self.game.coaching.actions and not scene.show_last_trick
        if over and busy_s > 0:
            ui.wake_in(busy_s)
        shown = over and busy_s <= 0
        ui.unsettled |= scene.show_plates == shown
        scene.show_plates = not shown
        self._summed_up_at = min(self._summed_up_at, ui.now) if shown else math.inf
        if not shown:
            super()._middle(ui)
            return
        row = deal_summary(ui, scene.layout, view, self.app.settings, ui.now - self._summed_up_at)
        if view.winners:
            ui.caption(
                row.cut_left(row.w / 3, 8), words.winners(view), colour=theme.GOLD, bold=True
            )
        left, right = row.columns(2)
        ui.button(left, *self._button("again"))
        ui.button(right, *self._button("next"), look="primary", default=True)

    def _speak(self, ui: Ui, band: Box) -> None:
        view, coaching = self.game.view, self.game.coaching
        if coaching.warning:
            self._buttons(ui, band, [self._button("undo"), self._button("play-on")], suggest=True)
            self._say(ui, band, lessons.speech(coaching))
        elif view.hint_reason:
            self._still_out(ui, band.cut_right(250, 12))
            self._say(ui, band, hint(view))
        elif coaching.still_out and view.phase == "play":
            self._still_out(ui, band.centred(640))
        elif view.phase == "pass":
            text = _("This is practice: nothing counts, and you can take any card back.")
            ui.caption(band, text, size=18, align="centre")

    def _instruction(self) -> str:
        return _("The expert is thinking…") if self.game.task else ""

    def _still_out(self, ui: Ui, box: Box) -> None:
        wide = box.w > 400
        if wide:
            ui.caption(box.cut_left(110, 10), _("Still out"), colour=theme.GOLD, bold=True)
        rows = box.rows(2, 5) if wide else box.rows(4, 2)
        cells = [cell for row in rows for cell in row.columns(2 if wide else 1, 5)]
        for cell, (suit, ranks) in zip(
            cells, lessons.still_out(self.game.coaching).items(), strict=True
        ):
            ui.fill(cell, theme.PAPER, radius=5)
            ink = theme.RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else theme.INK
            inside, size = cell.inset(8, 0), 17 if wide else 14
            ui.text(inside.cut_left(size + 3), suit.sign, size=size, colour=ink)
            ui.text(inside, " ".join(ranks) or "–", size=size, colour=ink, bold=True)
