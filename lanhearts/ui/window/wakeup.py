"""Sleeping until there is input or news, without waking to look for either."""

import ctypes
import math
import threading
from contextlib import suppress

import pygame

from lanhearts.ui.window.sdl import sdl_function

WOKEN = pygame.event.custom_type()
_LONGEST_S = 1.0  # Python sees Ctrl-C only once the wait is over
_NAP_S = 0.01


class Wakeup(threading.Event):
    """Setting it, from any thread, also ends `sleep`."""

    def __init__(self) -> None:
        super().__init__()
        # pygame's own wait for an event wakes every millisecond; SDL's leaves it to the system.
        self._wait_for_event = sdl_function("SDL_WaitEventTimeout")

    def set(self) -> None:
        super().set()
        with suppress(pygame.error):  # the window has closed
            pygame.event.post(pygame.Event(WOKEN))

    def sleep(self, seconds: float) -> None:
        """For at most so long. The event that ends it stays in pygame's queue."""
        if self._wait_for_event is None:
            self.wait(min(seconds, _NAP_S))
        else:
            self._wait_for_event(None, ctypes.c_int(math.ceil(min(seconds, _LONGEST_S) * 1000)))
