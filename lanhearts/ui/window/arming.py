"""No control acts in the moment that it appears: that press was meant for what was there before."""

import math
from collections.abc import Iterable

import pygame

from lanhearts.ui.window.kit.controls import Control

ARMING_S = 0.35


class Arming:
    def __init__(self) -> None:
        self._screen: object = None
        self._seen: dict[str, tuple[pygame.Rect, float]] = {}  # where, and since when

    def note(self, screen: object, controls: Iterable[Control], now: float) -> None:
        """After each frame. A control that has moved to another place is a new one there."""
        if self._screen is None:  # nothing was there before the window's first frame
            now = -math.inf
        before = self._seen if screen is self._screen else {}
        self._screen, self._seen = screen, {}
        for control in controls:
            place = control.rect.move(0, control.scroll.offset if control.scroll else 0)
            was, since = before.get(control.key, (place, now))
            self._seen[control.key] = place, since if was.collidepoint(place.center) else now

    def armed_at(self, control: Control) -> float:
        """Typing and dragging lose nothing, so they need not wait."""
        if control.action is None or control.typing or control.key not in self._seen:
            return -math.inf
        return self._seen[control.key][1] + ARMING_S
