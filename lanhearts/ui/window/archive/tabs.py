"""A choice among any number of things, as buttons."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from lanhearts.ui.window.kit import Box, Ui

T = TypeVar("T")
_HEIGHT = 34


def tabs(
    ui: Ui,
    column: Box,
    options: Mapping[T, str],
    chosen: object,
    choose: Callable[[T], object],
    icon: str = "",
) -> None:
    """As many lines of buttons as the options need."""
    line = column.cut_top(_HEIGHT, 8)
    for option, label in options.items():
        width = min(ui.button_width(label, icon, 15), column.w / 2)
        if width > line.w:
            line = column.cut_top(_HEIGHT, 8)
        look = "chosen" if option == chosen else "row"
        ui.button(
            line.cut_left(width, 8), label, partial(choose, option), look=look, icon=icon, size=15
        )
