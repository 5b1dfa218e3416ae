"""Arithmetic on whole strips of pixels, which the table, its cloth and the room share."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]

_GRID = np.frombuffer(random.Random(1).randbytes(256 * 256), np.uint8) / np.float32(255) - 0.5


def rgb(red: float, green: float, blue: float) -> Field:
    """A colour in linear light."""
    return np.array([red, green, blue], np.float32)


def speckle(column: NDArray[np.int32], row: NDArray[np.int32]) -> Field:
    """Between -0.5 and 0.5, unrelated from one cell to the next."""
    return np.asarray(_GRID.take((row & 255) << 8 | column & 255))


def noise(x: Field, y: Field) -> Field:
    """Between -0.5 and 0.5, changing smoothly over a length of 1."""
    left, top = np.floor(x), np.floor(y)
    u, v = smooth(x - left), smooth(y - top)
    i, j = left.astype(np.int32), top.astype(np.int32)
    upper, lower = (speckle(i, row) * (1 - u) + speckle(i + 1, row) * u for row in (j, j + 1))
    return np.asarray(upper * (1 - v) + lower * v)


def smooth(share: Field) -> Field:
    share = np.clip(share, 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def cover(inside: Field, pixel: float) -> Field:
    """How much of a pixel a shape covers, from how far inside the shape its middle is."""
    return np.asarray(np.clip(inside / (pixel * 1.4) + 0.5, 0, 1)[..., None])


def mixed(under: Field, over: Field, share: Field) -> Field:
    return np.asarray(under + (over - under) * share)


def zigzag(x: Field) -> Field:
    """The distance to the nearest whole number."""
    return np.asarray(np.abs(x - np.round(x)))
