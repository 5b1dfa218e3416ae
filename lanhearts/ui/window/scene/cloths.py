"""The cloths that a table can be laid with: plain felts, and one woven like an Armenian carpet."""

from typing import NamedTuple

import numpy as np

from lanhearts.ui.window.scene.fields import Field, cover, mixed, rgb, zigzag

BRASS = rgb(0.80, 0.52, 0.16)
_NAVY, _IVORY = rgb(0.010, 0.020, 0.075), rgb(0.52, 0.42, 0.26)
_OCHRE, _MADDER = rgb(0.46, 0.22, 0.025), rgb(0.27, 0.014, 0.018)


class Cloth(NamedTuple):
    ground: Field
    wood: Field  # of the rim
    wall: Field
    woven: bool = False


CLOTHS = {
    "green": Cloth(rgb(0.014, 0.185, 0.075), rgb(0.30, 0.10, 0.028), rgb(0.105, 0.040, 0.022)),
    "blue": Cloth(rgb(0.016, 0.095, 0.250), rgb(0.42, 0.21, 0.070), rgb(0.070, 0.055, 0.040)),
    "carpet": Cloth(rgb(0.170, 0.012, 0.018), rgb(0.17, 0.07, 0.028), rgb(0.09, 0.055, 0.03), True),
    "slate": Cloth(rgb(0.062, 0.076, 0.098), rgb(0.13, 0.06, 0.040), rgb(0.028, 0.056, 0.062)),
}


def dyed(cloth: Cloth, x: Field, y: Field, inside: Field, along: Field, pixel: float) -> Field:
    """The cloth's colour before any light. Lengths are shares of the table's scale.

    `x` and `y` are from where tricks are played; `inside` and `along` are from and along the rim.
    """
    if cloth.woven:
        return _carpet(cloth.ground, x, y, inside, along, pixel)
    reach = np.hypot(x / 1.55, y) - 0.27
    lines = cover(0.0013 - np.abs(inside - 0.04), pixel)
    lines += (cover(0.0016 - np.abs(reach), pixel) + cover(-np.abs(reach + 0.011), pixel)) * 0.5
    return mixed(cloth.ground, BRASS * 0.4, lines * 0.3)


def _carpet(ground: Field, x: Field, y: Field, inside: Field, along: Field, pixel: float) -> Field:
    """A stepped medallion, kept dim so that cards stand out, within a border of rosettes."""
    knot = 0.016
    column, row = np.round(x / (knot * 1.9)), np.round(y / knot)
    ring = (np.abs(column) + np.abs(row))[..., None]
    hooks = (ring == 21) & ((row % 3 == 0)[..., None])
    colour = mixed(ground, _NAVY, (ring < 18) * np.float32(0.97))
    colour = mixed(colour, ground, ((ring < 12) & (ring > 4)) * np.float32(0.97))
    colour = mixed(colour, _OCHRE, ((ring == 18) | (ring == 12) | (ring == 2)) * np.float32(0.25))
    colour = mixed(colour, _IVORY, ((ring == 20) | hooks) * np.float32(0.13))
    sprig = (zigzag(x / 0.12) + zigzag(y / 0.12)) * 0.12
    colour = mixed(colour, _OCHRE, cover(0.005 - np.abs(sprig - 0.011), pixel) * (ring > 24) * 0.16)

    across, period = np.abs(inside - 0.047), 0.075
    diamond = zigzag(along / period) * period + across
    border = mixed(_NAVY, _IVORY, cover(0.027 - diamond, pixel))
    border = mixed(border, _MADDER, cover(0.021 - diamond, pixel))
    border = mixed(border, _OCHRE, cover(0.008 - diamond, pixel))
    teeth = zigzag(along / (period / 4)) * 0.018 + 0.031
    border = mixed(border, _OCHRE * 0.7, cover(across - teeth, pixel))
    return mixed(colour, border, cover(0.043 - across, pixel))
