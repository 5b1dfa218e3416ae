"""Ray-casts the empty table: its cloth, a wooden rim and the room, under one lamp."""

import math
from collections.abc import Iterator

import numpy as np

from lanhearts.ui.window.scene import room
from lanhearts.ui.window.scene.cloths import BRASS, CLOTHS, dyed
from lanhearts.ui.window.scene.fields import Field, cover, mixed, noise, rgb, smooth, speckle
from lanhearts.ui.window.scene.tabletop import Tabletop

_LAMP = rgb(1.0, 0.9, 0.72)
_PIXELS_AT_ONCE = 20_000


class LitTable:
    def __init__(self, size: tuple[int, int], flat: bool, whole: bool, felt: str) -> None:
        self.size, self._cloth = size, CLOTHS[felt]
        table = self._table = Tabletop(size, flat, whole)
        played_at = table.stage.top + table.stage.height * (0.55 if whole else 0.49)
        self._lamp_y = table.camera.unproject((0, played_at))[1] - table.middle

    def rows(self, size: tuple[int, int]) -> Iterator[bytes]:
        """The picture at any resolution as RGB, a strip at a time to keep memory low."""
        width, height = size
        pixel = self.size[0] / width
        columns = np.arange(width, dtype=np.int32)[None]
        across = (columns.astype(np.float32) + 0.5) * pixel
        step = max(1, _PIXELS_AT_ONCE // width)
        for top in range(0, height, step):
            rows = np.arange(top, min(top + step, height), dtype=np.int32)[:, None]
            down = (rows.astype(np.float32) + 0.5) * (self.size[1] / height)
            shown = np.maximum(self._shade(across, down, pixel), 1e-5) ** (1 / 2.2) * 255
            shown += speckle(columns, rows)[..., None] + 0.5  # or dark gradients would band
            yield np.minimum(shown, 255).astype(np.uint8).tobytes()

    def _hit(self, across: Field, down: Field, z: float) -> tuple[Field, Field]:
        # The camera's arithmetic works on whole arrays as it does on numbers.
        x, y = self._table.camera.unproject((across, down), z)  # type: ignore[arg-type]
        return np.asarray(x), np.broadcast_to(y - self._table.middle, np.shape(x))

    def _outside(self, x: Field, y: Field) -> tuple[Field, Field, Field]:
        """How far a point is outside the felt, and the direction that leads away from it."""
        table = self._table
        qx = np.abs(x) - (table.half_width - table.radius)
        qy = np.abs(y) - (table.half_depth - table.radius)
        ox, oy = np.maximum(qx, 0), np.maximum(qy, 0)
        length = np.sqrt(ox * ox + oy * oy) + 1e-3
        distance = length + np.minimum(np.maximum(qx, qy), 0) - table.radius
        return distance, np.copysign(ox / length, x), np.copysign(oy / length, y)

    def _along(self, x: Field, y: Field) -> Field:
        """How far round the rim a point is, from the middle of the far or the near side."""
        table = self._table
        straight, side = table.half_width - table.radius, table.half_depth - table.radius
        qx, qy = np.abs(x) - straight, np.abs(y) - side
        turn = np.arctan2(np.maximum(qx, 0), np.maximum(qy, 1e-3))
        arc = turn * (table.radius - 0.047 * table.scale)
        return np.asarray(straight + np.minimum(qx, 0) + arc - np.minimum(qy, 0))

    def _lamp(self, x: Field, y: Field) -> Field:
        table = self._table
        spread = (x / table.half_width) ** 2 + ((y - self._lamp_y) / table.half_depth) ** 2 * 0.8
        return np.asarray(1.3 / (1 + 0.85 * spread) ** 2 + 0.04)

    def _shade(self, across: Field, down: Field, pixel: float) -> Field:
        table = self._table
        x, y = self._hit(across, down, 0)
        low = self._outside(x, y)[0]
        unlit = self._cloth.wood * 0.07
        light = mixed(self._felt(x, y, low, pixel), unlit, cover(low, pixel))

        x, y = self._hit(across, down, table.rim_z)
        high, away_x, away_y = self._outside(x, y)
        beyond = high > table.rim - pixel
        across, down = (np.broadcast_to(each, beyond.shape)[beyond] for each in (across, down))
        under = self._outside(*self._hit(across, down, -table.rim * 0.6))[0] - table.rim
        shadow = 0.45 + 0.55 * smooth((high[beyond] - table.rim) / (table.scale * 0.16))
        light[beyond] = mixed(
            self._room(across, down) * shadow[:, None], unlit, cover(-under, pixel)
        )

        on = (high > -pixel) & (high < table.rim + pixel)
        wood = self._wood(x[on], y[on], high[on] / table.rim, away_x[on], away_y[on], pixel)
        share = cover(high[on], pixel) * cover(table.rim - high[on], pixel)
        light[on] = mixed(light[on], wood, share)
        return light

    def _felt(self, x: Field, y: Field, outside: Field, pixel: float) -> Field:
        scale = self._table.scale
        fibre = max(pixel * 1.2, scale / 650)
        nap = 1 + noise(x / fibre, y / fibre) * (0.2 / pixel)
        nap += noise(x * (14 / scale), y * (14 / scale)) * 0.045
        shade = 1 - 0.7 * np.exp(np.minimum(outside, 0) / (scale * 0.018))
        lengths = (x, y - self._lamp_y, -outside, self._along(x, y) if self._cloth.woven else x)
        across, down, inside, along = (length / scale for length in lengths)
        colour = dyed(self._cloth, across, down, inside, along, pixel / scale)
        return np.asarray((self._lamp(x, y) * nap * shade)[..., None] * colour)

    def _room(self, across: Field, down: Field) -> Field:
        table = self._table
        x, y = self._hit(across, down, -table.scale * 0.4)
        from_table = (self._outside(x, y)[0] - table.rim) / table.scale
        floor = room.floor(x / table.scale, y / table.scale, from_table)
        if not table.camera.tilt:
            return floor
        x, y = (across - table.camera.centre[0]) / table.scale, (down - table.far_px) / table.scale
        return mixed(room.wall(self._cloth.wall, x, y + 0.03), floor, cover(y - 0.24, 0.01))

    def _wood(
        self, x: Field, y: Field, out: Field, away_x: Field, away_y: Field, pixel: float
    ) -> Field:
        """`out` runs from 0 at the felt to 1 at the table's edge."""
        table = self._table
        along = np.arctan2(x / table.half_width, y / table.half_depth)
        wave = noise(along * 5, out * 2) * 5
        grain = noise(along * 7, out * 11 + wave) + noise(along * 40, out * 36) * 0.5
        colour = self._cloth.wood * (0.22 + 0.78 * np.clip(0.5 + grain * 0.55, 0, 1))[:, None]
        inlay = cover((0.028 - np.abs(out - 0.13)) * table.rim, pixel)
        colour += (BRASS - colour) * inlay

        bulge = np.clip(out * 2 - 1, -1, 1)
        slope = bulge * 0.62 + bulge**5 * 0.9
        normal = _unit(away_x * slope, away_y * slope, np.ones_like(slope))
        to_lamp = _unit(-x, -y, np.full_like(x, table.scale * 1.15))
        far, tilt = table.camera.distance, table.camera.tilt
        to_eye = _unit(-x, far * math.sin(tilt) - y, np.full_like(x, far * math.cos(tilt)))
        facing = np.maximum((normal * to_lamp).sum(0), 0)
        mirror = np.maximum((normal * _unit(*(to_lamp + to_eye))).sum(0), 0)
        gloss = (mirror**110 * 0.2 + mirror**14 * 0.035) * (1 + grain * 0.5)
        lit = (0.3 + self._lamp(x, y) * 1.3)[:, None]
        return np.asarray(lit * (colour * (0.1 + facing)[:, None] + _LAMP * gloss[:, None]))


def _unit(x: Field, y: Field, z: Field) -> Field:
    return np.asarray(np.stack([x, y, z]) / np.sqrt(x * x + y * y + z * z))
