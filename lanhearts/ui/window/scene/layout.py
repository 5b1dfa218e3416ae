"""Where everything goes, for one window size and one number of seats.

A `place` is a seat counted clockwise from the bottom of the window.
"""

import math

from pygame import Rect

from lanhearts.rules import Rules
from lanhearts.settings import Settings
from lanhearts.ui.window.kit.theme import scale_for
from lanhearts.ui.window.scene.camera import CARD_ASPECT, Point, Pose, rotated
from lanhearts.ui.window.scene.rosette import Rosette
from lanhearts.ui.window.scene.seating import Seating
from lanhearts.ui.window.scene.tabletop import Tabletop

# Shares of a card's height.
RAISE = 0.14  # how far a chosen card stands out of the hand
_INDEX, _LARGE_INDEX = 0.15, 0.205  # the strip that holds its index
_OPEN_STEP = 0.29  # from one card of an open hand to the next, given the room
_END_CARD = CARD_ASPECT + 0.1  # its width at the end of the hand, where it leans


class Layout:
    """`top_bar`, `corners` and `prompt` are kept free for the window's own controls.

    `tv` has no large hand. `open_hands` keeps the trick clear of everyone's cards, face up.
    """

    def __init__(
        self,
        size: tuple[int, int],
        seats: int,
        tv: bool,
        settings: Settings,
        open_hands: bool = False,
    ) -> None:
        width, height = self.size = size
        self.tv, self.open_hands = tv, open_hands
        self.table = Tabletop(size, settings.flat_view, tv)
        self.camera, self.stage = self.table.camera, self.table.stage
        unit = self.unit = scale_for(size)
        self.top_bar = Rect(0, 0, width, math.ceil(46 * unit))
        corner = Rect(0, 0, max(0.14 * width, 100 * unit), max(0.12 * height, 90 * unit))
        self.corners = (
            corner.move_to(bottomleft=(0, height)),
            corner.move_to(bottomright=(width, height)),
        )
        seating = self._seating = Seating(self.table, seats, tv, open_hands)
        self.plate_unit = seating.plate_unit
        self._size_hand(seats, _LARGE_INDEX if settings.large_indices else _INDEX)
        self.marker = Rect(0, 0, 96 * self.plate_unit, 60 * self.plate_unit).move_to(
            right=self.stage.right - round(self.stage.width * (0.05 if tv else 0.02)),
            bottom=self.corners[1].top - round(4 * unit),
        )
        self.prompt = self._prompt()
        if tv:
            own = seating.bottom(self.prompt.top, None)
        else:  # over the foot of the large hand
            own = seating.bottom(height, (width - self.marker.centerx, self.marker.centery))
        self.places = (own, *seating.others())
        self._open_rooms = [self._open_room(place.plate) for place in self.places]
        self._trick = self._fit_trick()
        self.middle, self.trick_px = self._trick.middle, self._trick.card_px

    def _size_hand(self, seats: int, index: float) -> None:
        """As large as fits, while a full hand still shows every index."""
        between_corners = self.size[0] - 2 * self.corners[0].width - 26 * self.unit
        span = self._hand_span = min(between_corners, self.stage.width * 0.72)
        self._hand_size = Rules(players=seats).hand_size
        full = _END_CARD + index * (self._hand_size - 1)
        self.card_px = round(min(0.265 * self.stage.height, span * 0.3, span / full))
        self.hand_top = self.size[1] - round(self.card_px * 0.84)

    def _prompt(self) -> Rect:
        (width, height), unit = self.size, self.unit
        if self.tv:
            prompt = Rect(0, 0, self._hand_span, math.ceil(44 * max(unit, self.plate_unit * 0.9)))
            return prompt.move_to(midbottom=(width // 2, height - round(5 * unit)))
        prompt = Rect(0, 0, min(self._hand_span, 2 * self.marker.left - width), 44 * unit)
        bottom = round(self.hand_top - self.card_px * RAISE - 5 * unit)
        return prompt.move_to(midbottom=(width // 2, bottom))

    def _fit_trick(self) -> Rosette:
        unit, (own, *others) = self.unit, self.places
        pile = Rect(0, 0, self._seating.pile_px * 0.8, self._seating.pile_px * 0.8)
        taken = [self.marker, self.prompt]
        for place in self.places:
            taken += [place.plate, place.tags.scale_by(0.75, 1), pile.move_to(center=place.pile)]
        rows = range(not self.tv, len(self.places)) if self.open_hands else ()
        taken += map(self._open_row, rows)
        opposite = [max(p.plate.bottom, p.tags.bottom) for p in others if abs(p.side) < 0.5]
        # With three players nobody is opposite, but open hands of seventeen reach the middle.
        edge = others[0].plate.top if self.open_hands else self.table.far_px + 44 * unit
        far = max(opposite, default=edge) + 4 * unit
        held = (
            self._open_row(0).top if self.open_hands else own.plate.top - self._seating.fan_px * 0.9
        )
        near = (held if self.tv else self.prompt.top) - 5 * unit
        middle = (self.size[0] / 2, (far + near) / 2 - 4 * unit * bool(self.camera.tilt))
        most_px = max(20, min(170 * unit, (near - far) / 2.08 / math.cos(self.camera.tilt)))
        return Rosette.fitted(self.camera, middle, most_px, len(self.places), taken)

    def _open_row(self, place: int) -> Rect:
        count = self._hand_size
        left, top = self.camera.quad(self.open_pose(place, 0, count))[0]
        right, bottom = self.camera.quad(self.open_pose(place, count - 1, count))[2]
        return Rect(left, top, right - left, bottom - top)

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
        """A hidden card, held up before its player's chest and turned towards the middle."""
        spot, tilt = self.places[place], self.camera.tilt
        height = spot.head.height / 2 if place else self._seating.fan_px
        hub = self.camera.pose_at(spot.chest, height, height)
        spin = (index - (count - 1) / 2) * min(0.16, 1.15 / max(1, count - 1))
        spin -= spot.side * 0.2
        radius, lean, yaw = hub.height * 0.72, tilt * 1.1, -spot.side * tilt * 0.1
        x, y = rotated(0, -radius, spin)
        y, z = rotated(y + radius, 0, -lean)
        x, y = rotated(x, y, yaw)
        return Pose(hub.x + x, hub.y + y, hub.z + z, hub.height, spin, math.pi, lean, yaw)

    def _open_room(self, plate: Rect) -> tuple[float, float]:
        """How far to the left and right an open hand may spread before it meets something."""
        gap, reach = 4 * self.unit, self._seating.open_px + 1.7 * plate.height
        left, right = self.stage.left + gap, self.stage.right - gap
        for other in (place.plate for place in self.places):
            if other is not plate and abs(other.top - plate.top) < reach:
                # A neighbour's hand gets its half of the space between the two plates.
                halfway = (other.centerx + plate.centerx) / 2
                if other.centerx < plate.centerx:
                    left = max(left, halfway + gap)
                else:
                    right = min(right, halfway - gap)
        return left, right

    def open_pose(self, place: int, index: int, count: int) -> Pose:
        """A card of an open hand: in a row above the plate, with every (large) index showing."""
        spot, (left, right) = self.places[place], self._open_rooms[place]
        fitting = (right - left) / (CARD_ASPECT + 0.22 * (self._hand_size - 1))
        card = max(8, min(self._seating.open_px, fitting))
        width = card * CARD_ASPECT
        step = min(card * _OPEN_STEP, (right - left - width) / max(1, count - 1))
        half = step * (count - 1) / 2
        middle = max(left + half + width / 2, min(right - half - width / 2, spot.plate.centerx))
        if self.open_hands or not self.tv:
            floor = spot.plate.top if place else spot.head.top
        elif place:  # after a deal: in place of the plate, and above the summary
            floor = min(spot.plate.bottom, self.places[1].plate.top)
        else:
            floor = self.size[1] + round(card * 0.3)
        centre = (middle - half + index * step, floor - 3 * self.unit - card / 2)
        return self.camera.pose_at(centre, card, card / 2, lean=self.camera.tilt)

    def trick_pose(self, place: int, askew: float = 0.0) -> Pose:
        return self._trick.pose(place, askew)

    def pile_pose(self, place: int, level: int, spin: float, shift: float = 0.0) -> Pose:
        at, card_px = self.places[place].pile, self._seating.pile_px
        pose = self.camera.pose_at(at, card_px, spin=spin, flip=math.pi)
        return pose._replace(x=pose.x + shift * pose.height, z=level * self.unit * 1.3)

    def deck_pose(self, level: int) -> Pose:
        pose = self.camera.pose_at(self.middle, self.trick_px * 0.8, flip=math.pi)
        return pose._replace(z=level * self.unit * 1.7)
