"""One short tip for the moment at hand, during a first game."""

from collections import Counter
from functools import partial

from lanhearts import coach
from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.table.bar import BarNotice
from lanhearts.ui.words.coach import why
from lanhearts.views import TableView
from lanhearts.views.advice import Reason

_HOW_TO_PLAY = Reason("click")


def how_to_click(app: App) -> str:
    if app.settings.one_click:
        return _("Click a bright card to play it.")
    return _("Click a bright card to choose it, then click it again to play it.")


class Tips:
    def __init__(self, app: App) -> None:
        self.app = app
        self._current: Reason | None = None
        self._shown: Counter[str] = Counter()

    def next_move(self, table: TableView) -> None:
        tip = coach.tip(table)
        if tip and table.phase == "play" and not self._shown[_HOW_TO_PLAY.code]:
            tip = _HOW_TO_PLAY
        if tip:
            self._shown[tip.code] += 1
        self._current = tip if tip and self._shown[tip.code] <= coach.TIMES_TIPPED else None

    @property
    def notice(self) -> BarNotice | None:
        if not self._current or self.app.table.hint:
            return None
        text = self._text(self._current)
        return BarNotice(lambda ui: ui.width(text, 15) + 96, partial(self._draw, text))

    def _text(self, tip: Reason) -> str:
        return how_to_click(self.app) if tip is _HOW_TO_PLAY else why(tip)

    def _draw(self, text: str, ui: Ui, box: Box) -> None:
        ui.fill(box, theme.PAPER)
        row = box.inset(5)
        close = row.cut_right(30, 4)
        ui.icon(row.cut_left(30, 6), "hint", theme.INK)
        ui.caption(row.inset(0, -4), text, size=15, colour=theme.INK)
        ui.button(close, _("No more tips"), self._end, look="chosen", icon="close", bare=True)

    def _end(self) -> None:
        self.app.change(tips=False)
