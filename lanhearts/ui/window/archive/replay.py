"""The replay screen: any deal on the 3D table, card by card, with all hands open."""

from collections.abc import Callable
from functools import partial

import pygame

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.archive.cursor import Cursor
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.controls import Action
from lanhearts.ui.window.scene import TableScene
from lanhearts.ui.window.screen import Screen
from lanhearts.views import TableView

_CARD_S, _TRICK_S = 0.8, 1.7


class ReplayScreen(Screen):
    own_background = True

    def __init__(self, app: App, view: TableView, deal_index: int = 0) -> None:
        super().__init__(app)
        self.cursor = Cursor(view, deal_index)
        people = (seat for seat, each in enumerate(self.cursor.result.players) if each.person)
        self.seat = next(people, 0) if view.you is None else view.you  # at the bottom
        self.playing = False
        self._moved_at = 0.0
        self._notes: dict[tuple[int, int], Callable[[], str]] = {}
        self._shown: object = None
        self._scene: TableScene | None = None

    def point_out(self, seat: int, play: int | None, note: Callable[[], str]) -> None:
        """Go to the moment before a play, or with None the pass, and caption it with a note."""
        cursor = self.cursor
        cursor.go(cursor.moments.before(play))
        self.seat, self._notes[cursor.deal_index, cursor.moment] = seat, note

    def draw(self, ui: Ui) -> None:
        self._play_on(ui)
        layout = self._draw_table(ui).layout
        self._top_bar(ui, ui.units(layout.top_bar))
        self._caption(ui, ui.units(layout.prompt))
        self._corners(ui, *(ui.units(corner).inset(6, 5) for corner in layout.corners))

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self._step(-1 if event.y > 0 else 1)
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            seat = self._scene.seat_at(event.pos) if self._scene else None
            self.seat = self.seat if seat is None else seat
            return seat is not None
        action = self._keys().get(event.key) if event.type == pygame.KEYDOWN else None
        if action:
            # These keys move no focus, so its ring and tip would only cover the table.
            self.app.ui.keyboard = False
            action()
        return action is not None

    def _keys(self) -> dict[int, Action | None]:
        return {
            pygame.K_LEFT: partial(self._step, -1),
            pygame.K_RIGHT: partial(self._step, 1),
            pygame.K_UP: partial(self._step, -1, trick=True),
            pygame.K_DOWN: partial(self._step, 1, trick=True),
            pygame.K_PAGEUP: self._deal_turner(-1),
            pygame.K_PAGEDOWN: self._deal_turner(1),
            pygame.K_HOME: partial(self._go, 0),
            pygame.K_END: partial(self._go, len(self.cursor.moments)),
            pygame.K_SPACE: self._toggle,
            pygame.K_v: self._turn,
            pygame.K_r: None if self._notes else self._review,
        }

    def _step(self, way: int, *, trick: bool = False) -> None:
        self.playing = False
        self.cursor.step(way, trick=trick)

    def _go(self, moment: int) -> None:
        self.playing = False
        self.cursor.go(moment)

    def _deal_turner(self, way: int) -> Action | None:
        cursor = self.cursor
        return partial(cursor.open_deal, cursor.deal_index + way) if cursor.has_deal(way) else None

    def _toggle(self) -> None:
        self.playing = not self.playing
        if self.playing and self.cursor.can_step(1):
            self.cursor.step(1)
        elif self.playing:
            self.cursor.go(0)
        self._moved_at = self.app.clock()

    def _turn(self) -> None:
        self.seat = (self.seat + 1) % self.cursor.match.rules.players

    def _review(self) -> None:
        from lanhearts.ui.window.archive.review import ReviewScreen  # each opens the other

        self.playing = False
        self.app.push(ReviewScreen(self.app, self.cursor.match, self.cursor.deal_index, self.seat))

    def _play_on(self, ui: Ui) -> None:
        cursor = self.cursor
        pause_s = (_CARD_S if cursor.deal.trick else _TRICK_S) / self.app.settings.speed
        if self.playing and ui.now >= self._moved_at + pause_s:
            cursor.go(cursor.moment + 1)
            self._moved_at = ui.now
            ui.wake_in(0)
        self.playing &= not cursor.at_end
        if self.playing:
            ui.wake_in(self._moved_at + pause_s - ui.now)

    def _draw_table(self, ui: Ui) -> TableScene:
        size, cursor = ui.surface.get_size(), self.cursor
        if self._scene is None:
            self._scene = TableScene(size, self.app.settings, self.app.sounds, open_hands=True)
        scene = self._scene
        scene.resize(size)
        if self._shown != (place := (cursor.deal_index, cursor.moment, self.seat)):
            self._shown, scene.angle = place, self.seat
            scene.show(cursor.table(self.seat), ui.now)
        scene.draw(ui.surface, ui.now)
        if scene.needs_frame(ui.now):
            ui.wake_in(0)
        elif (wake_at := scene.next_wake(ui.now)) is not None:
            ui.wake_in(wake_at - ui.now)
        return scene

    def _top_bar(self, ui: Ui, bar: Box) -> None:
        cursor = self.cursor
        bar = bar.inset(8, 0).centred(height=36)
        back = bar.cut_left(ui.button_width(_("Back"), "back"), 10)
        middle = bar.cut_left(250)  # the window's own middle has someone's head in it
        ui.button(back, _("Back"), self.back, look="quiet", icon="back", key="back")
        for box, way, label, icon in (
            (middle.cut_left(40), -1, _("Previous deal") + " (PgUp)", "left"),
            (middle.cut_right(40), 1, _("Next deal") + " (PgDn)", "right"),
        ):
            turn = self._deal_turner(way)
            ui.button(box, label, turn, look="quiet", icon=icon, key=f"deal {way:+}", bare=True)
        title = _("Deal {number} of {count}").format(
            number=cursor.deal_index + 1, count=len(cursor.match.results)
        )
        ui.text(middle.inset(6, 0), title, size=15, bold=True, align="centre")
        if not self._notes:
            box = bar.cut_right(ui.button_width(_("Review"), "hint"))
            ui.button(box, _("Review"), self._review, icon="hint", key="review")
            name = words.player_name(cursor.result.players[self.seat])
            ui.name_it(_("Ask the expert about the moves of {name}").format(name=name) + " (R)")

    def _caption(self, ui: Ui, box: Box) -> None:
        note = self._notes.get((self.cursor.deal_index, self.cursor.moment))
        text = note() if note else self.cursor.caption(self.seat)
        # A long verdict grows upward over the table rather than lose its end.
        spare = max(0, ui.height(text, box.w - 24, 13) - (box.h - 18))
        box = Box(box.x, box.y - spare, box.w, box.h + spare)
        ui.fill(box, theme.SUNKEN, edge=theme.GOLD if note else theme.LINE)
        inside = box.inset(12, 1)
        self._timeline(ui, inside.cut_bottom(16))
        ui.caption(inside, text, size=15, colour=theme.GOLD if note else theme.TEXT, align="centre")

    def _timeline(self, ui: Ui, box: Box) -> None:
        """A bar to drag along, with a dot for each trick and a larger red one if it had points."""
        moments = self.cursor.moments
        step = box.w / max(1, len(moments) - 1)

        def drag(position: tuple[int, int], _pressed: bool) -> None:
            self._go(round((position[0] / ui.scale - box.x) / step))

        def dot(moment: int, size: float, colour: theme.Colour) -> None:
            x, y = box.x + moment * step, box.centre[1]
            ui.fill(Box(x - size / 2, y - size / 2, size, size), colour)

        control = ui.control("timeline", box.inset(-10, -6))
        control.focusable, control.on_drag = False, drag
        track = box.centred(height=3)
        ui.fill(track, theme.LINE)
        ui.fill(track.cut_left(self.cursor.moment * step), theme.GOLD)
        for number, trick in enumerate(moments.last.tricks, 1):
            ended = moments.before(number * len(trick.plays))
            dot(ended, *((8, theme.BAD) if trick.points else (5, theme.EDGE)))
        dot(self.cursor.moment, 12, theme.PAPER if ui.hovered(control) else theme.GOLD)

    def _corners(self, ui: Ui, left: Box, right: Box) -> None:
        (turn, back), (play, on) = left.rows(2, 6), right.rows(2, 6)
        label = _("Turn the table") + " (V)"
        ui.button(turn, label, self._turn, look="quiet", icon="swap", key="turn", bare=True)
        label, icon = (_("Pause"), "pause") if self.playing else (_("Play it through"), "play")
        ui.button(play, f"{label} (Space)", self._toggle, icon=icon, key="play", bare=True)
        steps = (
            (-1, True, "first", _("Previous trick") + " (↑)"),
            (-1, False, "left", _("Previous card") + " (←)"),
            (1, False, "right", _("Next card") + " (→)"),
            (1, True, "last", _("Next trick") + " (↓)"),
        )
        boxes = *back.columns(2, 6), *on.columns(2, 6)
        for box, (way, trick, icon, label) in zip(boxes, steps, strict=True):
            action = partial(self._step, way, trick=trick) if self.cursor.can_step(way) else None
            main, key = icon == "right", f"{'trick' if trick else 'card'} {way:+}"
            look = "primary" if main else "plain"
            ui.button(box, label, action, look=look, icon=icon, key=key, default=main, bare=True)
