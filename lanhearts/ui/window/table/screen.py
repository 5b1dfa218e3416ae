"""The match: the 3D table, with its bar, its prompt and its keys."""

import math
import random
from collections.abc import Iterable
from functools import partial

import pygame
from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.controls import ARROWS, PRESS_KEYS
from lanhearts.ui.window.kit.field import letter
from lanhearts.ui.window.scene import Action, CardRefused, TableScene
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.chat import ChatDialog
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.ui.window.table.aftermath import Aftermath, is_scored
from lanhearts.ui.window.table.bar import BarNotice, Command, draw_bar
from lanhearts.ui.window.table.holds import hold_notice, hold_panel
from lanhearts.ui.window.table.menu import TableMenu
from lanhearts.ui.window.table.prompt import Prompt
from lanhearts.ui.window.table.scores import ScoreSheet
from lanhearts.ui.window.table.summary import deal_summary
from lanhearts.ui.window.table.tips import Tips
from lanhearts.views import ChatLine, TableView
from lanhearts.views.intents import AskHint, PlayCard, Proceed, TeaBreak

# Were it always as quick, the others could tell when there was no choice.
FORCED_AFTER_S = (0.9, 4.0, 1.4)  # the least, the most and the likeliest
_HAND_KEYS = (*ARROWS, *PRESS_KEYS, pygame.K_HOME, pygame.K_END)


class TableScreen(Screen):
    own_background = True
    toast_top = 54

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.scene = TableScene(app.ui.surface.get_size(), app.settings, app.sounds)
        self._aftermath = Aftermath(app, self.scene)
        self.prompt = Prompt(app, self.scene, self._confirm, self._aftermath.celebrate)
        self.tips = Tips(app)
        self._shown: TableView | None = None
        self._question: object = None
        self._forced_at = math.inf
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
        summed_up_s = self._aftermath.summed_up_s(ui, table)
        scene.show_plates = summed_up_s is None
        scene.draw(ui.surface, ui.now)
        self._middle(ui, table, summed_up_s)
        self._corners(ui, table)
        bar, notice = ui.units(scene.layout.top_bar), self._notice(table)
        commands = self._commands() | {"menu": self.back}
        draw_bar(self.app, ui, bar, commands, notice, last_trick_shown=scene.show_last_trick)
        if scene.needs_frame(ui.now):
            ui.wake_in(0)
        elif (wake := scene.next_wake(ui.now)) is not None:
            ui.wake_in(wake - ui.now)

    def _follow(self, ui: Ui, table: TableView) -> None:
        app, scene, deal = self.app, self.scene, table.deal
        scene.resize(ui.surface.get_size())
        scene.configure(app.settings)
        if table is not self._shown:
            if self._shown and table.claimed not in (None, self._shown.claimed):
                scene.say(table.claimed or 0, _("The rest are mine!"), ui.now)
            self._shown = table
            scene.show(table, ui.now)
        question = (
            table.turn_id,
            table.must_move,
            deal and (deal.attempt, deal.passing, deal.position.plays),
        )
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
                app.send(PlayCard(deal.legal[0], table.turn_id))

    def _notice(self, table: TableView) -> BarNotice | None:
        if table.hold:
            return None if table.phase == "over" else hold_notice(self.app)
        return self.tips.notice if self.app.settings.tips and table.hints else None

    def _middle(self, ui: Ui, table: TableView, summed_up_s: float | None) -> None:
        app, layout = self.app, self.scene.layout
        if summed_up_s is not None:
            self.prompt.draw(ui, deal_summary(ui, layout, table, app.settings, summed_up_s))
        elif not is_scored(table):  # nothing is to be pressed before the summary has been seen
            self.prompt.draw(ui, ui.units(layout.prompt))
        if table.hold and table.phase != "over":
            x, y = layout.middle
            hold_panel(app, ui, Box(x / ui.scale - 300, y / ui.scale - 200, 600, 400))

    def _commands(self) -> dict[str, Command]:
        """What each letter does now; the buttons do the same."""
        app, table = self.app, self.app.table
        may, tea = table.actions, TeaBreak(on=table.actions.call_break)
        any_trick = self.scene.show_last_trick or (table.deal and table.deal.tricks)
        return {
            "h": self._hint if may.hint else None,
            "l": self._last_trick if any_trick else None,
            "s": partial(app.open, ScoreSheet),
            "c": partial(app.open, ChatDialog),
            "r": lambda: app.push(RulesDialog(app, table.rules)),
            "t": partial(app.send, tea) if may.call_break or may.end_break else None,
            "m": lambda: app.change(muted=not app.settings.muted),
            "v": partial(self._turn_table, 1) if table.you is None else None,
        }

    def _corners(self, ui: Ui, table: TableView) -> None:
        left, right = (ui.units(corner).inset(8) for corner in self.scene.layout.corners)
        commands, chat = self._commands(), _("Chat") + f" ({self._unread})" * bool(self._unread)
        first = ("eye", _("Next seat"), "v") if table.you is None else ("hint", _("Hint"), "h")
        boxes = left.cut_left(104).cut_bottom(64), right.cut_right(104).cut_bottom(64)
        for box, (icon, label, key) in zip(boxes, (first, ("chat", chat, "c")), strict=True):
            if key == "h" and not table.hints:
                continue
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
        elif self.controls.find("continue") and not table.hold:
            self.app.send(Proceed())
        elif shown := [key for key in ("remedy", *self.prompt.keys) if self.controls.find(key)]:
            self.app.ui.keyboard = True
            self.controls.focus_on(shown[0])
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
                self.app.send(replace(action, turn_id=self.app.table.turn_id))

    def _hint(self) -> None:
        self.prompt.hint_asked = True
        self.prompt.forgive()
        self.controls.focus_on(None)
        self.app.send(AskHint())

    def _last_trick(self) -> None:
        self.scene.show_last_trick = not self.scene.show_last_trick

    def _turn_table(self, step: int) -> None:
        self.scene.angle += step
