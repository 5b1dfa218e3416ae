"""The unfinished matches, to resume or give up."""

from datetime import datetime
from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.dialogs import Answer, Question
from lanhearts.views import Player, Resumable
from lanhearts.views.intents import Forget, Resume


def scores(saved: Resumable) -> str:
    people = saved.people or [False] * len(saved.players)
    names = (
        name if is_person else words.player_name(Player(name=name))
        for name, is_person in zip(saved.players, people, strict=True)
    )
    return words.tally(zip(names, saved.scores, strict=False))


def _when(saved: Resumable) -> str:
    try:
        return f"{datetime.fromtimestamp(saved.saved_at):%Y-%m-%d %H:%M}"
    except (OSError, OverflowError, ValueError):  # the clock was far out
        return ""


class SavedScreen(Screen):
    of_stage = True

    def draw(self, ui: Ui) -> None:
        body = ui.page(_("Saved matches"), self.back, width=860)
        with ui.scroll("saved", body) as column:
            for saved in self.app.view.saved:
                self._row(ui, column, saved)
            if not self.app.view.saved:
                ui.paragraph(column, _("No match is saved."), colour=theme.MUTED)

    def _row(self, ui: Ui, column: Box, saved: Resumable) -> None:
        standing, summary = scores(saved), words.rules_summary(saved.rules)
        width = column.w - 28 - 172
        height = ui.height(standing, width) + ui.height(summary, width, 14)
        box = column.cut_top(max(102, height + 56), 8)
        ui.fill(box, theme.RAISED)
        inside = box.inset(14, 10)
        first, second = inside.cut_right(160, 12).centred(height=82).rows(2, 6)
        title = inside.cut_top(28, 4)
        ui.text(title.cut_right(140), _when(saved), size=14, colour=theme.MUTED, align="right")
        if saved.phones:
            ui.icon(title.cut_left(18, 6), "phone", theme.GOLD, 18)
        ui.text(title, saved.name, size=theme.LARGE, bold=True)
        ui.paragraph(inside, standing, gap=4)
        ui.paragraph(inside, summary, size=14, colour=theme.MUTED)
        resume, latest = partial(self.app.send, Resume(match=saved.id)), self.app.view.saved[0]
        key = f"resume:{saved.id}"
        ui.button(first, _("Resume"), resume, look="primary", key=key, default=saved is latest)
        ui.button(second, _("Delete"), partial(self._forget, saved), key=f"forget:{saved.id}")

    def _forget(self, saved: Resumable) -> None:
        title = _("Delete the match “{name}”?").format(name=saved.name)
        forget = partial(self.app.send, Forget(saved.id))
        answers = [Answer(_("Cancel")), Answer(_("Delete"), forget, "danger")]
        text = _("This computer can then no longer resume it.")
        self.app.push(Question(self.app, title, text, answers))
