"""How the cards of a trick lie: each towards its player, as large as the room allows."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pygame import Rect

from lanhearts.ui.window.scene.camera import Camera, Point, Pose

Petal = tuple[float, float, float]  # across and down in card heights, and degrees of turn

_BOTTOM, _TOP = (0, 0.53, 0), (0, -0.53, 0)
# The cards on the left, from the bottom up. A second pattern is for a narrow window.
_LEFT: dict[int, list[tuple[Petal, ...]]] = {
    3: [((-0.72, -0.5, -24),)],
    4: [((-1.04, -0.16, -28),)],
    5: [((-1.52, 0.06, -36), (-0.54, -0.54, -14)), ((-1.1, 0.56, -30), (-0.54, -0.54, -14))],
    6: [((-1.84, 0.16, -40), (-0.95, -0.42, -20)), ((-1.14, 0.62, -30), (-0.93, -0.46, -16))],
}


class Rosette(NamedTuple):
    camera: Camera
    middle: Point
    card_px: float
    petals: tuple[Petal, ...]

    @classmethod
    def fitted(
        cls, camera: Camera, middle: Point, most_px: float, seats: int, taken: Sequence[Rect]
    ) -> "Rosette":
        patterns = [
            (_BOTTOM, *left, *[_TOP][seats % 2 :], *((-x, y, -turn) for x, y, turn in left[::-1]))
            for left in _LEFT[seats]
        ]
        # The wide pattern points at the players better, which is worth slightly smaller cards.
        sizes = ((step + 3 * bool(n), step, n) for step in range(24) for n in range(len(patterns)))
        tried = [
            cls(camera, middle, most_px * 0.97**step, patterns[n]) for _, step, n in sorted(sizes)
        ]
        return next((each for each in tried if each._is_clear_of(taken)), tried[-1])

    def pose(self, place: int, askew: float = 0.0) -> Pose:
        across, down, degrees = self.petals[place]
        pose = self.camera.pose_at(self.middle, self.card_px, spin=math.radians(degrees) + askew)
        return pose._replace(x=pose.x + across * pose.height, y=pose.y + down * pose.height)

    def _is_clear_of(self, taken: Sequence[Rect]) -> bool:
        quads = (self.camera.quad(self.pose(place)) for place in range(len(self.petals)))
        sides = (side for quad in quads for side in pairwise((*quad, quad[0])))
        return not any(rect.clipline(side) for side in sides for rect in taken)
