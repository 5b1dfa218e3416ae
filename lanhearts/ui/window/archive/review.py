"""The review screen: the moves that cost one seat most in a deal, as the expert bot sees them."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from lanhearts import coach
from lanhearts.i18n import _
from lanhearts.rules import Hand, RulesError
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.archive.empty import draw_message
from lanhearts.ui.window.archive.replay import ReplayScreen
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.learning.practice import PracticeScreen, may_practise
from lanhearts.ui.window.scene import card_image
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.words import coach as coach_words
from lanhearts.views import TableView
from lanhearts.views.advice import SHOWN_MISTAKES, ReviewItem

_CARD = 66  # the height of one


class _Closed(Exception):
    """Ends the expert's work once nobody waits for it."""


class ReviewScreen(Screen):
    def __init__(self, app: App, view: TableView, deal_index: int, seat: int) -> None:
        super().__init__(app)
        self.view, self.deal_index, self.seat = view, deal_index, seat
        self.result = view.results[deal_index]
        self.mistakes: list[ReviewItem] | None = None
        self.failed = self.result.cheat is not None
        self._judged = 0.0
        self._started = False

    def _ask_the_expert(self) -> list[ReviewItem] | None:
        try:
            return coach.review(self.result.position, self.seat, progress=self._progress)
        except (_Closed, RulesError):
            return None

    def _progress(self, judged: int, total: int) -> None:
        if self not in self.app.stack:
            raise _Closed
        self._judged = judged / max(1, total)
        self.app.wake()

    def _answered(self, mistakes: list[ReviewItem] | None) -> None:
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
                for number, mistake in enumerate(self.mistakes[:SHOWN_MISTAKES], 1):
                    self._item(ui, column, number, mistake)

    def _waiting(self, ui: Ui, body: Box) -> None:
        below = draw_message(ui, body, "bot", _("The expert is going through the moves…"))
        track = below.cut_top(10).centred(320)
        ui.fill(track, theme.SUNKEN)
        ui.fill(track.cut_left(max(10, track.w * self._judged)), theme.GOLD)

    def _item(self, ui: Ui, column: Box, number: int, mistake: ReviewItem) -> None:
        text = coach_words.verdict(mistake)
        buttons: list[tuple[str, str, str, Callable[[ReviewItem], None]]]
        buttons = [(_("Show me"), "eye", f"mistake {number}", self._jump)]
        if may_practise(self.app):
            buttons.append((_("Try it again from here"), "replay", f"again {number}", self._again))
        widths = [ui.button_width(label, icon, 14) for label, icon, *_rest in buttons]
        height = max(38, ui.height(text, column.w - 28 - sum(widths) - 8 * len(widths), 15))
        box = column.cut_top(_CARD + 50 + height, 8)
        ui.fill(box, theme.RAISED)
        inside = box.inset(14, 9)
        below = inside.cut_bottom(height, 10)
        row = below.cut_right(sum(widths) + 8 * len(widths) - 8, 8).cut_bottom(38)
        for (label, icon, key, action), width in zip(buttons, widths, strict=True):
            act, first = partial(action, mistake), key == "mistake 1"
            ui.button(
                row.cut_left(width, 8), label, act, icon=icon, key=key, size=14, default=first
            )
        ui.paragraph(below.centred(height=ui.height(text, below.w, 15)), text, size=15)
        self._row(ui, inside, mistake)

    def _row(self, ui: Ui, inside: Box, mistake: ReviewItem) -> None:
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
        ui.caption(when, coach_words.cost(mistake), size=14, colour=theme.BAD)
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

    def _jump(self, mistake: ReviewItem | None) -> None:
        replay = ReplayScreen(self.app, self.view, self.deal_index)
        replay.seat = self.seat
        if mistake:
            brief = replace(mistake, aside=None)  # or it would cover the player's own plate
            replay.point_out(self.seat, mistake.index, partial(coach_words.verdict, brief))
        self.app.push(replay)

    def _again(self, mistake: ReviewItem) -> None:
        position = self.result.position
        self.app.push(PracticeScreen.from_review(self.app, position, self.seat, mistake.index))
