"""Sends the mouse and the keyboard to the controls of the last frame, and keeps the focus."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

Action = Callable[[], object]
ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
PRESS_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)


@dataclass
class Scroll:
    """A scrolling area, in pixels."""

    rect: pygame.Rect
    content: int = 0
    offset: int = 0

    @property
    def limit(self) -> int:
        return max(0, self.content - self.rect.h)

    def move(self, distance: float) -> bool:
        before, self.offset = self.offset, min(max(round(self.offset + distance), 0), self.limit)
        return self.offset != before

    def reveal(self, rect: pygame.Rect) -> None:
        margin = self.rect.h // 10
        above, below = rect.top - margin - self.rect.top, rect.bottom + margin - self.rect.bottom
        self.move(min(above, 0) or max(below, 0))


@dataclass
class Control:
    key: str
    rect: pygame.Rect
    visible: pygame.Rect  # the part that the mouse can reach
    action: Action | None = None
    on_key: Callable[[pygame.Event], bool] | None = None  # has first call on keys while focused
    on_drag: Callable[[tuple[int, int], bool], object] | None = None  # the flag: just pressed
    scroll: Scroll | None = None
    focusable: bool = True
    default: bool = False
    typing: bool = False


class Controls:
    """One screen's controls. The list is made anew with each frame; the rest lasts."""

    def __init__(self) -> None:
        self.drawn: list[Control] = []
        self.scrolls: dict[str, Scroll] = {}
        self.drawn_scrolls: list[Scroll] = []
        self.heights: dict[str, float] = {}
        self.focus: str | None = None
        self.pressed: str | None = None
        self._chosen = False  # the player moved the focus, so a new default does not take it

    def find(self, key: str | None) -> Control | None:
        return next((control for control in self.drawn if control.key == key), None)

    def at(self, position: tuple[int, int]) -> Control | None:
        return next((c for c in reversed(self.drawn) if c.visible.collidepoint(position)), None)

    def focus_on(self, key: str | None) -> None:
        """None gives the focus back to the screen's default."""
        self.focus, self._chosen = key, key is not None

    def settle(self) -> bool:
        """After a frame: see that something has the focus. True if it had to move."""
        if self._chosen and self.find(self.focus):
            return False
        stops = [control for control in self.drawn if control.focusable]
        first = next((control for control in stops if control.default), stops[0] if stops else None)
        before, self.focus, self._chosen = self.focus, first.key if first else None, False
        return before != self.focus

    def mouse(self, event: pygame.Event, position: tuple[int, int]) -> bool:
        """True if a control took the event."""
        under, held = self.at(position), self.find(self.pressed)
        if event.type == pygame.MOUSEWHEEL:
            areas = [area for area in self.drawn_scrolls if area.rect.collidepoint(position)]
            return any(area.move(-event.y * area.rect.h / 6) for area in reversed(areas))
        if event.type == pygame.MOUSEMOTION:
            if held and held.on_drag:
                held.on_drag(position, False)
            return held is not None
        if event.button != pygame.BUTTON_LEFT:
            return False
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.pressed = under.key if under else None
            if under and under.focusable:
                self.focus_on(under.key)
            if under and under.on_drag:
                under.on_drag(position, True)
            return under is not None
        self.pressed = None
        if held and held is under and held.action and not held.typing:
            held.action()
        return held is not None

    def key(self, event: pygame.Event) -> bool:
        """Move the focus, scroll, or press what is focused."""
        focused = self.find(self.focus)
        area = (focused and focused.scroll) or next(reversed(self.drawn_scrolls), None)
        if event.key == pygame.K_TAB:
            self._tab(focused, -1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif event.key in PRESS_KEYS and focused and focused.action:
            self._chosen = True
            focused.action()
        elif event.key in ARROWS and focused:
            self._step(focused, ARROWS[event.key], area)
        elif area and event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            area.move(area.rect.h * (0.85 if event.key == pygame.K_PAGEDOWN else -0.85))
        elif area and event.key in (pygame.K_HOME, pygame.K_END):
            area.move(area.content * (1 if event.key == pygame.K_END else -1))
        else:
            return False
        return True

    def _go(self, control: Control) -> None:
        self.focus_on(control.key)
        if control.scroll:
            control.scroll.reveal(control.rect)

    def _tab(self, focused: Control | None, step: int) -> None:
        stops = [control for control in self.drawn if control.focusable]
        if stops:
            here = stops.index(focused) if focused in stops else -step
            self._go(stops[(here + step) % len(stops)])

    def _step(self, focused: Control, way: tuple[int, int], area: Scroll | None) -> None:
        """Go to the nearest control that way; finish a scrolling area before leaving it."""
        ahead = [
            (distance, index)
            for index, control in enumerate(self.drawn)
            if control.focusable and (control.visible or control.scroll is focused.scroll)
            if (distance := _distance(focused.rect, control.rect, way)) is not None
        ]
        inside = [each for each in ahead if self.drawn[each[1]].scroll is focused.scroll]
        if way[1] and focused.scroll and inside:
            ahead = inside
        elif way[1] and area:
            only_text = all(control.scroll is not area for control in self.drawn)
            if (focused.scroll or only_text) and area.move(way[1] * area.rect.h / 6):
                return
        if ahead:
            self._go(self.drawn[min(ahead)[1]])


def _distance(start: pygame.Rect, end: pygame.Rect, way: tuple[int, int]) -> float | None:
    """How far `end` lies in a direction, with straying sideways dearer; None if it does not."""
    gaps = (
        max(end.left - start.right, start.left - end.right),
        max(end.top - start.bottom, start.top - end.bottom),
    )
    shift = (end.centerx - start.centerx, end.centery - start.centery)
    along, aside = (0, 1) if way[0] else (1, 0)
    if shift[along] * way[along] <= 0 or gaps[along] < -2:
        return None
    straying = 20 if way[0] else 0.5
    return gaps[along] + straying * max(0, gaps[aside]) + 0.02 * abs(shift[aside])
