"""What holds widgets: the register of controls, scrolling areas, pages and dialogs."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.kit.box import Box
from lanhearts.ui.window.kit.canvas import Canvas
from lanhearts.ui.window.kit.controls import Action, Control, Controls, Scroll

_RING = 5  # room for the focus ring at the edge of a scrolling area
SCROLLBAR = 14


class Frames(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls()
        self.now = 0.0
        self.first_frame = True
        self.mouse = (-1, -1)
        self.keyboard = False  # the keyboard was used last, so the focus shows
        self.live = True  # False for a screen that lies under a dialog
        self.wake_at = math.inf
        self.unsettled = False  # something was measured, and the frame must be drawn again
        self._scroll: Scroll | None = None

    def wake_in(self, seconds: float) -> None:
        """Ask for another frame by then; 0 for every frame of an animation."""
        self.wake_at = min(self.wake_at, self.now + seconds)

    def control(
        self, key: str, box: Box, action: Action | None = None, *, default: bool = False
    ) -> Control:
        """Make a box clickable and focusable. A repeated key gets a number: "Join", "Join#2"."""
        unique, count = key, 1
        while self.controls.find(unique):
            count += 1
            unique = f"{key}#{count}"
        rect = self.pixels(box)
        visible = rect.clip(self.surface.get_clip())
        control = Control(unique, rect, visible, action, scroll=self._scroll, default=default)
        self.controls.drawn.append(control)
        return control

    def block(self, box: Box) -> None:
        """Keep clicks on this box from reaching what is beneath."""
        self.control("block", box).focusable = False

    def hovered(self, control: Control) -> bool:
        return self.live and not self.keyboard and control.visible.collidepoint(self.mouse)

    def focused(self, control: Control) -> bool:
        return self.live and self.controls.focus == control.key

    def ring(self, control: Control, radius: float = theme.RADIUS) -> None:
        """Show the focus, if this control has it."""
        if self.keyboard and self.focused(control):
            box = self.units(control.rect).inset(-4)
            self.fill(box, None, radius=radius + 4, edge=theme.FOCUS, width=2.5)

    def measured(self, key: str, height: float) -> None:
        """Note a height for the next frame's layout, and draw again if it is news."""
        self.unsettled |= abs(self.controls.heights.get(key, -1) - height) > 0.5
        self.controls.heights[key] = height

    @contextmanager
    def scroll(self, key: str, box: Box, *, follow: bool = False) -> Iterator[Box]:
        """A column to cut from the top of, however long. With `follow` it stays at its end."""
        outer = box.inset(-_RING)
        area = self.controls.scrolls.setdefault(key, Scroll(self.pixels(outer)))
        at_end = area.offset >= area.limit
        area.rect = self.pixels(outer)
        before = area.offset, bool(area.limit)
        self.controls.drawn_scrolls.append(area)
        top = box.y - area.offset / self.scale
        column = Box(box.x, top, box.w - SCROLLBAR * bool(area.limit), box.h)
        parent, self._scroll = self._scroll, area
        with self.clipping(outer):
            yield column
        self._scroll = parent
        self.measured(key, column.y - top)
        # Most columns end in a gap, which is no reason to scroll.
        spare = theme.GAP + 1 if column.y - top <= box.h + theme.GAP + 1 else 0
        area.content = self.px(column.y - top + 2 * _RING - spare)
        area.move(area.content if follow and at_end else 0)
        self.unsettled |= before != (area.offset, bool(area.limit))
        if area.limit:
            self._scrollbar(key, Box(box.right - 7, box.y, 7, box.h), area)

    def rows(self, key: str, box: Box, count: int, height: float) -> Iterator[tuple[int, Box]]:
        """The rows of a list of any length that are in sight, and one more on each side."""
        step = height + 6
        with self.scroll(key, box) as column:
            first = max(0, int((box.y - column.y) / step) - 1)
            for index in range(first, min(count, first + math.ceil(box.h / step) + 3)):
                yield index, Box(column.x, column.y + index * step, column.w, height)
            column.cut_top(count * step)

    def _scrollbar(self, key: str, track: Box, area: Scroll) -> None:
        length = max(30, track.h * area.rect.h / area.content)
        travel = max(1, track.h - length)

        def drag(position: tuple[int, int], _pressed: bool) -> None:
            share = (position[1] / self.scale - track.y - length / 2) / travel
            area.move(share * area.limit - area.offset)

        control = self.control(f"{key} bar", track.inset(-5, 0))
        control.focusable, control.on_drag = False, drag
        self.fill(track, theme.SUNKEN)
        thumb = Box(track.x, track.y + travel * area.offset / area.limit, track.w, length)
        self.fill(thumb, theme.MUTED if self.hovered(control) else theme.EDGE)
