"""Where everything goes, for one window size and one number of seats.

A `place` is a seat counted clockwise from the bottom of the window.
"""

import math
from dataclasses import dataclass

from pygame import Rect

from lanhearts.ui.window.kit.theme import scale_for
from lanhearts.ui.window.scene.camera import CARD_ASPECT, Camera, Point, Pose, rotated

RAISE = 0.14  # how far a chosen card stands out of the hand, as a share of its height

# For each place but the bottom one: the side of the window, and how far down it, from 0 to 1.
_SEATINGS = {
    3: ((-1, 0.3), (1, 0.3)),
    4: ((-1, 0.55), (0, 0), (1, 0.55)),
    5: ((-1, 0.85), (-0.48, 0), (0.48, 0), (1, 0.85)),
    6: ((-1, 1), (-1, 0.08), (0, 0), (1, 0.08), (1, 1)),
}
# For each place: where its card lies in a trick, in steps from the middle.
_TRICKS = {
    3: ((0, 0.9), (-0.9, -0.7), (0.9, -0.7)),
    4: ((0, 1), (-1, 0), (0, -1), (1, 0)),
    5: ((0, 1), (-1, 0.85), (-0.52, -1), (0.52, -1), (1, 0.85)),
    6: ((0, 1), (-1, 0.97), (-1, -0.97), (0, -1), (1, -0.97), (1, 0.97)),
}


