"""The fixed camera, and where a card is in the space before it.

The felt is the plane z = 0, with x to the right and y towards the viewer. One length is one pixel
in the middle of the window.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

CARD_ASPECT = 240 / 336
TILT = math.radians(36)

Point = tuple[float, float]
Quad = tuple[Point, ...]  # a card's top left, top right, bottom right and bottom left


class Pose(NamedTuple):
    """The turns are in radians, and apply in the order flip, spin, lean, yaw."""

    x: float
    y: float
    z: float
    height: float
    spin: float = 0.0  # in the card's own plane, clockwise
    flip: float = 0.0  # about its long axis: 0 is face up, pi face down
    lean: float = 0.0  # raises its far edge
    yaw: float = 0.0  # about the vertical

    def towards(self, other: "Pose", share: float) -> "Pose":
        return Pose(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Camera:
    centre: Point
    distance: float
    tilt: float  # away from looking straight down

    @classmethod
    def of(cls, size: tuple[int, int], flat: bool) -> "Camera":
        return cls((size[0] / 2, size[1] / 2), 1.75 * size[1], 0.0 if flat else TILT)

    def magnification(self, y: float, z: float) -> float:
        return self.distance / (self.distance - y * math.sin(self.tilt) - z * math.cos(self.tilt))

    def project(self, x: float, y: float, z: float = 0.0) -> Point:
        scale = self.magnification(y, z)
        down = y * math.cos(self.tilt) - z * math.sin(self.tilt)
        return self.centre[0] + x * scale, self.centre[1] + down * scale

    def unproject(self, point: Point, z: float = 0.0) -> Point:
        """Where the ray through a pixel is at height `z`."""
        sin, cos, far = math.sin(self.tilt), math.cos(self.tilt), self.distance
        across, down = point[0] - self.centre[0], point[1] - self.centre[1]
        y = (down * (far - z * cos) + far * z * sin) / (far * cos + down * sin)
        return across / self.magnification(y, z), y

    def pose_at(self, point: Point, height_px: float, z: float = 0.0, **turns: float) -> Pose:
        """A card that is seen at `point`, and would be `height_px` high if it faced us."""
        x, y = self.unproject(point, z)
        return Pose(x, y, z, height_px / self.magnification(y, z), **turns)

    def quad(self, pose: Pose) -> Quad:
        half_height, half_width = pose.height / 2, pose.height * CARD_ASPECT / 2
        ax, ay, az = _turned(
            pose, half_width * math.cos(pose.flip), 0, half_width * math.sin(pose.flip)
        )
        dx, dy, dz = _turned(pose, 0, half_height, 0)
        return tuple(
            self.project(
                pose.x + a * ax + d * dx, pose.y + a * ay + d * dy, pose.z + a * az + d * dz
            )
            for a, d in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        )


def _turned(pose: Pose, x: float, y: float, z: float) -> tuple[float, float, float]:
    x, y = rotated(x, y, pose.spin)
    y, z = rotated(y, z, -pose.lean)
    x, y = rotated(x, y, pose.yaw)
    return x, y, z


def rotated(x: float, y: float, angle: float) -> Point:
    sin, cos = math.sin(angle), math.cos(angle)
    return x * cos - y * sin, x * sin + y * cos


def area(quad: Quad) -> float:
    """Below zero when the card shows its back."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = quad
    return ((cx - ax) * (dy - by) - (cy - ay) * (dx - bx)) / 2


def contains(quad: Quad, point: Point) -> bool:
    """For a card that shows its face."""
    return all(
        (bx - ax) * (point[1] - ay) >= (by - ay) * (point[0] - ax)
        for (ax, ay), (bx, by) in zip(quad, (*quad[1:], quad[0]), strict=True)
    )


def point_on(quad: Quad, across: float, down: float) -> Point:
    """A point of a card, given as shares of its width and height."""
    weights = ((1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down)
    return (
        sum(weight * corner[0] for weight, corner in zip(weights, quad, strict=True)),
        sum(weight * corner[1] for weight, corner in zip(weights, quad, strict=True)),
    )
