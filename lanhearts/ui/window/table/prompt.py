"""The strip above the hand: what is going on, and the one button that goes with it."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.controls import Action
from lanhearts.ui.window.scene import TableScene
from lanhearts.ui.window.table import menu
from lanhearts.views import TableView
from lanhearts.views.intents import Autopilot

REFUSAL_S = 4.0
NUDGE_AFTER_S = 12.0

Button = tuple[str, Action | None]


class Prompt:
    def __init__(self, app: App, scene: TableScene, confirm: Action, celebrate: Action) -> None:
        self.app, self.scene, self.confirm, self.celebrate = app, scene, confirm, celebrate
        self.asked_at = 0.0  # when the table began to wait for the present move
        self.hint_asked = False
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
        button = self._button(ui, table)
        width = max(110, ui.button_width(button[0]) + 4) if button else 0
        bold, size = table.must_move, 17 if box.h < 48 else 26  # a TV is read from the sofa
        needed = ui.width(text, size, bold) + 40 + width + 30 * refused
        # A steady width keeps the button under the pointer from one turn to the next.
        box = box.centred(max(needed, 520) if table.must_move else needed)
        if refused:
            ui.wake_in(until - ui.now)
            ui.fill(box, theme.PAPER, radius=12, edge=theme.RED, width=2)
        else:
            edge = theme.GOLD if table.must_move else theme.LINE
            ui.fill(box, theme.SUNKEN, radius=12, edge=edge, width=1 + table.must_move)
        inside = box.inset(5)
        if button:
            ui.button(inside.cut_right(width), *button, look="primary", key="prompt")
        inside = inside.inset(10, -3)
        if refused:
            ui.icon(inside.cut_left(22, 8), "warning", theme.RED)
        ink = theme.RED if refused else theme.TEXT
        ui.caption(inside, text, size=size, colour=ink, bold=bold, align="centre")

    def _text(self, table: TableView) -> str:
        if table.must_move and table.hint:
            cards = words.listed(card.label for card in table.hint)
            if table.phase == "pass":
                return _("The expert would pass {cards}.").format(cards=cards)
            return _("The expert would play {card}.").format(card=cards)
        if table.must_move and self.hint_asked:
            return _("The expert is thinking…")
        if table.hold and table.hold.kind == "break":
            return _("Tea break")
        if table.hold and table.hold.kind == "stuck":
            return _("The table is paused.")
        if table.queued:
            return f"{words.status(table)} {_('You play from the next deal.')}"
        return words.status(table)

    def _button(self, ui: Ui, table: TableView) -> Button | None:
        app, scene = self.app, self.scene
        if table.phase == "over":
            return _("Results"), self.celebrate
        if table.must_move:
            confirm = self.confirm if scene.can_confirm else None
            if table.phase == "pass":
                counted = f"{_('Pass')} {len(scene.selected)}/{table.rules.pass_size}"
                return _("Pass") if confirm else counted, confirm
            card = scene.selected[0].label if scene.selected else ""
            return _("Play {card}").format(card=card).strip(), confirm
        if menu.on_autopilot(table):
            return _("Take my seat back"), partial(app.send, Autopilot(on=False))
        if menu.may_sit(table):
            return _("Take a seat"), partial(menu.take_a_seat, app)
        if table.you is not None and table.slow_people():
            if (early := self.asked_at + NUDGE_AFTER_S - ui.now) <= 0:
                return _("Nudge"), self._nudge
            ui.wake_in(early)
        return None

    def _nudge(self) -> None:
        self.asked_at = self.app.clock()
        menu.nudge(self.app)
