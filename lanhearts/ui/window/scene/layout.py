"""Where everything goes, for one window size and one number of seats.

A `place` is a seat counted clockwise from the bottom of the window.
"""

import math
from dataclasses import dataclass

from pygame import Rect

from lanhearts.rules import Rules
from lanhearts.settings import Settings
from lanhearts.ui.window.kit.theme import scale_for
from lanhearts.ui.window.scene.camera import CARD_ASPECT, Camera, Point, Pose, rotated

# Shares of a card's height.
RAISE = 0.14  # how far a chosen card stands out of the hand
_INDEX, _LARGE_INDEX = 0.15, 0.205  # the strip that holds its index
_OPEN_STEP = 0.29  # from one card of an open hand to the next, given the room
_END_CARD = CARD_ASPECT + 0.1  # its width at the end of the hand, where it leans

# For each place but the bottom one: the side of the window, and how far down it, from 0 to 1.
_SEATINGS = {
    3: ((-1, 0.15), (1, 0.15)),
    4: ((-1, 0.6), (0, 0), (1, 0.6)),
    5: ((-1, 0.9), (-0.38, 0), (0.38, 0), (1, 0.9)),
    6: ((-1, 1), (-1, 0.08), (0, 0), (1, 0.08), (1, 1)),
}
# An open hand needs more width than a fan, which at the sides it finds above the trick.
_BELOW_THE_TOP = 0.36  # and in any case clear of the top seat's hand
_TV_SEATINGS = _SEATINGS | {4: ((-1, _BELOW_THE_TOP), (0, 0), (1, _BELOW_THE_TOP))}
# For each place: where its card lies in a trick, in steps from the middle.
_TRICKS = {
    3: ((0, 0.8), (-1, -0.6), (1, -0.6)),
    4: ((0, 1), (-1.04, 0), (0, -1), (1.04, 0)),
    5: ((0, 1), (-1.08, 0.92), (-0.52, -1), (0.52, -1), (1.08, 0.92)),
    6: ((0, 1), (-1.05, 0.96), (-1, -0.96), (0, -1), (1, -0.96), (1.05, 0.96)),
}


