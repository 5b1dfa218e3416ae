"""The strip above the hand: what is going on, and the buttons that go with it."""

from functools import partial
from typing import NamedTuple

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.controls import Action
from lanhearts.ui.window.scene import TableScene
from lanhearts.ui.window.table import menu
from lanhearts.ui.words.coach import hint
from lanhearts.views import TableView
from lanhearts.views.intents import Autopilot, Claim, Proceed

REFUSAL_S = 4.0
NUDGE_AFTER_S = 12.0


class Button(NamedTuple):
    key: str
    label: str
    action: Action | None
    look: str = "primary"


class Prompt:
    def __init__(self, app: App, scene: TableScene, confirm: Action, celebrate: Action) -> None:
        self.app, self.scene, self.confirm, self.celebrate = app, scene, confirm, celebrate
        self.asked_at = 0.0  # when the table began to wait for the present move
        self.hint_asked = False
        self.keys: list[str] = []  # of the buttons last drawn
        self._refusal = ("", 0.0)

    def reset(self, now: float) -> None:
        self.asked_at, self.hint_asked = now, False
        self.forgive()

    def refuse(self, code: str, now: float) -> None:
        self._refusal = (code, now + REFUSAL_S)

    def forgive(self) -> None:
        self._refusal = ("", 0.0)

    def draw(self, ui: Ui, box: Box) -> None:
        table = self.app.table
        code, until = self._refusal
        refused = ui.now < until
        text = words.refusal(code, table) if refused else self._text(table)
        buttons = self._buttons(ui, table)
        self.keys = [button.key for button in buttons]
        widths = [max(110, ui.button_width(button.label) + 4) for button in buttons]
        bold, size = table.must_move, 17 if box.h < 48 else 26  # a TV is read from the sofa
        beside = 40 + sum(widths) + 30 * refused
        # A steady width keeps the button under the pointer from one turn to the next.
        box = box.centred(max(ui.width(text, size, bold) + beside, 520 * table.must_move))
        row = box.inset(5)
        if table.must_move and table.hint and not refused:
            # A reason grows upward, over the place where the card is yet to be played.
            bold, size = False, 16
            more = max(0.0, ui.height(text, box.w - beside, size) + 8 - box.h)
            box = Box(box.x, box.y - more, box.w, box.h + more)
        if refused:
            ui.wake_in(until - ui.now)
            ui.fill(box, theme.PAPER, radius=12, edge=theme.RED, width=2)
        else:
            edge = theme.GOLD if table.must_move else theme.LINE
            ui.fill(box, theme.SUNKEN, radius=12, edge=edge, width=1 + table.must_move)
        for (key, label, action, look), width in zip(buttons, widths, strict=True):
            ui.button(row.cut_right(width, 5), label, action, look=look, key=key)
        inside = Box(row.x, box.y, row.w, box.h).inset(8, 2)
        if refused:
            ui.icon(inside.cut_left(22, 8), "warning", theme.RED)
        ink = theme.RED if refused else theme.TEXT
        ui.caption(inside, text, size=size, colour=ink, bold=bold, align="centre")

    def _text(self, table: TableView) -> str:
        if table.must_move and table.hint:
            return hint(table)
        if table.must_move and self.hint_asked:
            return _("The expert is thinking…")
        if table.hold and table.hold.kind == "break":
            return _("Tea break")
        if table.hold and table.hold.kind == "stuck":
            return _("The table is paused.")
        if table.actions.claim:
            return _("All your cards are winners.")
        if table.actions.proceed:
            return _("Ready for the next deal?")
        if table.queued:
            return f"{words.status(table)} {_('You take your seat after this deal.')}"
        return words.status(table)

    def _buttons(self, ui: Ui, table: TableView) -> list[Button]:
        app, may = self.app, table.actions
        if table.phase == "over":
            return [Button("results", _("Results"), self.celebrate)]
        if table.must_move:
            claim = Button("claim", _("The rest are mine"), partial(app.send, Claim()))
            return [self._move(table), *[claim] * may.claim]
        if may.proceed:
            return [Button("continue", _("Continue"), partial(app.send, Proceed()))]
        if may.take_over:
            return [
                Button("take over", _("Take my seat back"), partial(app.send, Autopilot(on=False)))
            ]
        if may.sit and table.phase != "between":  # a summary has no room for it
            return [Button("sit", _("Take a seat"), partial(menu.take_a_seat, app), "plain")]
        if may.nudge:
            if (early := self.asked_at + NUDGE_AFTER_S - ui.now) <= 0:
                return [Button("nudge", _("Nudge"), self._nudge)]
            ui.wake_in(early)
        return []

    def _move(self, table: TableView) -> Button:
        scene = self.scene
        confirm = self.confirm if scene.can_confirm else None
        if table.phase == "pass":
            counted = f"{_('Pass')} {len(scene.selected)}/{table.rules.pass_size}"
            return Button("prompt", _("Pass") if confirm else counted, confirm)
        card = scene.selected[0].label if scene.selected else ""
        return Button("prompt", _("Play {card}").format(card=card).strip(), confirm)

    def _nudge(self) -> None:
        self.asked_at = self.app.clock()
        menu.nudge(self.app)
