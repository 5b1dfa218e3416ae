"""The match: the 3D table, with its bar, its prompt and its keys."""

import math
import random
from collections.abc import Iterable
from functools import partial

import pygame

from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.controls import ARROWS, PRESS_KEYS
from lanhearts.ui.window.kit.field import letter
from lanhearts.ui.window.scene import Action, CardRefused, TableScene
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.chat import ChatDialog
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.ui.window.table.bar import BarNotice, Command, draw_bar
from lanhearts.ui.window.table.ending import MatchOver
from lanhearts.ui.window.table.holds import hold_notice, hold_panel
from lanhearts.ui.window.table.menu import TableMenu, on_break
from lanhearts.ui.window.table.prompt import Prompt
from lanhearts.ui.window.table.scores import ScoreSheet
from lanhearts.ui.window.table.summary import deal_summary
from lanhearts.ui.window.table.tips import Tips
from lanhearts.views import ChatLine, TableView
from lanhearts.views.intents import AskHint, PlayCard, TeaBreak

# Were it always as quick, the others could tell when there was no choice.
FORCED_AFTER_S = (0.9, 4.0, 1.4)  # the least, the most and the likeliest
LAST_DEAL_S = 4.5
_HAND_KEYS = (*ARROWS, *PRESS_KEYS, pygame.K_HOME, pygame.K_END)


def _is_scored(table: TableView) -> bool:
    return table.phase in ("between", "over") and bool(table.results)