def stage_for(size: tuple[int, int]) -> Rect:
    """The part of a window that the game uses: all of it, unless it is very wide or very tall."""
    width, height = size
    stage = Rect(0, 0, min(width, height * 2), min(height, width * 1.3))
    stage.midbottom = (width // 2, height)
    return stage


@dataclass(frozen=True)
class Place:
    plate: Rect
    side: float  # -1 is the left of the window, 1 the right
    pile: Point
    slot: Point  # its card in a trick


class Layout:
    """`top_bar`, `corners` and `prompt` are kept free for the window's own controls."""

    def __init__(self, size: tuple[int, int], seats: int, tv: bool, settings: Settings) -> None:
        width, height = self.size = size
        self.tv, self.camera, self.stage = tv, Camera.of(size, settings.flat_view), stage_for(size)
        unit = self.unit = scale_for(size)
        self.top_bar = Rect(0, 0, width, math.ceil(max(44, 0.07 * height, 46 * unit)))
        corner = Rect(0, 0, max(0.14 * width, 100 * unit), max(0.12 * height, 90 * unit))
        self.corners = (
            corner.move_to(bottomleft=(0, height)),
            corner.move_to(bottomright=(width, height)),
        )
        self._size_plates(seats)
        self._size_hand(seats, _LARGE_INDEX if settings.large_indices else _INDEX)
        self.marker = Rect(0, 0, 104 * unit, 66 * unit).move_to(
            centerx=round((self.stage.right + width / 2 + self._hand_span / 2) / 2),
            bottom=self.corners[1].top - round(4 * unit),
        )
        self.prompt, own = self._bottom_row()
        self._seat_everyone(seats, own)
        self._open_rooms = [self._open_room(place.plate) for place in self.places]

    def _size_plates(self, seats: int) -> None:
        roomy = min(1.0, max(0.0, (self.stage.width / self.unit - 800) / 370))
        for_tv = 1 + roomy * (0.3 if seats < 6 else 0.18)
        unit = self.plate_unit = self.unit * (for_tv if self.tv else 1)
        self._plate = Rect(0, 0, (170 + (14 if self.tv else 34) * roomy) * unit, 54 * unit)
        self.tab_px, self._fan_px = round(18 * unit), round(50 * unit)
        self._open_px = self._fan_px * 1.66
        self._margin = round((8 + 14 * roomy) * self.unit)
        self._top = max(self.top_bar.bottom, self.stage.top) + round(4 * self.unit)

    def _size_hand(self, seats: int, index: float) -> None:
        """As large as fits, while a full hand still shows every index."""
        between_corners = self.size[0] - 2 * self.corners[0].width - 26 * self.unit
        span = self._hand_span = min(between_corners, self.stage.width * 0.72)
        full = _END_CARD + index * (Rules(players=seats).hand_size - 1)
        self.card_px = round(min(0.275 * self.stage.height, span * 0.3, span / full))
        self.hand_top = self.size[1] - round(self.card_px * 0.88)

    def _seat_everyone(self, seats: int, own: Rect) -> None:
        unit, width = self.unit, self.size[0]
        far = self._top + self._fan_px + self._plate.height + self.tab_px
        near = (own.top - self._fan_px if self.tv else self.prompt.top) - 6 * unit
        self.middle = x, y = (width / 2, (far + near) / 2)
        squash = math.cos(self.camera.tilt)
        widest = (width / 2 - self.stage.left - self._margin - own.width - 76 * unit) / 1.25
        self.trick_px = min((near - far) / 2.12 / squash, widest)
        self.pile_px = 58 * unit
        step = (self.trick_px * CARD_ASPECT * 1.12, self.trick_px * squash * 0.535)
        slots = [(x + across * step[0], y + down * step[1]) for across, down in _TRICKS[seats]]
        if self.tv:
            pile = (own.right + 44 * unit, own.centery - 4 * unit)
        else:
            pile = (width - self.marker.centerx + 4 * unit, self.marker.centery)
        lowest = (self.marker.top if self.tv else own.top) - round(14 * unit)
        others = zip((_TV_SEATINGS if self.tv else _SEATINGS)[seats], slots[1:], strict=True)
        self.places = (
            Place(own, 0, pile, slots[0]),
            *(self._place(side, down, lowest, slot) for (side, down), slot in others),
        )

    def _bottom_row(self) -> tuple[Rect, Rect]:
        """The prompt, and the plate of the seat at the bottom."""
        (width, height), unit = self.size, self.unit
        prompt = Rect(0, 0, self._hand_span, math.ceil(44 * unit))
        if self.tv:
            prompt.midbottom = (width // 2, height - round(5 * unit))
            return prompt, self._plate.move_to(midbottom=(width // 2, prompt.top - self.tab_px - 2))
        prompt.bottom = round(min(self.hand_top - self.card_px * RAISE, self.marker.top) - 5 * unit)
        plate = self._plate.move_to(
            left=self.stage.left + self._margin, bottom=prompt.bottom - self.tab_px
        )
        prompt.left = plate.right + round(8 * unit)
        prompt.width = max(width - 2 * prompt.left, round(520 * unit))
        return prompt, plate

    def _place(self, side: float, down: float, lowest: int, slot: Point) -> Place:
        highest = self._top + self._fan_px
        reach = self.stage.width / 2 - self._margin - self._plate.width / 2
        drop = down * (lowest - self.tab_px - self._plate.height - highest)
        if self.tv and down == _BELOW_THE_TOP:
            drop = max(drop, self._open_px + 4)
        plate = self._plate.move_to(
            centerx=round(self.stage.centerx + side * reach), top=round(highest + drop)
        )
        beside = plate.width / 2 + 37 * self.unit
        if abs(side) == 1:
            pile = (plate.centerx - side * beside, plate.bottom + 2 * self.unit)
        else:
            pile = (plate.centerx + math.copysign(beside, side), plate.bottom - 9 * self.unit)
        return Place(plate, side, pile, slot)

    def hand_pose(self, index: int, count: int, raised: float = 0.0) -> Pose:
        """A card of the large hand, which faces the camera in a shallow fan."""
        card = self.card_px
        room = self._hand_span - card * _END_CARD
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
        spin = (index - (count - 1) / 2) * min(0.11, 0.74 / max(1, count - 1))
        radius, lean, yaw = hub.height * 1.5, tilt * 1.25, side * tilt * 0.16
        x, y = rotated(0, -radius, spin)
        y, z = rotated(y + radius, 0, -lean)
        x, y = rotated(x, y, yaw)
        return Pose(hub.x + x, hub.y + y, hub.z + z, hub.height, spin, math.pi, lean, yaw)

    def _open_room(self, plate: Rect) -> tuple[float, float]:
        """How far to the left and right an open hand may spread before it meets something."""
        top, gap = plate.top - self._fan_px, 6 * self.unit
        band = Rect(self.stage.left, top - 1, self.stage.width, self._open_px + 2)
        taken = [self.marker, *self.corners]
        for index, other in enumerate(self.places):
            xs, ys = zip(*self.camera.quad(self.trick_pose(index)), strict=True)
            taken.append(Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)))
            if other.plate is not plate:
                # A neighbour's hand gets its half of the space between the two plates.
                between = max(0, abs(other.plate.centerx - plate.centerx) - plate.width)
                hand = other.plate.move_to(top=other.plate.top - self._fan_px, height=band.height)
                taken.append(other.plate.inflate(0, 2 * self.tab_px))
                taken.append(hand.inflate(between + 2 * gap, 0))
        beside = [r for r in taken if r.colliderect(band) and r.centerx != plate.centerx]
        lefts = [rect.right + gap for rect in beside if rect.centerx < plate.centerx]
        rights = [rect.left - gap for rect in beside if rect.centerx > plate.centerx]
        left, right = self.stage.left + self._margin, self.stage.right - self._margin
        return min(plate.left, max([left, *lefts])), max(plate.right, min([right, *rights]))

    def open_pose(self, place: int, index: int, count: int) -> Pose:
        """A card of an open hand: in a row behind the plate, with every (large) index showing."""
        plate, (left, right) = self.places[place].plate, self._open_rooms[place]
        card = self._open_px
        width = card * CARD_ASPECT
        step = min(card * _OPEN_STEP, (right - left - width) / max(1, count - 1))
        half = step * (count - 1) / 2
        middle = max(left + half + width / 2, min(right - half - width / 2, plate.centerx))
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