def stage_for(size: tuple[int, int]) -> Rect:
    """The part of a window that the game uses: all of it, unless it is very wide or very tall."""
    width, height = size
    stage = Rect(0, 0, min(width, height * 2), min(height, width * 1.1))
    stage.midbottom = (width // 2, height)
    return stage


@dataclass(frozen=True)
class Place:
    plate: Rect
    side: float  # -1 is the left of the window, 1 the right
    pile: Point
    slot: Point  # its card in a trick


class Layout:
    def __init__(self, size: tuple[int, int], seats: int, tv: bool, flat: bool) -> None:
        width, height = self.size = size
        self.tv, self.camera, self.stage = tv, Camera.of(size, flat), stage_for(size)
        unit = self.unit = scale_for(size)
        self.top_bar = Rect(0, 0, width, math.ceil(max(44, 0.07 * height, 46 * unit)))
        corner = Rect(0, 0, max(0.14 * width, 100 * unit), max(0.12 * height, 90 * unit))
        self.corners = (
            corner.move_to(bottomleft=(0, height)),
            corner.move_to(bottomright=(width, height)),
        )
        roomy = min(1.0, max(0.0, (self.stage.width / unit - 800) / 370))
        self.plate_unit = unit * (1 + 0.16 * roomy * (seats < 6) if tv else 1)
        self._plate = Rect(0, 0, (170 + 34 * roomy) * self.plate_unit, 54 * self.plate_unit)
        self.tab_px = round(18 * self.plate_unit)
        self._fan_px = round(50 * self.plate_unit)
        self._margin = round((8 + 14 * roomy) * unit)
        self._top = max(self.top_bar.bottom, self.stage.top) + round(3 * unit)

        self._hand_span = min(width - 2 * corner.width - 26 * unit, self.stage.width * 0.72)
        self.card_px = round(min(0.275 * self.stage.height, self._hand_span * 0.3))
        self.hand_top = height - round(self.card_px * 0.93)
        self.prompt, own = self._bottom_row()
        self.marker = Rect(0, 0, 104 * unit, 66 * unit)
        self.marker.center = (
            round((self.stage.right + width / 2 + self._hand_span / 2) / 2 + 4 * unit),
            corner.move_to(bottom=height).top - round(35 * unit),
        )

        far = self._top + self._fan_px + self._plate.height + self.tab_px
        near = (own.top - self._fan_px if tv else self.prompt.top) - 4 * unit
        self.middle = (width / 2, (far + near) / 2)
        squash = math.cos(self.camera.tilt)
        self.trick_px = min((near - far) / 2.1 / squash, 0.175 * self.stage.width)
        self.pile_px = 56 * unit
        step = (self.trick_px * CARD_ASPECT * 1.12, self.trick_px * squash * 0.53)
        slots = [
            (self.middle[0] + across * step[0], self.middle[1] + down * step[1])
            for across, down in _TRICKS[seats]
        ]
        own_pile = (
            (own.right + 44 * unit, own.centery - 6 * unit)
            if tv
            else (width - self.marker.centerx + 4 * unit, self.marker.centery + 2 * unit)
        )
        lowest = (self.marker.top if tv else own.top) - round(14 * unit)
        self.places = (
            Place(own, 0, own_pile, slots[0]),
            *(
                self._place(side, down, lowest, slot)
                for (side, down), slot in zip(_SEATINGS[seats], slots[1:], strict=True)
            ),
        )

    def _bottom_row(self) -> tuple[Rect, Rect]:
        """The prompt, and the plate of the seat at the bottom."""
        (width, height), unit = self.size, self.unit
        prompt = Rect(0, 0, self._hand_span, math.ceil(44 * unit))
        if self.tv:
            prompt.midbottom = (width // 2, height - round(5 * unit))
            return prompt, self._plate.move_to(midbottom=(width // 2, prompt.top - self.tab_px - 2))
        prompt.bottom = round(self.hand_top - self.card_px * RAISE - 5 * unit)
        plate = self._plate.move_to(
            left=self.stage.left + self._margin, bottom=prompt.bottom - self.tab_px
        )
        prompt.left = plate.right + round(8 * unit)
        prompt.width = max(width - 2 * prompt.left, round(520 * unit))
        return prompt, plate

    def _place(self, side: float, down: float, lowest: int, slot: Point) -> Place:
        highest = self._top + self._fan_px
        reach = self.stage.width / 2 - self._margin - self._plate.width / 2
        plate = self._plate.move_to(
            centerx=round(self.stage.centerx + side * reach),
            top=round(highest + down * (lowest - self.tab_px - self._plate.height - highest)),
        )
        inwards = -1 if side > 0 else 1
        pile = plate.centerx + inwards * (plate.width / 2 + 38 * self.unit)
        if 0 < abs(side) < 1:
            return Place(
                plate,
                side,
                (
                    plate.centerx + side * 50 * self.unit,
                    plate.bottom + self.tab_px + 30 * self.unit,
                ),
                slot,
            )
        return Place(plate, side, (pile, plate.centery + 16 * self.unit), slot)

    def hand_pose(self, index: int, count: int, raised: float = 0.0) -> Pose:
        """A card of the large hand, which faces the camera in a shallow fan."""
        card = self.card_px
        room = self._hand_span - card * CARD_ASPECT - card * 0.1
        across = (index - (count - 1) / 2) * min(card * 0.44, room / max(1, count - 1))
        radius = self._hand_span * 3.6
        spin = math.asin(across / radius)
        out = rotated(0, -radius - raised * card, spin)
        centre = (self.size[0] / 2 + out[0], self.hand_top + card / 2 + radius + out[1])
        return self.held_pose(centre, spin)

    def held_pose(self, centre: Point, spin: float = 0.0) -> Pose:
        camera = self.camera
        return camera.pose_at(centre, self.card_px, self.card_px * 0.6, spin=spin, lean=camera.tilt)

    def fan_pose(self, place: int, index: int, count: int) -> Pose:
        """A hidden card, held up behind its player's plate and turned towards the middle."""
        plate, side, tilt = self.places[place].plate, self.places[place].side, self.camera.tilt
        hub = self.camera.pose_at(
            (plate.centerx, plate.top - self._fan_px * 0.16), self._fan_px * 1.5, self._fan_px
        )
        spin = (index - (count - 1) / 2) * min(0.11, 0.95 / max(1, count - 1))
        radius, lean, yaw = hub.height * 1.5, tilt * 1.25, side * tilt * 0.16
        x, y = rotated(0, -radius, spin)
        y, z = rotated(y + radius, 0, -lean)
        x, y = rotated(x, y, yaw)
        return Pose(hub.x + x, hub.y + y, hub.z + z, hub.height, spin, math.pi, lean, yaw)

    def open_pose(self, place: int, index: int, count: int) -> Pose:
        """A card of an open hand: in a row behind the plate, with every index showing."""
        plate, side = self.places[place].plate, self.places[place].side
        card = self._fan_px * 2.0
        spare = plate.width * (1.4 if abs(side) == 1 else 1.5) - card * CARD_ASPECT
        step = min(card * 0.24, max(spare / max(1, count - 1), card * 0.15))
        half = step * (count - 1) / 2
        reach = self.stage.width / 2 - self._margin - half - card * CARD_ASPECT / 2
        middle = self.stage.centerx + max(-reach, min(reach, plate.centerx - self.stage.centerx))
        centre = (middle - half + index * step, plate.top - self._fan_px + card / 2 + 1)
        return self.camera.pose_at(centre, card, card / 2, lean=self.camera.tilt)

    def trick_pose(self, place: int, spin: float = 0.0) -> Pose:
        x, y = self.camera.unproject(self.places[place].slot)
        return Pose(x, y, 0, self.camera.pose_at(self.middle, self.trick_px).height, spin)

    def pile_pose(self, place: int, level: int, spin: float, shift: float = 0.0) -> Pose:
        pose = self.camera.pose_at(self.places[place].pile, self.pile_px, spin=spin, flip=math.pi)
        return pose._replace(x=pose.x + shift * pose.height, z=level * self.unit * 1.3)

    def deck_pose(self, level: int) -> Pose:
        pose = self.camera.pose_at(self.middle, self.trick_px * 0.8, flip=math.pi)
        return pose._replace(z=level * self.unit * 1.7)
