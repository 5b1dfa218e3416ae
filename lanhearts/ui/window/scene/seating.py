"""Where each player sits at the table's edge, and where their plate and their tricks lie."""

from dataclasses import dataclass, replace

from pygame import Rect

from lanhearts.ui.window.kit.theme import scale_for
from lanhearts.ui.window.scene.camera import Point
from lanhearts.ui.window.scene.tabletop import SEAT_LINE, Tabletop

HEAD = 120  # in a portrait's own lengths

# For each place but the bottom one: how far across the window, from -1 to 1.
_SIDES = {
    3: (-0.92, 0.92),
    4: (-0.97, 0, 0.97),
    5: (-1, -0.38, 0.38, 1),
    6: (-1, -0.54, 0, 0.54, 1),
}


@dataclass(frozen=True)
class Place:
    side: float  # -1 is the left of the window, 1 the right
    plate: Rect
    tags: Rect  # under the plate, or to its right
    head: Rect  # of a figure; at the bottom, the round portrait
    chest: Point  # where a hidden hand is held
    pile: Point


class Seating:
    """On a TV the plates are larger, to be read from the sofa, unless open hands need the room."""

    def __init__(self, table: Tabletop, seats: int, tv: bool, open_hands: bool) -> None:
        self._table, self._seats, self._tv, self._open_hands = table, seats, tv, open_hands
        unit = self._unit = scale_for(table.size)
        roomy = self._roomy = min(1.0, max(0.0, (table.stage.width / unit - 800) / 370))
        larger = roomy * (0.36 if seats < 6 else 0.2) if tv and not open_hands else 0
        self.plate_unit = unit * (1 + larger)
        width = (156 if seats == 6 else 172) + 22 * roomy
        self._plate = Rect(0, 0, width * self.plate_unit, 36 * self.plate_unit)
        self.fan_px, self.open_px = 76 * table.figure_scale, (64 + 14 * roomy) * unit
        self.pile_px = (42 + 12 * roomy) * unit
        self._drop = 44 if open_hands else 32 if tv else 25  # from the table's edge to a plate

    def bottom(self, floor: int, pile: Point | None) -> Place:
        """With no place given for its pile, that lies beside the portrait."""
        unit = self._unit
        plate = self._plate.move_to(midbottom=(self._table.stage.centerx, floor - round(6 * unit)))
        head = Rect(0, 0, plate.height * 1.5, plate.height * 1.5)
        head.bottomright = (plate.left + round(9 * unit), plate.bottom + round(3 * unit))
        chest = (plate.centerx, plate.top - self.fan_px * 0.36)
        pile = pile or (head.left - 40 * unit, plate.centery - 8 * unit)
        return Place(0, plate, self._tags(plate, beside=True), head, chest, pile)

    def others(self) -> list[Place]:
        places: list[Place] = []
        for side in sorted(_SIDES[self._seats], key=abs):
            places.append(self._seat(side, [r for each in places for r in (each.plate, each.tags)]))
        places.sort(key=lambda place: place.side)
        return [self._with_pile_on_the_felt(place, places) for place in places]

    def _with_pile_on_the_felt(self, place: Place, places: list[Place]) -> Place:
        """Between two neighbours it lies on the rim only if the plates leave no other room."""
        if abs(place.side) >= 0.6 or self._seats == 4 or self._open_hands or self._roomy < 1:
            return place
        plate, px, way = place.plate, self.pile_px, 1 if place.side > 0 else -1
        taken = [rect for each in places for rect in (each.plate, each.tags.scale_by(0.75, 1))]
        beside = (plate.centerx + way * (plate.width / 2 + px * 0.62), plate.centery + px * 0.3)
        below = (plate.centerx + way * plate.width * 0.3, place.tags.bottom + px * 0.45)
        for at in (beside,) if self._tv else (beside, below):  # a TV's trick needs that room
            pile = Rect(0, 0, px * 1.05, px * 0.85).move_to(center=at)
            felt = self._table.edge_at(pile.centerx) + self._table.rim * 0.6
            if pile.top > felt and pile.collidelist(taken) < 0:
                return replace(place, pile=at)
        return place

    def _seat(self, side: float, taken: list[Rect]) -> Place:
        unit, table, roomy = self._unit, self._table, self._roomy
        reach = (table.stage.width - self._plate.width) / 2 - (6 + 14 * roomy) * unit
        x = table.stage.centerx + side * reach
        seat_x = x + side**3 * 16 * unit
        edge = table.edge_at(seat_x)
        nearer = table.figure_scale * table.nearness(edge) * (1 + 0.14 * side**2 * roomy)
        under_the_bar = (edge - table.stage.top - 46 * unit) / (SEAT_LINE - 24)
        scale = max(table.figure_scale, min(nearer, under_the_bar))
        head = Rect(0, 0, HEAD * scale, HEAD * scale)
        head.center = (round(seat_x), round(edge - (SEAT_LINE - 92) * scale))
        chest = (seat_x - side * 14 * scale, edge - 16 * scale)

        # Round the corner the rim slopes, and the plate moves in to stay on the table.
        x -= side**3 * (30 if self._seats < 6 else 10) * roomy * unit
        top = edge + max(self._drop, 25 + 26 * side**2) * unit
        plate = self._plate.move_to(centerx=round(x), top=round(top))
        for rect in sorted(taken, key=lambda rect: rect.top):
            if rect.colliderect(plate):
                plate.top = rect.bottom
        alone = self._seats == 4 and not side
        tags = self._tags(plate, beside=alone and not self._open_hands)
        pile: Point
        if alone:
            pile = (plate.left - self.pile_px * 0.7, plate.centery + 10 * unit)
        elif abs(side) < 0.6:
            pile = (seat_x + 100 * scale, plate.top - self.pile_px * 0.4)
        else:
            pile = (x - side * plate.width * (0.4 * roomy - 0.3), tags.bottom + self.pile_px * 0.55)
        return Place(side, plate, tags, head, chest, pile)

    def _tags(self, plate: Rect, beside: bool) -> Rect:
        tags = Rect(plate.bottomleft, (plate.width, 23 * self.plate_unit))
        gap = round(5 * self._unit)
        return tags.move_to(midleft=(plate.right + gap, plate.centery)) if beside else tags