class TableScreen(Screen):
    own_background = True
    toast_top = 54

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scene = TableScene(app.ui.surface.get_size(), app.settings, app.sounds)
        self.prompt = Prompt(app, self.scene, self._confirm, lambda: self._celebrate(app.table))
        self.tips = Tips(app)
        self._shown: TableView | None = None
        self._question: object = None
        self._forced_at = math.inf
        self._ending: MatchOver | None = None
        self._ending_ordered = self._celebrated = False
        self._summed_up_at = math.inf
        # Whoever saw the last deal played sees its summary before the celebration.
        self._last_deal_s = 0.0
        self._unread = 0

    def hear(self, line: ChatLine) -> None:
        """Show what a seated player said, beside their face."""
        app = self.app
        if line.seat is None:
            return
        if line.emote:
            self.scene.emote(line.seat, line.emote, app.clock())
        else:
            self.scene.say(line.seat, line.text, app.clock())
        if line.seat != app.table.you:
            self._unread += bool(line.text)
            app.sounds.play("chat")

    def draw(self, ui: Ui) -> None:
        table, scene = self.app.table, self.scene
        self._follow(ui, table)
        if not ui.keyboard:
            self.controls.focus_on(None)  # after any click, the keys are the hand's again
        hand = ui.control("hand", ui.units(scene.layout.prompt), default=True)
        hand.rect, hand.visible = hand.rect.move(0, hand.rect.h * 2), pygame.Rect()
        hand.on_key = self._hand_key
        scene.focused = ui.keyboard and ui.live and self.controls.focus in ("hand", None)
        summed_up_s = self._summed_up_s(ui, table)
        scene.show_plates = summed_up_s is None
        scene.draw(ui.surface, ui.now)
        self._middle(ui, table, summed_up_s)
        self._corners(ui, table)
        bar, notice = ui.units(scene.layout.top_bar), self._notice(table)
        commands = self._commands() | {"menu": self.back}
        draw_bar(self.app, ui, bar, commands, notice, last_trick_shown=scene.show_last_trick)
        ui.spare_work = scene.work_ahead
        if scene.needs_frame(ui.now):
            ui.wake_in(0)
        elif (wake := scene.next_wake(ui.now)) is not None:
            ui.wake_in(wake - ui.now)

    def _follow(self, ui: Ui, table: TableView) -> None:
        app, scene, deal = self.app, self.scene, table.deal
        scene.resize(ui.surface.get_size())
        scene.configure(app.settings)
        if table is not self._shown:
            self._shown = table
            scene.show(table, ui.now)
            if table.phase != "over":
                self._last_deal_s = LAST_DEAL_S * min(1.0, table.pace)
            elif self._last_deal_s and not self._ending_ordered:
                self._ending_ordered = True
                app.background(partial(MatchOver, app, table), partial(setattr, self, "_ending"))
        question = (table.must_move, deal and (deal.attempt, deal.passing, deal.position.plays))
        if question != self._question:
            self._question, self._forced_at = question, ui.now + random.triangular(*FORCED_AFTER_S)
            self.prompt.reset(ui.now)
            self.tips.next_move(table)
            if table.must_move:
                scene.show_last_trick = False
                self.controls.focus_on(None)
        if isinstance(app.screen, ChatDialog):
            self._unread = 0
        forced = table.must_move and deal and not deal.passing and len(deal.legal) == 1
        if deal and forced and app.settings.play_forced and not table.hold:
            ui.wake_in(wait := self._forced_at - ui.now)
            if wait <= 0:
                self._forced_at = math.inf
                app.send(PlayCard(deal.legal[0]))

    def _settled(self, ui: Ui) -> bool:
        """Whether the cards have come to rest; if not, come back then."""
        if (busy := self.scene.busy_until(ui.now) - ui.now) > 0:
            ui.wake_in(busy)
        return busy <= 0

    def _notice(self, table: TableView) -> BarNotice | None:
        if table.hold:
            return None if table.phase == "over" else hold_notice(self.app)
        return self.tips.notice if self.app.settings.tips else None

    def _summed_up_s(self, ui: Ui, table: TableView) -> float | None:
        """For how long the deal's summary has been up, if it is."""
        if not (_is_scored(table) and self._settled(ui)):
            self._summed_up_at = math.inf
            return None
        self._summed_up_at = min(self._summed_up_at, ui.now)
        return None if self.scene.show_last_trick else ui.now - self._summed_up_at

    def _middle(self, ui: Ui, table: TableView, summed_up_s: float | None) -> None:
        app, layout = self.app, self.scene.layout
        if summed_up_s is not None:
            self.prompt.draw(ui, deal_summary(ui, layout, table, app.settings, summed_up_s))
            if table.phase == "over" and not self._celebrated:
                ui.wake_in(wait_s := self._last_deal_s - summed_up_s)
                if wait_s <= 0:
                    self._celebrate(table)
        elif not (layout.tv and _is_scored(table)):  # a hand is laid open there
            self.prompt.draw(ui, ui.units(layout.prompt))
        if table.hold and table.phase != "over":
            x, y = layout.middle
            hold_panel(app, ui, Box(x / ui.scale - 300, y / ui.scale - 200, 600, 400))

    def _celebrate(self, table: TableView) -> None:
        app, first = self.app, not self._celebrated
        self._ending = self._ending or MatchOver(app, table)
        app.stack.insert(1, self._ending)
        self._celebrated = app.ui.unsettled = True
        if first and (table.you is None or table.you in table.winners):
            app.sounds.play("win")
        if table.you is not None and app.settings.tips:
            app.change(tips=False)

    def _commands(self) -> dict[str, Command]:
        """What each letter does now; the buttons do the same."""
        app, table = self.app, self.app.table
        playing = table.you is not None and table.phase != "over"
        any_trick = self.scene.show_last_trick or (table.deal and table.deal.tricks)
        return {
            "h": self._hint if table.must_move else None,
            "l": self._last_trick if any_trick else None,
            "s": partial(app.open, ScoreSheet),
            "c": partial(app.open, ChatDialog),
            "r": lambda: app.push(RulesDialog(app, table.rules)),
            "t": partial(app.send, TeaBreak(not on_break(table))) if playing else None,
            "m": lambda: app.change(muted=not app.settings.muted),
            "v": partial(self._turn_table, 1) if table.you is None else None,
        }

    def _corners(self, ui: Ui, table: TableView) -> None:
        left, right = (ui.units(corner).inset(8) for corner in self.scene.layout.corners)
        commands, chat = self._commands(), _("Chat") + f" ({self._unread})" * bool(self._unread)
        first = ("eye", _("Next seat"), "v") if table.you is None else ("hint", _("Hint"), "h")
        boxes = left.cut_left(104).cut_bottom(64), right.cut_right(104).cut_bottom(64)
        for box, (icon, label, key) in zip(boxes, (first, ("chat", chat, "c")), strict=True):
            ink = ui.tile(box, icon, commands[key], look="quiet")
            inside = box.inset(3, 7)
            ui.icon(inside.cut_top(28), icon, theme.GOLD if commands[key] else ink, 26)
            ui.text(inside, label, size=14, colour=ink, align="centre")

    def handle(self, event: pygame.Event) -> bool:
        now, scene = self.app.clock(), self.scene
        if event.type == pygame.KEYDOWN:
            command = self._commands().get(letter(event))
            if command is None or event.mod & (
                pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI
            ):
                return False
            command()
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            scene.show_last_trick = False
            if self.app.table.you is None and (seat := scene.seat_at(event.pos)) is not None:
                scene.angle = seat
        self._to_scene(event, now)
        return event.type != pygame.MOUSEMOTION or scene.needs_frame(now)

    def back(self) -> None:
        if self.scene.show_last_trick:
            self.scene.show_last_trick = False
        else:
            self.app.open(TableMenu)

    def _hand_key(self, event: pygame.Event) -> bool:
        table = self.app.table
        if event.key not in _HAND_KEYS:
            return False
        if table.you is None and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self._turn_table(-ARROWS[event.key][0])
        elif table.must_move or event.key not in PRESS_KEYS:
            self.app.ui.keyboard = self.scene.focused = True
            self._to_scene(event, self.app.clock())
        elif button := self.controls.find("remedy") or self.controls.find("prompt"):
            self.app.ui.keyboard = True
            self.controls.focus_on(button.key)
        return True

    def _to_scene(self, event: pygame.Event, now: float) -> None:
        before = self.scene.selected
        actions = self.scene.handle(event, now)
        if self.scene.selected != before:
            self.prompt.forgive()
        self._act(actions, now)

    def _confirm(self) -> None:
        now = self.app.clock()
        self._act(self.scene.confirm(now), now)

    def _act(self, actions: Iterable[Action], now: float) -> None:
        for action in actions:
            if isinstance(action, CardRefused):
                self.prompt.refuse(action.code, now)
                self.app.sounds.play("refuse")
            else:
                self._forced_at = math.inf
                self.app.send(action)

    def _hint(self) -> None:
        self.prompt.hint_asked = True
        self.prompt.forgive()
        self.controls.focus_on(None)
        self.app.send(AskHint())

    def _last_trick(self) -> None:
        self.scene.show_last_trick = not self.scene.show_last_trick

    def _turn_table(self, step: int) -> None:
        self.scene.angle += step
