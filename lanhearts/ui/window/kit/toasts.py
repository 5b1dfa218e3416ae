"""Short messages that show for a while over any screen."""

from dataclasses import dataclass
from functools import partial

from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.kit.widgets import Ui

MOST = 3


@dataclass
class _Toast:
    text: str
    warning: bool
    until: float | None = None  # its time starts once it is on the screen


class Toasts:
    def __init__(self) -> None:
        self._queue: list[_Toast] = []

    def add(self, text: str, warning: bool) -> None:
        self.dismiss(text)
        self._queue = [*self._queue[-12:], _Toast(text, warning)]

    def dismiss(self, text: str) -> None:
        self._queue = [toast for toast in self._queue if toast.text != text]

    def draw(self, ui: Ui, top: float) -> None:
        self._queue = [toast for toast in self._queue if not toast.until or toast.until > ui.now]
        column = ui.area.inset(20, top)
        if ui.qr_code and ui.qr_code.top < ui.surface.height / 2:
            code = ui.units(ui.qr_code)
            if code.centre[0] < column.centre[0]:
                column.cut_left(code.right - column.x, 12)
            else:
                column.cut_right(column.right - code.x, 48)  # its address below is wider
        column = column.centred(560)
        for toast in self._queue[:MOST]:
            toast.until = toast.until or ui.now + 3 + len(toast.text) / 14
            ui.wake_in(toast.until - ui.now)
            width = min(column.w, ui.width(toast.text) + 66)
            box = column.cut_top(ui.height(toast.text, width - 62) + 20, 8).centred(width)
            ui.control("toast", box, partial(self.dismiss, toast.text)).focusable = False
            ui.fill(box.moved(0, 3), theme.SUNKEN)
            ui.fill(box, theme.PAPER, edge=theme.INK)
            inside = box.inset(14, 10)
            sign, colour = ("warning", theme.RED) if toast.warning else ("info", theme.INK)
            ui.icon(inside.cut_left(24, 10), sign, colour)
            ui.paragraph(inside, toast.text, colour=theme.INK)
