"""One short tip for the moment at hand, during a first game."""

from collections import Counter

from lanhearts.i18n import N_, _
from lanhearts.rules import Card
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.table.bar import BarNotice
from lanhearts.views import TableView

TIMES_SHOWN = 2


class Tips:
    def __init__(self, app: App) -> None:
        self.app = app
        self._current = ""
        self._shown: Counter[str] = Counter()

    def next_move(self, table: TableView) -> None:
        tip = _tip(table, one_click=self.app.settings.one_click)
        self._shown[tip] += 1
        self._current = tip if self._shown[tip] <= TIMES_SHOWN else ""

    @property
    def notice(self) -> BarNotice | None:
        if not self._current:
            return None
        return BarNotice(lambda ui: ui.width(_(self._current), 15) + 96, self._draw)

    def _draw(self, ui: Ui, box: Box) -> None:
        text = _(self._current)
        ui.fill(box, theme.PAPER)
        row = box.inset(5)
        close = row.cut_right(30, 4)
        ui.icon(row.cut_left(30, 6), "hint", theme.INK)
        ui.caption(row.inset(0, -4), text, size=15, colour=theme.INK)
        ui.button(close, _("No more tips"), self._end, look="chosen", icon="close", bare=True)

    def _end(self) -> None:
        self.app.change(tips=False)


def _tip(table: TableView, *, one_click: bool) -> str:
    """Empty unless the player must move. It goes by the view's own verdicts, and holds no rule."""
    deal, rules = table.deal, table.rules
    if deal is None or not table.must_move:
        return ""
    if deal.passing:
        return N_("Click the cards that you want to be rid of. High spades and hearts are risky.")
    if not deal.tricks:
        if one_click:
            return N_("Click a bright card to play it.")
        return N_("Click a bright card to choose it, then click it again to play it.")
    if "hearts-not-broken" in deal.refusals.values():
        return N_("Hearts cannot be led yet. A low card lets someone else take the trick.")
    if not deal.trick:
        return N_("Fewest points wins. Lead low, and let someone else take the trick.")
    led = deal.trick[0].card.suit
    if all(card.suit is not led for card in deal.legal):
        if Card.SQ in deal.legal:
            return N_("You cannot win this trick, so it is a fine moment to be rid of Q♠.")
        return N_("You cannot win this trick, so throw away your most dangerous card.")
    if any(rules.is_penalty(play.card) for play in deal.trick):
        return N_("There are points in this trick. Stay under its highest card if you can.")
    return N_("The highest card of the suit led takes the trick, with any points in it.")
