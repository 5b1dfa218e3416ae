"""A line chart that reads without colour: each line has its own mark, and a name at its end."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import pygame

from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.kit.box import Box
from lanhearts.ui.window.kit.canvas import Canvas
from lanhearts.ui.window.scene import fonts

Point = tuple[float, float]
_MARKS = "●■▲◆▼★"


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    colour: theme.Colour = theme.GOLD


def line_chart(
    ui: Canvas,
    box: Box,
    lines: Sequence[Series],
    *,
    first: int = 0,
    axes: tuple[str, str] = ("", ""),
    falling: bool = False,
) -> None:
    """The values stand at `first`, `first + 1` and so on. `axes` are named across, then down.

    With `falling` the lowest value is at the top.
    """
    values = [value for line in lines for value in line.values]
    if not values:
        return
    step = _round_step((max(0, *values) - min(0, *values)) / min(6, box.h / 34))
    low = min(0, math.floor(min(values) / step)) * step
    high = max(math.ceil(max(values)), low + step)
    plot = box.inset(0, 8)
    if axes[1]:
        ui.text(plot.cut_top(18, 2).moved(0, -8), axes[1], size=13, colour=theme.MUTED)
    names = plot.cut_right(min(box.w / 3.5, max(ui.width(s.name, 13, True) for s in lines) + 18))
    plot.cut_left(max(ui.width(str(value), 12) for value in (low, high)) + 10)
    plot.cut_bottom(14)
    count = max(len(line.values) for line in lines)

    def at(index: float, value: float) -> Point:
        x = plot.x + plot.w * index / max(1, count - 1)
        share = (value - low) / (high - low)
        return x, plot.y + plot.h * (share if falling else 1 - share)

    for value in range(low, high + 1, step):
        ui.rule(Box(plot.x, at(0, value)[1], plot.w, 0))
        label = Box(box.x, at(0, value)[1] - 8, plot.x - box.x - 8, 16)
        ui.text(label, str(value), size=12, colour=theme.MUTED, align="right")
    for index in range(0, count, _round_step(count * 40 / plot.w)):
        label = Box(at(index, 0)[0] - 25, plot.bottom + 6, 50, 16)
        ui.text(label, str(first + index), size=12, colour=theme.MUTED, align="centre")
    beside = Box(names.x + 14, plot.bottom + 6, names.w - 14, 16)
    ui.text(beside, axes[0], size=13, colour=theme.MUTED)
    names.cut_bottom(6)
    drawn = [(s, [at(*point) for point in enumerate(s.values)]) for s in lines if s.values]
    for number, (line, points) in enumerate(drawn):
        _stroke(ui, points, line.colour, _MARKS[number % len(_MARKS)])
    _name_ends(ui, names, [(line, points[-1]) for line, points in drawn])


def _round_step(least: float) -> int:
    power = int(10 ** math.floor(math.log10(max(least, 1))))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def _stroke(ui: Canvas, points: Sequence[Point], colour: theme.Colour, mark: str) -> None:
    pixels = [(x * ui.scale, y * ui.scale) for x, y in points]
    for start, end in pairwise(pixels):
        pygame.draw.aaline(ui.surface, colour, start, end, ui.px(2.4))
    for x, y in points if len(points) <= 40 else points[-1:]:
        ui.picture(Box(x - 10, y - 11, 20, 20), fonts.render(mark, ui.px(11), colour))


def _name_ends(ui: Canvas, column: Box, ends: Sequence[tuple[Series, Point]]) -> None:
    ends = sorted(ends, key=lambda end: end[1][1])
    free = -math.inf
    for place, (line, (x, y)) in enumerate(ends):
        row = min(max(y, free), column.bottom - 17 * (len(ends) - place))
        free = row + 17
        if line.name:
            tie = [(x * ui.scale, y * ui.scale), ((column.x + 11) * ui.scale, row * ui.scale)]
            pygame.draw.aaline(ui.surface, line.colour, tie[0], tie[1])
            label = Box(column.x + 14, row - 8, column.w - 14, 16)
            ui.text(label, line.name, size=13, colour=line.colour, bold=True)
