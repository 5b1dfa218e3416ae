"""Where on the desktop a window fits, in the points in which SDL places windows."""

import ctypes

import pygame

from lanhearts.ui.window.sdl import sdl_function

SMALLEST = (800, 600)
TITLE_BAR, BORDER = 40, 8  # no system's are larger


def usable_area() -> pygame.Rect:
    """The main screen without its taskbar, dock or menu bar."""
    # pygame does not offer this call, and its own sizes are pixels where Windows scales the screen.
    bounds, find = (ctypes.c_int * 4)(), sdl_function("SDL_GetDisplayUsableBounds")
    if find and find(0, bounds) == 0 and min(bounds[2:]) > 0:
        return pygame.Rect(*bounds)
    width, height = next(iter(pygame.display.get_desktop_sizes()), SMALLEST)
    return pygame.Rect(0, 0, width, height - 2 * TITLE_BAR)


def room_in(area: pygame.Rect) -> pygame.Rect:
    """What is left for a window's inside when its frame is on the screen too."""
    return pygame.Rect(
        area.x + BORDER, area.y + TITLE_BAR, area.w - 2 * BORDER, area.h - TITLE_BAR - BORDER
    )


def fitted(size: tuple[int, int], room: pygame.Rect) -> pygame.Rect:
    """A window in the middle of the room, as near to that size as the room allows."""
    window = pygame.Rect((0, 0), [*map(min, map(max, size, SMALLEST), room.size)])
    window.center = room.center
    return window
