"""Ray-casts the empty table: felt, a wooden rim and a floor, under one lamp."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lanhearts.ui.window.scene.camera import Camera
from lanhearts.ui.window.scene.layout import stage_for

Field = NDArray[np.float32]

# Colours are in linear light.
_FELT = np.array([0.014, 0.185, 0.075], np.float32)
_DARK_WOOD = np.array([0.075, 0.020, 0.007], np.float32)
_LIGHT_WOOD = np.array([0.300, 0.100, 0.028], np.float32)
_BRASS = np.array([0.80, 0.52, 0.16], np.float32)
_FLOOR = np.array([0.020, 0.012, 0.009], np.float32)
_LAMP = np.array([1.0, 0.9, 0.72], np.float32)
_PIXELS_AT_ONCE = 40_000


class LitTable:
    """The table as a player sees it, or with `whole` from further off."""

    def __init__(self, size: tuple[int, int], flat: bool, whole: bool) -> None:
        self.size, self.camera = size, Camera.of(size, flat)
        stage, camera = stage_for(size), self.camera
        self.scale = min(stage.height, stage.width * 0.75)
        self.rim, self.rim_z = self.scale * 0.066, self.scale * 0.02
        far = camera.unproject((0, stage.top + self.scale * 0.125))[1]
        near = camera.unproject((0, stage.top + stage.height * (0.945 if whole else 1.12)))[1]
        self.middle, self.half_depth = (far + near) / 2, (near - far) / 2 - self.rim
        half = stage.width * (0.475 if whole else 0.53)
        self.half_width = half / camera.magnification(self.middle, 0) - self.rim
        self.radius = min(self.half_depth, self.half_width) * (0.85 if whole else 0.62)
        played_at = stage.top + stage.height * (0.5 if whole else 0.46)
        self.emblem_y = camera.unproject((0, played_at))[1] - self.middle
        self._grid = np.random.default_rng(1).random((256, 256), np.float32) - 0.5

    def rows(self, size: tuple[int, int]) -> Iterator[bytes]:
        """The picture at any resolution as RGB, a strip at a time to keep memory low."""
        width, height = size
        pixel = self.size[0] / width
        across = (np.arange(width, dtype=np.float32)[None] + 0.5) * pixel
        rows = max(1, _PIXELS_AT_ONCE // width)
        dither = np.random.default_rng(2)
        for top in range(0, height, rows):
            down = np.arange(top, min(top + rows, height), dtype=np.float32)[:, None] + 0.5
            light = self._shade(across, down * (self.size[1] / height), pixel)
            shown = np.maximum(light, 1e-5) ** (1 / 2.2) * 255
            shown += dither.random((*shown.shape[:2], 1), np.float32)
            yield np.minimum(shown, 255).astype(np.uint8).tobytes()

    def _hit(self, across: Field, down: Field, z: float) -> tuple[Field, Field]:
        # The camera's arithmetic works on whole arrays as it does on numbers.
        x, y = self.camera.unproject((across, down), z)  # type: ignore[arg-type]
        return np.asarray(x), np.broadcast_to(y - self.middle, np.shape(x))

    def _outside(self, x: Field, y: Field) -> tuple[Field, Field, Field]:
        """How far a point is outside the felt, and the direction that leads away from it."""
        qx = np.abs(x) - (self.half_width - self.radius)
        qy = np.abs(y) - (self.half_depth - self.radius)
        ox, oy = np.maximum(qx, 0), np.maximum(qy, 0)
        length = np.sqrt(ox * ox + oy * oy) + 1e-3
        distance = length + np.minimum(np.maximum(qx, qy), 0) - self.radius
        return distance, np.copysign(ox / length, x), np.copysign(oy / length, y)

    def _noise(self, x: Field, y: Field) -> Field:
        left, top = np.floor(x), np.floor(y)
        u, v = _smooth(x - left), _smooth(y - top)
        i, j, grid = left.astype(np.int32), top.astype(np.int32), self._grid
        upper, lower = (
            grid[row & 255, i & 255] * (1 - u) + grid[row & 255, (i + 1) & 255] * u
            for row in (j, j + 1)
        )
        return np.asarray(upper * (1 - v) + lower * v)

    def _lamp(self, x: Field, y: Field) -> Field:
        spread = (x / self.half_width) ** 2 + (y / self.half_depth + 0.12) ** 2 * 0.8
        return np.asarray(1.3 / (1 + 0.85 * spread) ** 2 + 0.04)

    def _shade(self, across: Field, down: Field, pixel: float) -> Field:
        x, y = self._hit(across, down, 0)
        low = self._outside(x, y)[0]
        light = self._felt(x, y, low, pixel)
        wall = _DARK_WOOD * 0.3
        light += (wall - light) * _cover(low, pixel)

        x, y = self._hit(across, down, self.rim_z)
        high, away_x, away_y = self._outside(x, y)
        beyond = high > self.rim - pixel
        under = self._outside(*self._hit(across, down, -self.rim * 0.6))[0][beyond] - self.rim
        floor = self._floor(*self._hit(across, down, -self.scale * 0.4), beyond)
        light[beyond] = floor + (wall - floor) * _cover(-under, pixel)

        on = (high > -pixel) & (high < self.rim + pixel)
        wood = self._wood(x[on], y[on], high[on] / self.rim, away_x[on], away_y[on], pixel)
        cover = _cover(high[on], pixel) * _cover(self.rim - high[on], pixel)
        light[on] += (wood - light[on]) * cover
        return light

    def _felt(self, x: Field, y: Field, outside: Field, pixel: float) -> Field:
        fibre = max(pixel * 1.2, self.scale / 650)
        nap = 1 + self._noise(x / fibre, y / fibre) * (0.2 / pixel)
        nap += self._noise(x * (14 / self.scale), y * (14 / self.scale)) * 0.045
        shade = 1 - 0.7 * np.exp(np.minimum(outside, 0) / (self.scale * 0.022))
        lit = (self._lamp(x, y) * nap * shade)[..., None]
        line = _cover(self.scale * 0.0013 - np.abs(outside + self.scale * 0.05), pixel)
        line += self._emblem(x, y, pixel)
        return np.asarray(lit * (_FELT + (_BRASS * 0.4 - _FELT) * line * 0.3))

    def _emblem(self, x: Field, y: Field, pixel: float) -> Field:
        """Two rings printed on the felt, around the place where tricks are played."""
        reach = np.hypot(x / 1.4, y - self.emblem_y) - self.scale * 0.305
        broad = _cover(self.scale * 0.0018 - np.abs(reach), pixel)
        return (
            broad + _cover(self.scale * 0.0003 - np.abs(reach + self.scale * 0.012), pixel)
        ) * 0.6

    def _floor(self, x: Field, y: Field, seen: NDArray[np.bool_]) -> Field:
        x, y = x[seen], y[seen]
        boards = x / (self.scale * 0.15)
        board = np.floor(boards)
        tone = 1 + self._noise(boards * 16, y / self.scale * 3 + board * 7) * 0.5
        tone += self._noise(board, board) * 0.5
        tone *= 0.5 + 0.5 * _smooth(np.minimum(boards - board, 1 + board - boards) * 30)
        shadow = _smooth((self._outside(x, y)[0] - self.rim) / (self.scale * 0.55))
        glow = 1 / (1 + (x * x + y * y) / (self.scale * 1.5) ** 2)
        return np.asarray(_FLOOR * (tone * glow * (0.3 + 1.5 * shadow))[:, None])

    def _wood(
        self, x: Field, y: Field, out: Field, away_x: Field, away_y: Field, pixel: float
    ) -> Field:
        """`out` runs from 0 at the felt to 1 at the table's edge."""
        along = np.arctan2(x / self.half_width, y / self.half_depth)
        wave = self._noise(along * 5, out * 2) * 5
        grain = self._noise(along * 7, out * 11 + wave) + self._noise(along * 40, out * 36) * 0.5
        colour = (
            _DARK_WOOD + (_LIGHT_WOOD - _DARK_WOOD) * np.clip(0.5 + grain * 0.55, 0, 1)[:, None]
        )
        inlay = _cover((0.028 - np.abs(out - 0.13)) * self.rim, pixel)
        colour += (_BRASS - colour) * inlay

        bulge = np.clip(out * 2 - 1, -1, 1)
        slope = bulge * 0.62 + bulge**5 * 0.9
        normal = _unit(away_x * slope, away_y * slope, np.ones_like(slope))
        to_lamp = _unit(-x, -y, np.full_like(x, self.scale * 1.15))
        far, tilt = self.camera.distance, self.camera.tilt
        to_eye = _unit(-x, far * math.sin(tilt) - y, np.full_like(x, far * math.cos(tilt)))
        facing = np.maximum((normal * to_lamp).sum(0), 0)
        mirror = np.maximum((normal * _unit(*(to_lamp + to_eye))).sum(0), 0)
        gloss = (mirror**110 * 0.2 + mirror**14 * 0.035) * (1 + grain * 0.5)
        lit = (0.3 + self._lamp(x, y) * 1.3)[:, None]
        return np.asarray(lit * (colour * (0.1 + facing)[:, None] + _LAMP * gloss[:, None]))


def _smooth(share: Field) -> Field:
    share = np.clip(share, 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def _cover(inside: Field, pixel: float) -> Field:
    """How much of a pixel a shape covers, from how far inside the shape its middle is."""
    return np.asarray(np.clip(inside / (pixel * 1.4) + 0.5, 0, 1)[..., None])


def _unit(x: Field, y: Field, z: Field) -> Field:
    return np.asarray(np.stack([x, y, z]) / np.sqrt(x * x + y * y + z * z))
