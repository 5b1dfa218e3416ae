"""The few calls of SDL that pygame does not offer."""

import ctypes
import sys
from collections.abc import Callable
from typing import cast

import pygame


def sdl_function(name: str) -> Callable[..., int] | None:
    """From the copy of SDL that pygame has loaded; None if it cannot be reached."""
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
        return cast(Callable[..., int], getattr(sdl, name))
    except (OSError, AttributeError):
        return None
