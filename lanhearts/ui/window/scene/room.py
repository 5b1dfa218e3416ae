"""What lies beyond the table: a papered wall with two lamps, its panelling, and the floor."""

import numpy as np

from lanhearts.ui.window.scene.fields import Field, cover, mixed, noise, rgb, smooth, zigzag

_BOARDS = rgb(0.030, 0.016, 0.010)
_PANELS = rgb(0.050, 0.020, 0.009)
_LAMPLIGHT = rgb(1.0, 0.72, 0.38)


def floor(x: Field, y: Field, from_table: Field) -> Field:
    """Lengths are shares of the table's scale."""
    boards = x / 0.15
    board = np.floor(boards)
    tone = 1 + noise(boards * 16, y * 3 + board * 7) * 0.5 + noise(board, board) * 0.5
    tone *= 0.5 + 0.5 * smooth(zigzag(boards) * 30)
    glow = (0.3 + 1.5 * smooth(from_table / 0.55)) / (1 + (x * x + y * y) / 2.25)
    return np.asarray(_BOARDS * (tone * glow)[:, None])


def wall(paper: Field, x: Field, y: Field) -> Field:
    """A little out of focus. `y` is 0 at the rail above the panelling, and grows downwards."""
    blur = 0.003
    stripe = smooth((zigzag(x / 0.09) - 0.2) * 14)
    sprig = zigzag(x / 0.09) * 0.09 + zigzag(y / 0.075) * 0.05
    colour = paper * (0.86 + 0.16 * stripe + 0.3 * cover(0.009 - sprig, blur)[:, 0])[:, None]
    frame = np.maximum(zigzag(x / 0.24) * 0.24 - 0.095, 0.045 - y)
    grain = 1 + noise(x * 90, y * 6) * 0.3 - 0.5 * np.exp(-np.abs(frame) / blur) + 0.2 * (frame > 0)
    grain += 1.5 * np.exp(-(((y - 0.006) / 0.005) ** 2)) - 0.6 * np.exp(
        -(((y - 0.022) / 0.006) ** 2)
    )
    colour = mixed(colour, _PANELS * grain[:, None], cover(y, blur))
    pools = 1.1 / (1 + ((np.abs(x) - 0.36) ** 2 + (y + 0.1) ** 2 * 1.6) / 0.035)
    dimmed = (0.3 / (1 + x * x * 1.2)) * (1 - 0.7 * smooth(y / 0.25))
    return np.asarray(
        colour * (dimmed[:, None] + _LAMPLIGHT * (pools * smooth(y * 5 + 1.3))[:, None])
    )
