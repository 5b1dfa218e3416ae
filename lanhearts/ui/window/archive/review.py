"""The review screen: the moves that cost one seat most in a deal, as the expert bot sees them."""

from functools import partial

from lanhearts import bots
from lanhearts.i18n import _
from lanhearts.rules import Hand, RulesError
from lanhearts.ui import archive_words, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.archive.empty import draw_message
from lanhearts.ui.window.archive.replay import ReplayScreen
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import card_image
from lanhearts.ui.window.screen import Screen
from lanhearts.views import TableView

_SHOWN = 5
_THINK_S = 0.25  # a move; someone is waiting
_CARD = 66  # the height of one


class _Closed(Exception):
    """Ends the expert's work once nobody waits for it."""


class ReviewScreen(Screen):
    def __init__(self, app: App, view: TableView, deal_index: int, seat: int) -> None:
        super().__init__(app)
        self.view, self.deal_index, self.seat = view, deal_index, seat
        self.result = view.results[deal_index]
        self.mistakes: list[bots.Mistake] | None = None
        self.failed = self.result.cheat is not None
        self._judged = 0.0
        self._started = False

    def _ask_the_expert(self) -> list[bots.Mistake] | None:
        try:
            return bots.review(
                self.result.position, self.seat, think_s=_THINK_S, progress=self._progress
            )
        except (_Closed, RulesError):
            return None

    def _progress(self, judged: int, total: int) -> None:
        if self not in self.app.stack:
            raise _Closed
        self._judged = judged / max(1, total)
        self.app.wake()

    def _answered(self, mistakes: list[bots.Mistake] | None) -> None:
        self.mistakes, self.failed = mistakes, mistakes is None

    def draw(self, ui: Ui) -> None:
        if not (self._started or self.failed):
            self._started = True
            self.app.background(self._ask_the_expert, self._answered)
        title = _("Review of deal {number}: {name}").format(
            number=self.result.position.deal, name=words.player_name(self.result.players[self.seat])
        )
        body = ui.page(title, self.back, width=860)
        footer = body.cut_bottom(theme.ROW, 12)
        label = _("Replay the deal")
        box = footer.cut_right(ui.button_width(label, "replay"), 16)
        ui.button(box, label, partial(self._jump, None), icon="replay", key="replay")
        fair = _("Each move is judged only on what its player could see at the time.")
        ui.caption(footer, fair, size=14, colour=theme.MUTED)
        if self.failed:
            sentence = _("This deal was not played out by the rules, so it cannot be reviewed.")
            draw_message(ui, body, "warning", sentence, theme.BAD)
        elif self.mistakes is None:
            self._waiting(ui, body)
        elif not self.mistakes:
            sentence = _("Well played: the expert found no clearly better move.")
            draw_message(ui, body, "check", sentence, theme.GOOD)
        else:
            with ui.scroll("mistakes", body) as column:
                for number, mistake in enumerate(self.mistakes[:_SHOWN], 1):
                    self._row(ui, column.cut_top(_CARD + 38, 8), number, mistake)

    def _waiting(self, ui: Ui, body: Box) -> None:
        below = draw_message(ui, body, "bot", _("The expert is going through the moves…"))
        track = below.cut_top(10).centred(320)
        ui.fill(track, theme.SUNKEN)
        ui.fill(track.cut_left(max(10, track.w * self._judged)), theme.GOLD)

    def _row(self, ui: Ui, box: Box, number: int, mistake: bots.Mistake) -> None:
        ui.tile(box, f"mistake {number}", partial(self._jump, mistake), default=number == 1)
        inside = box.inset(14, 8)
        ui.icon(inside.cut_right(20, 4), "right", theme.GOLD, 24)
        when = inside.cut_left(inside.w * 0.28, 10).centred(height=56)
        plays, index = self.result.position.plays, mistake.index
        lying: Hand = ()
        if index is None:
            title = _("The pass")
        else:
            trick, before = divmod(index, self.view.rules.players)
            title = _("Trick {number}").format(number=trick + 1)
            lying = tuple(play.card for play in plays[index - before : index])
        ui.text(when.cut_top(30), title, size=theme.LARGE, bold=True)
        cost = _("Cost: about {points} points").format(points=f"{mistake.cost:.1f}")
        ui.text(when, cost, size=14, colour=theme.BAD)
        table, chosen, better = inside.columns(3, 12)
        if lying:
            self._cards(ui, table, _("On the table"), lying, theme.MUTED)
        elif index is not None:
            ui.caption(table, _("On lead"), size=14, colour=theme.MUTED)
        self._cards(ui, chosen, _("Chosen"), mistake.played, theme.BAD)
        self._cards(ui, better, _("The expert’s choice"), mistake.better, theme.GOOD)

    def _cards(self, ui: Ui, box: Box, label: str, hand: Hand, colour: theme.Colour) -> None:
        ui.text(box.cut_top(18, 4), label, size=theme.SMALL, colour=colour)
        images = [card_image(card, ui.px(_CARD), self.app.settings) for card in hand]
        width = images[0].width / ui.scale
        step = min(width * 0.6, (box.w - width) / max(1, len(hand) - 1))
        for place, image in enumerate(images):
            ui.picture(Box(box.x + place * step, box.y, width, _CARD), image)

    def _jump(self, mistake: bots.Mistake | None) -> None:
        replay = ReplayScreen(self.app, self.view, self.deal_index)
        replay.seat = self.seat
        if mistake:
            replay.point_out(self.seat, mistake.index, partial(_advice, mistake))
        self.app.push(replay)


def _advice(mistake: bots.Mistake) -> str:
    if mistake.index is None:
        sentence = _("The expert would pass {better}, not {played}.")
    else:
        sentence = _("The expert would play {better}, not {played}.")
    return sentence.format(
        better=archive_words.labels(mistake.better), played=archive_words.labels(mistake.played)
    )
