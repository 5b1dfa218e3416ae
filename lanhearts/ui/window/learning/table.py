"""The real table with a local game on it, over a band in which the coach speaks."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from lanhearts.coach import LocalGame
from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.controls import ARROWS, PRESS_KEYS, Action
from lanhearts.ui.window.kit.field import letter
from lanhearts.ui.window.learning.runner import Runner
from lanhearts.ui.window.scene import Action as Move
from lanhearts.ui.window.scene import CardRefused, TableScene
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.profile import own_player
from lanhearts.ui.window.table.prompt import REFUSAL_S
from lanhearts.ui.words import lessons
from lanhearts.views import Player, TableView
from lanhearts.views.intents import AskHint

BAND = 92
_HAND_KEYS = (*ARROWS, *PRESS_KEYS, pygame.K_HOME, pygame.K_END)


class Command(NamedTuple):
    icon: str
    label: str
    action: Action | None
    letter: str = ""
    on: bool = False


def learner(app: App) -> Player:
    return replace(own_player(app), name=app.view.name or _("You"))


class LocalTable(Screen):
    own_background = True
    toast_top = 54

    def __init__(self, app: App, game: LocalGame) -> None:
        super().__init__(app)
        self.game, self._runner = game, Runner(app, game)
        self.scene = TableScene(app.ui.surface.get_size(), app.settings, app.sounds)
        self._shown: TableView | None = None
        self._refusal = ("", -math.inf)

    def _tools(self) -> list[Command]:
        """For the bar."""
        may_show = self._any_trick
        muted = self.app.settings.muted
        return [
            Command(
                "cards",
                _("Last trick"),
                self._last_trick if may_show else None,
                "l",
                self.scene.show_last_trick,
            ),
            Command(
                "mute" if muted else "sound",
                _("Sound on") if muted else _("Mute"),
                lambda: self.app.change(muted=not muted),
                "m",
            ),
        ]

    def _corners(self) -> list[Command]:
        return [
            Command("hint", _("Hint"), self._hint if self.game.view.actions.hint else None, "h")
        ]

    def _speak(self, ui: Ui, band: Box) -> None:
        raise NotImplementedError

    def _middle(self, ui: Ui) -> None:
        self._prompt(ui, ui.units(self.scene.layout.prompt))

    @property
    def _any_trick(self) -> bool:
        return bool(self.game.view.deal and self.game.view.deal.tricks)

    def draw(self, ui: Ui) -> None:
        scene, band = self.scene, ui.area.cut_bottom(BAND)
        above = ui.surface.subsurface(0, 0, ui.surface.width, ui.pixels(band).top)
        self._runner.step(ui)
        scene.resize(above.get_size())
        scene.configure(self.app.settings)
        if (view := self.game.view) is not self._shown:
            self._shown = view
            scene.show(view, ui.now)
            scene.show_last_trick &= self._any_trick and not view.must_move
            self.controls.focus_on(None)
        if not ui.keyboard:
            self.controls.focus_on(None)
        if view.must_move or self.game.task:  # or an early Enter would press some button
            hand = ui.control("hand", ui.units(scene.layout.prompt), default=True)
            hand.rect, hand.visible = hand.rect.move(0, hand.rect.h * 2), pygame.Rect()
            hand.on_key = self._hand_key
        scene.focused = ui.keyboard and ui.live and self.controls.focus in ("hand", None)
        scene.draw(above, ui.now)
        ui.block(band)
        ui.fill(band, theme.PANEL, radius=0)
        ui.fill(band.copy().cut_top(2), theme.BRASS, radius=0)
        self._speak(ui, band.inset(12, 9).moved(0, 1).centred(980))
        self._middle(ui)
        self._draw_corners(ui)
        self._draw_bar(ui, ui.units(scene.layout.top_bar).inset(8, 0).centred(height=34))
        if scene.needs_frame(ui.now):
            ui.wake_in(0)
        elif (wake := scene.next_wake(ui.now)) is not None:
            ui.wake_in(wake - ui.now)

    def _say(self, ui: Ui, box: Box, text: str) -> None:
        ui.fill(box, theme.PAPER, radius=12)
        inside = box.inset(12, 3)
        ui.icon(inside.cut_left(28, 10), "hint", theme.INK, 28)
        ui.caption(inside, text, size=18, colour=theme.INK)

    def _buttons(self, ui: Ui, band: Box, buttons: list[tuple[str, Action]], suggest: bool) -> None:
        """In a column at the band's right; the first may be the one to suggest."""
        width = max(150, *(ui.button_width(label, size=15) for label, _action in buttons))
        column = band.cut_right(width, 10).centred(height=44 * len(buttons))
        for box, button in zip(column.rows(len(buttons), 5), buttons, strict=True):
            first = suggest and button is buttons[0]
            ui.button(box, *button, look="primary" if first else "plain", size=15, default=first)

    def _draw_bar(self, ui: Ui, row: Box) -> None:
        box = row.cut_left(ui.button_width(_("Leave"), "back", 14), 6)
        ui.button(box, _("Leave"), self._leave, look="quiet", icon="back", key="back", size=14)
        tools = self._tools()
        boxes = row.cut_right(46 * len(tools) - 6, 10).columns(len(tools), 6)
        for box, (icon, label, action, key, on) in zip(boxes, tools, strict=True):
            look = "chosen" if on else "quiet"
            ui.button(box, label, action, look=look, icon=icon, key=key, size=14, bare=True)
        title = lessons.title(self.game.coaching)
        pill = row.cut_left(min(row.w, ui.width(title, 15) + 24))
        ui.fill(pill, theme.SUNKEN)
        ui.text(pill.inset(4, 0), title, size=15, colour=theme.GOLD, align="centre")

    def _draw_corners(self, ui: Ui) -> None:
        left, right = (ui.units(corner).inset(6) for corner in self.scene.layout.corners)
        boxes = left.cut_left(104).cut_bottom(60), right.cut_right(104).cut_bottom(60)
        for box, command in zip(boxes, self._corners(), strict=False):
            ink = ui.tile(box, command.icon, command.action, look="quiet")
            inside = box.inset(3, 6)
            ui.icon(inside.cut_top(26), command.icon, theme.GOLD if command.action else ink, 24)
            ui.text(inside, command.label, size=14, colour=ink, align="centre")

    def _prompt(self, ui: Ui, box: Box) -> None:
        """Whose turn it is, or why a card was refused, and the button that plays."""
        view, scene, (code, until) = self.game.view, self.scene, self._refusal
        if not (view.must_move or self.game.task):
            return
        if refused := ui.now < until:
            ui.wake_in(until - ui.now)
        usual = self._instruction() * view.must_move or words.status(view)
        text = words.refusal(code, view) if refused else usual
        steady = max(560, ui.width(usual, theme.BODY, True) + 150)
        box = box.centred(steady if view.must_move else ui.width(text, 16) + 40)
        edge = theme.RED if refused else theme.GOLD if view.must_move else theme.LINE
        ui.fill(box, theme.PAPER if refused else theme.SUNKEN, radius=12, edge=edge, width=2)
        inside = box.inset(4)
        if view.must_move:
            card = scene.selected[0].label if scene.selected else ""
            label = _("Play {card}").format(card=card).strip()
            if view.phase == "pass":
                label = f"{_('Pass')} {len(scene.selected)}/{view.rules.pass_size}"
            button = inside.cut_right(max(110, ui.button_width(label)))
            confirm = self._confirm if scene.can_confirm else None
            ui.button(button, label, confirm, look="primary", key="prompt")
        ink = theme.RED if refused else theme.TEXT
        inside = inside.inset(8, -3)
        size = theme.BODY if ui.width(text, theme.BODY, view.must_move) <= inside.w else 14
        ui.caption(inside, text, size=size, colour=ink, bold=view.must_move, align="centre")

    def _instruction(self) -> str:
        """Something to show in place of the usual words for the player's turn."""
        return ""

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN:
            keys = {each.letter: each.action for each in (*self._tools(), *self._corners())}
            action = keys.get(letter(event) or "no letter")
            if action is None or event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI):
                return False
            action()
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.scene.show_last_trick = False
        self._to_scene(event)
        return event.type != pygame.MOUSEMOTION or self.scene.needs_frame(self.app.clock())

    def back(self) -> None:
        if self.scene.show_last_trick:
            self.scene.show_last_trick = False
        else:
            self._leave()

    def _leave(self) -> None:
        self.app.pop(self)

    def _hand_key(self, event: pygame.Event) -> bool:
        if event.key in _HAND_KEYS:
            self.app.ui.keyboard = self.scene.focused = True
            self._to_scene(event)
        return event.key in _HAND_KEYS

    def _to_scene(self, event: pygame.Event) -> None:
        before = self.scene.selected
        moves = self.scene.handle(event, self.app.clock())
        if self.scene.selected != before:
            self._refusal = ("", -math.inf)
        self._make(moves)

    def _confirm(self) -> None:
        self._make(self.scene.confirm(self.app.clock()))

    def _make(self, moves: Iterable[Move]) -> None:
        for move in moves:
            refused = move if isinstance(move, CardRefused) else self.game.send(move)
            self._refusal = ("", -math.inf)
            if refused:
                self._refusal = (refused.code, self.app.clock() + REFUSAL_S)
                self.app.sounds.play("refuse")

    def _hint(self) -> None:
        self.game.send(AskHint())

    def _last_trick(self) -> None:
        self.scene.show_last_trick = not self.scene.show_last_trick
