"""The window's own few widgets, drawn anew in each frame and laid out in units."""

from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.kit.box import Box
from lanhearts.ui.window.kit.field import Field
from lanhearts.ui.window.kit.widgets import Ui

__all__ = ["Box", "Field", "Ui", "theme"]
