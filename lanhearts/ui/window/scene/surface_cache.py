"""Keeps finished pictures for reuse, up to one bound in bytes whatever the window's size."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

import pygame

Given = ParamSpec("Given")


class SurfaceCache:
    """Forgets first what was used longest ago, but nothing of a frame while that is being drawn."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes, self._bytes = most_bytes, 0
        self._pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._in_frame: set[Hashable] | None = None

    def begin_frame(self) -> None:
        """A page that outgrows the bound would otherwise be drawn afresh in every frame."""
        self._in_frame = set()

    def keeps(self, draw: Callable[Given, pygame.Surface]) -> Callable[Given, pygame.Surface]:
        """Like `functools.cache`."""

        @wraps(draw)
        def kept(*given: Given.args, **named: Given.kwargs) -> pygame.Surface:
            key = (draw, given, *named.items())
            if self._in_frame is not None:
                self._in_frame.add(key)
            if key in self._pictures:
                self._pictures.move_to_end(key)
                return self._pictures[key]
            picture = self._pictures[key] = draw(*given, **named)
            self._bytes += _weight(picture)
            while self._bytes > self._most_bytes and not self._is_needed(
                next(iter(self._pictures))
            ):
                self._bytes -= _weight(self._pictures.popitem(last=False)[1])
            return picture

        return kept

    def _is_needed(self, key: Hashable) -> bool:
        within_reason = self._bytes < 8 * self._most_bytes
        return within_reason and self._in_frame is not None and key in self._in_frame

    def clear(self) -> None:
        self._pictures.clear()
        self._bytes = 0


def _weight(picture: pygame.Surface) -> int:
    return picture.width * picture.height * 4 + 1000


surface_cache = SurfaceCache(5_000_000)
