"""Layout by cutting pieces off a rectangle."""

from dataclasses import dataclass, replace

from lanhearts.ui.window.kit.theme import GAP


@dataclass
class Box:
    """A rectangle in units. A `cut_*` method returns the piece, and shrinks this box."""

    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    def copy(self) -> "Box":
        return replace(self)

    def cut_top(self, height: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, self.w, height)
        self.y += height + gap
        self.h -= height + gap
        return piece

    def cut_bottom(self, height: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.bottom - height, self.w, height)
        self.h -= height + gap
        return piece

    def cut_left(self, width: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, width, self.h)
        self.x += width + gap
        self.w -= width + gap
        return piece

    def cut_right(self, width: float, gap: float = 0) -> "Box":
        piece = Box(self.right - width, self.y, width, self.h)
        self.w -= width + gap
        return piece

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.w, self.h)

    def centred(self, width: float | None = None, height: float | None = None) -> "Box":
        """A box in the middle of this one, and no larger."""
        width = self.w if width is None else min(width, self.w)
        height = self.h if height is None else min(height, self.h)
        return self.inset((self.w - width) / 2, (self.h - height) / 2)

    def columns(self, count: int, gap: float = GAP) -> list["Box"]:
        width = (self.w - gap * (count - 1)) / count
        return [Box(self.x + i * (width + gap), self.y, width, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = GAP) -> list["Box"]:
        height = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + i * (height + gap), self.w, height) for i in range(count)]
