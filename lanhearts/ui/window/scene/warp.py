"""Draws a picture into any four corners in true perspective, and makes its soft shadow."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from lanhearts.ui.window.scene.camera import Quad

Pixels = NDArray[np.uint32]

_BORDER = 2  # clear texels around a picture, which give it smooth edges
_OVERSAMPLE = 1.3
_PIXELS_AT_ONCE = 16_000  # so that the arrays stay in the processor's cache


def warp(
    picture: pygame.Surface, quad: Quad, smooth: bool
) -> tuple[pygame.Surface, tuple[int, int]]:
    """A premultiplied picture in `quad`, and where its top left pixel goes.

    Without `smooth` it is three times as fast, and good enough for something that moves.
    """
    if faces_us(quad, picture.width / picture.height):
        return _turned(picture, quad)
    xs, ys = zip(*quad, strict=True)
    left, top = math.floor(min(xs)) - 1, math.floor(min(ys)) - 1
    width, height = math.ceil(max(xs)) + 1 - left, math.ceil(max(ys)) + 1 - top
    texture = _texture(picture, quad, _OVERSAMPLE if smooth else 1.0)
    columns, rows = texture.get_size()
    texels = pygame.surfarray.pixels2d(texture).T.ravel()

    # Blending texels reads from their middles, half a texel further on.
    inset = _BORDER - 0.5 * smooth
    u, v, depth = _to_square(tuple((x - left - 0.5, y - top - 0.5) for x, y in quad))
    matrix = np.array(
        [
            u * (columns - 2 * _BORDER) + depth * inset,
            v * (rows - 2 * _BORDER) + depth * inset,
            depth,
        ],
        np.float32,
    )
    along = matrix[:, :1] * np.arange(width, dtype=np.float32)
    down = matrix[:, 1:2] * np.arange(height, dtype=np.float32) + matrix[:, 2:]

    result = pygame.Surface((width, height), pygame.SRCALPHA)
    pixels = pygame.surfarray.pixels2d(result).T
    strip = max(1, _PIXELS_AT_ONCE // width)
    for row in range(0, height, strip):
        u, v, depth = along[:, None, :] + down[:, row : row + strip, None]
        scale = (256 if smooth else 1) / np.maximum(depth, 1e-6)
        limit = 256 if smooth else 1
        across = (u * scale).clip(0, (columns - 2) * limit).astype(np.uint32)
        below = (v * scale).clip(0, (rows - 2) * limit).astype(np.uint32)
        if smooth:
            pixels[row : row + strip] = _blended(texels, columns, across, below)
        else:
            pixels[row : row + strip] = texels.take(below * columns + across)
    return result, (left, top)


def faces_us(quad: Quad, aspect: float) -> bool:
    """Whether the quad is a picture's own shape, only turned and scaled, as in a hand."""
    (ax, ay), b, c, (dx, dy) = quad
    x, y = (dy - ay) * aspect, (ax - dx) * aspect
    return max(math.dist((ax + x, ay + y), b), math.dist((dx + x, dy + y), c)) < 0.75


def _turned(picture: pygame.Surface, quad: Quad) -> tuple[pygame.Surface, tuple[int, int]]:
    """As good as a smooth warp, and as fast as a rough one."""
    a, _b, c, d = quad
    texture = _texture(picture, quad, _OVERSAMPLE)
    degrees = math.degrees(math.atan2(d[0] - a[0], d[1] - a[1]))
    scale = math.dist(a, d) / (texture.height - 2 * _BORDER)
    turned = pygame.transform.rotozoom(texture, degrees, scale)
    middle = (round((a[0] + c[0]) / 2), round((a[1] + c[1]) / 2))
    return turned, turned.get_rect(center=middle).topleft


def _texture(picture: pygame.Surface, quad: Quad, oversample: float) -> pygame.Surface:
    """The picture shrunk to about the size at which it is seen, so that no line breaks up."""
    a, b, c, d = quad
    size = (
        max(1, min(picture.width, round((math.dist(a, b) + math.dist(d, c)) / 2 * oversample))),
        max(1, min(picture.height, round((math.dist(a, d) + math.dist(b, c)) / 2 * oversample))),
    )
    texture = pygame.Surface((size[0] + 2 * _BORDER, size[1] + 2 * _BORDER), pygame.SRCALPHA)
    pygame.transform.smoothscale(picture, size, texture.subsurface((_BORDER, _BORDER), size))
    return texture


def _to_square(quad: Quad) -> NDArray[np.float64]:
    """The projective map of a quad onto the unit square (Heckbert, 1989)."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = quad
    sum_x, sum_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    divisor = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    g = (sum_x * (y3 - y2) - sum_y * (x3 - x2)) / divisor
    h = (sum_y * (x1 - x2) - sum_x * (y1 - y2)) / divisor
    a, b, c = x1 - x0 + g * x1, x3 - x0 + h * x3, x0
    d, e, f = y1 - y0 + g * y1, y3 - y0 + h * y3, y0
    # The inverse, written out: numpy's would bring 2 MB of LAPACK into memory.
    adjugate = [
        [e - f * h, c * h - b, b * f - c * e],
        [f * g - d, a - c * g, c * d - a * f],
        [d * h - e * g, b * g - a * h, a * e - b * d],
    ]
    determinant = a * adjugate[0][0] + b * adjugate[1][0] + c * adjugate[2][0]
    return np.array([[term / determinant for term in row] for row in adjugate])


def _blended(texels: Pixels, columns: int, across: Pixels, below: Pixels) -> Pixels:
    """Bilinear samples, at positions in 256ths of a texel."""
    index = ((below >> 8) * columns + (across >> 8)).astype(np.intp)
    share = across & np.uint32(255)
    upper = _mixed(texels.take(index), texels[1:].take(index), share)
    lower = _mixed(texels[columns:].take(index), texels[columns + 1 :].take(index), share)
    return _mixed(upper, lower, below & np.uint32(255))


def _mixed(first: Pixels, second: Pixels, share: Pixels) -> Pixels:
    # Two channels at a time: each has eight spare bits above it.
    rest, mask = 256 - share, np.uint32(0x00FF00FF)
    even = ((first & mask) * rest + (second & mask) * share) >> 8 & mask
    odd = ((first >> 8 & mask) * rest + (second >> 8 & mask) * share) & ~mask
    return np.asarray(even | odd)


def silhouette(picture: pygame.Surface, colour: tuple[int, int, int]) -> pygame.Surface:
    """The picture's shape in one colour."""
    shape = picture.copy()
    shape.fill((0, 0, 0, 255), special_flags=pygame.BLEND_RGBA_MULT)
    shape.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return shape


def haze(picture: pygame.Surface, colour: tuple[int, int, int], blur_px: float) -> pygame.Surface:
    """The picture's shape, blurred, to be centred behind it as a shadow or a glow."""
    shrink = max(1.0, blur_px / 2)
    size = (max(1, round(picture.width / shrink)), max(1, round(picture.height / shrink)))
    small = pygame.Surface((size[0] + 8, size[1] + 8), pygame.SRCALPHA)
    pygame.transform.smoothscale(picture, size, small.subsurface((4, 4), size))
    small = silhouette(pygame.transform.box_blur(pygame.transform.box_blur(small, 1), 1), colour)
    margin = round(8 * shrink)
    return pygame.transform.smoothscale(small, (picture.width + margin, picture.height + margin))
