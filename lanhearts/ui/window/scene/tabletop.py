"""The table's outline, which the lighting draws and the seats are set around."""

import math

import numpy as np
from pygame import Rect

from lanhearts.ui.window.kit.theme import scale_for
from lanhearts.ui.window.scene.camera import Camera, Point

# In a portrait's own coordinates: where the table's edge crosses a seated figure.
SEAT_LINE = 212


def stage_for(size: tuple[int, int]) -> Rect:
    """The part of a window that the game uses: all of it, unless it is very wide or very tall."""
    width, height = size
    stage = Rect(0, 0, min(width, height * 2), min(height, width * 1.3))
    stage.midbottom = (width // 2, height)
    return stage


class Tabletop:
    """A rounded rectangle of felt and its rim: as a player sees it, or `whole` from further off."""

    def __init__(self, size: tuple[int, int], flat: bool, whole: bool) -> None:
        self.size = size
        camera = self.camera = Camera.of(size, flat)
        stage = self.stage = stage_for(size)
        unit = scale_for(size)
        self.scale = min(stage.height, stage.width * 0.75)
        self.rim, self.rim_z = self.scale * 0.056, self.scale * 0.02
        # Pixels to one of a portrait's lengths, for someone who sits at the far side.
        self.figure_scale = (0.74 if whole else 0.68) * min(1.1 * unit, stage.height / 660)
        self.far_px = stage.top + 46 * unit + (SEAT_LINE - 72) * self.figure_scale
        self._far = camera.unproject((0, self.far_px), self.rim_z)[1]
        near = camera.unproject((0, stage.top + stage.height * (1.14 if whole else 1.3)))[1]
        self.middle, self.half_depth = (self._far + near) / 2, (near - self._far) / 2 - self.rim
        half = stage.width * (0.51 if whole else 0.53)
        self.half_width = half / camera.magnification(self.middle, 0) - self.rim
        self.radius = min(self.half_depth, self.half_width * 0.85)
        self._edge = np.array([self._outline(step * math.pi / 96) for step in range(49)]).T

    def _outline(self, angle: float) -> Point:
        """The rim's outer edge round the far right corner, in pixels from the window's middle."""
        outer = self.radius + self.rim
        x = self.half_width - self.radius + outer * math.sin(angle)
        x, y = self.camera.project(x, self._far + outer * (1 - math.cos(angle)), self.rim_z)
        return x - self.camera.centre[0], y

    def edge_at(self, x: float) -> float:
        """How far down the window the table begins, in this column of pixels."""
        return float(np.interp(abs(x - self.camera.centre[0]), *self._edge))

    def nearness(self, y: float) -> float:
        """How much larger things are at this height of the window than at the far side."""
        camera = self.camera
        here = camera.unproject((0, y), self.rim_z)[1]
        return camera.magnification(here, self.rim_z) / camera.magnification(self._far, self.rim_z)
