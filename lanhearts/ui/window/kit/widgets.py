"""The widgets. A screen calls them in each frame; their actions run later, on a click or a key."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import pygame

from lanhearts.i18n import _
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.kit.box import Box
from lanhearts.ui.window.kit.canvas import Align
from lanhearts.ui.window.kit.controls import ARROWS, Action
from lanhearts.ui.window.kit.field import Field
from lanhearts.ui.window.kit.frames import Frames

T = TypeVar("T")


class Ui(Frames):
    tip: tuple[str, Box] | None
    qr_code: pygame.Rect | None  # where one is drawn; a camera needs all of it

    def button_width(self, label: str, icon: str = "", size: float = theme.BODY) -> float:
        return self.width(label, size, bold=True) + (size + 12) * bool(icon) + 28

    def button(
        self,
        box: Box,
        label: str,
        action: Action | None,
        *,
        look: str = "plain",
        icon: str = "",
        key: str = "",
        size: float = theme.BODY,
        default: bool = False,
        bare: bool = False,
    ) -> None:
        """No action is a disabled button. `bare` shows only the icon, and the label as a tip."""
        ink = self.tile(box, key or label, action, look=look, default=default)
        if bare:
            self.icon(box, icon, ink, size + 4)
            self.name_it(label)
            return
        inside, bold = box.inset(8, 2), look in ("primary", "chosen")
        if icon and self.widest_word(label, 12, bold) + size + 12 > inside.w:
            icon = ""  # rather than break a word
        if icon:
            inside = inside.centred(self.width(label, size, bold) + size + 13)
            self.icon(inside.cut_left(size + 4, 8), icon, ink, size + 4)
        align: Align = "left" if icon else "centre"
        self.caption(inside, label, size=size, colour=ink, bold=bold, align=align)

    def tile(
        self, box: Box, key: str, action: Action | None, *, look: str = "row", default: bool = False
    ) -> theme.Colour:
        """A button with nothing on it, such as a row of a list. Returns the colour to write in."""
        style = theme.LOOKS[look if action or look == "row" else "disabled"]
        control = self.control(key, box, action, default=default)
        control.focusable = action is not None
        hovered = action is not None and self.hovered(control)
        if action and look in ("plain", "primary", "danger"):
            self.fill(box.moved(0, 2), (4, 14, 11))
        sunk = hovered and self.controls.pressed == control.key
        fill = style.hover if hovered else style.fill
        self.fill(box.moved(0, 1.5 * sunk), fill, edge=style.edge)
        self.ring(control)
        return style.ink

    def name_it(self, label: str) -> None:
        """Give the control just drawn a tip, shown while it is pointed at."""
        control = self.controls.drawn[-1]
        if self.hovered(control) or (self.keyboard and self.focused(control)):
            self.tip = label, self.units(control.rect)

    def begin(self, surface: pygame.Surface) -> None:
        super().begin(surface)
        self.tip = self.qr_code = None

    def draw_tip(self) -> None:
        """Name the icon that is pointed at, above everything else."""
        if self.tip:
            label, near = self.tip
            width = self.width(label, 14) + 20
            x = min(max(4, near.centre[0] - width / 2), self.area.right - width - 4)
            y = near.bottom + 8 if near.bottom + 44 < self.area.bottom else near.y - 36
            self.fill(Box(x, y, width, 28), theme.PAPER, radius=6)
            self.text(Box(x, y, width, 28), label, size=14, colour=theme.INK, align="centre")

    def toggle(self, box: Box, label: str, on: bool, changed: Callable[[bool], object]) -> None:
        self.tile(box, label, partial(changed, not on))
        inside = box.inset(12, 2)
        track = inside.cut_right(46, 10).centred(height=24)
        self.caption(inside, label)
        self.fill(track, theme.GOLD if on else theme.SUNKEN, radius=12, edge=theme.EDGE)
        knob = (track.cut_right(24) if on else track.cut_left(24)).inset(3)
        self.fill(knob, theme.INK if on else theme.MUTED, radius=9)
        if on:
            self.icon(track.moved(2, 0), "check", theme.INK, 14)

    def choice(
        self,
        box: Box,
        key: str,
        options: Mapping[T, str],
        value: object,
        changed: Callable[[T], object],
        *,
        size: float = 15,
    ) -> None:
        """All the options side by side, the chosen one light. Their keys are "key:value"."""
        self.fill(box, theme.SUNKEN, edge=theme.LINE)
        inside = box.inset(3)
        needs = [self.width(label, size, True) + 26 for label in options.values()]
        room = inside.w - 3 * (len(needs) - 1)
        if max(needs) * len(needs) <= room:
            needs = [1] * len(needs)
        share = room / sum(needs)
        for (option, label), need in zip(options.items(), needs, strict=True):
            cell, chosen = inside.cut_left(need * share, 3), option == value
            look = "chosen" if chosen else "row"
            ink = self.tile(cell, f"{key}:{option}", partial(changed, option), look=look)
            self.caption(
                cell.inset(4, 0), label, size=size, colour=ink, bold=chosen, align="centre"
            )

    def slider(self, box: Box, key: str, share: float, changed: Callable[[float], object]) -> None:
        """From 0 to 1 in tenths, by dragging or by the left and right arrows."""
        control, track = self.control(key, box), box.inset(14, 0).centred(height=6)

        def move_to(wanted: float) -> None:
            if (tenths := round(min(1.0, max(0.0, wanted)), 1)) != share:
                changed(tenths)

        def step(event: pygame.Event) -> bool:
            way = ARROWS.get(getattr(event, "key", 0), (0, 0))[0]
            if way:
                move_to(share + way / 10)
            return bool(way)

        control.on_key = step
        control.on_drag = lambda at, _pressed: move_to((at[0] / self.scale - track.x) / track.w)
        self.fill(track, theme.SUNKEN, edge=theme.EDGE)
        self.fill(filled := track.copy().cut_left(track.w * share), theme.GOLD)
        knob = Box(filled.right - 11, box.centre[1] - 11, 22, 22)
        self.fill(knob, theme.PAPER if self.hovered(control) else theme.GOLD, radius=11)
        self.ring(control)

    def field(
        self,
        box: Box,
        key: str,
        field: Field,
        *,
        hint: str = "",
        submit: Action | None = None,
        default: bool = False,
        size: float = theme.BODY,
    ) -> None:
        control = self.control(key, box, submit, default=default)
        inside, focused = box.inset(12, 6), self.focused(control)

        def offset(index: int) -> float:
            return self.width(field.text[:index], size)

        def drag(position: tuple[int, int], pressed: bool) -> None:
            x = position[0] / self.scale - inside.x + field.shift
            nearest = min(range(len(field.text) + 1), key=lambda index: abs(offset(index) - x))
            field.place(nearest, extend=not pressed)

        control.on_key, control.on_drag, control.typing = field.handle, drag, True
        edge = theme.FOCUS if focused else theme.EDGE
        self.fill(box, theme.SUNKEN, edge=edge, width=2 if focused else 1)
        shown = field.text[: field.caret] + field.composing + field.text[field.caret :]
        if not shown:
            self.text(inside.inset(3, 0), hint, size=size - 1, colour=theme.MUTED)
        caret = self.width(shown[: field.caret + len(field.composing)], size)
        field.shift = max(0, min(field.shift, caret - 30), caret - inside.w + 2) * focused
        line = inside.moved(-field.shift, 0)
        with self.clipping(inside.inset(-2)):
            start, end = map(offset, field.selection)
            if focused:
                self.fill(Box(line.x + start, line.y, end - start, line.h), theme.LINE, radius=2)
                self.fill(Box(line.x + caret, line.y + 2, 2, line.h - 4), theme.GOLD, radius=0)
            if field.composing:
                begun = offset(field.caret)
                self.rule(Box(line.x + begun, line.bottom - 2, caret - begun, 1), theme.TEXT)
            line.w = self.width(shown, size) + 4
            self.text(line, shown, size=size)

    def heading(self, column: Box, title: str) -> None:
        """A section's title, cut from the top of `column`."""
        self.text(column.cut_top(22, 6), title, colour=theme.GOLD, bold=True)

    def page(
        self,
        title: str,
        back: Action,
        *,
        width: float = 1000,
        height: float = 720,
        label: str = "",
        spare: float = 0,
    ) -> Box:
        """A title with a Back button, and `spare` room, over a panel. Returns its inside."""
        area = self.area.inset(16, 14).centred(width)
        area = area.cut_top(min(area.h, height))
        bar, label = area.cut_top(theme.ROW, 12), label or _("Back")
        button = bar.cut_left(self.button_width(label, "back"), 16)
        self.button(button, label, back, icon="back", look="quiet", key="back")
        bar.cut_right(spare)
        self.text(bar, title, size=theme.TITLE, bold=True)
        return self.panel(area)

    @contextmanager
    def dialog(
        self, title: str, close: Action | None, *, width: float = 480, footer: float = 0
    ) -> Iterator[tuple[Box, Box]]:
        """A panel as tall as what is cut from its column, and a footer that never scrolls."""
        self.dim()
        self.control("outside", self.area, close).focusable = False
        head = max(34, self.height(title, width - 2 * theme.PAD - 44, theme.LARGE + 2, True))
        frame = 2 * theme.PAD + head + 12 + (footer + 14 if footer else -theme.GAP)
        box = self.area.inset(14).centred(width, self.controls.heights.get("dialog", 0) + frame)
        self.block(box)
        inside = self.panel(box)
        bar = inside.cut_top(head, 12)
        corner = bar.cut_right(34, 10).cut_top(34)
        self.caption(bar, title, size=theme.LARGE + 2, bold=True)
        foot = inside.cut_bottom(footer, 14 if footer else 0)
        with self.scroll("dialog", inside) as column:
            yield column, foot
        if close:
            self.button(
                corner, _("Close"), close, look="quiet", icon="close", key="close", bare=True
            )
