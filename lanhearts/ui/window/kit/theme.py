"""The window's colours and sizes. Sizes are in units; the canvas is at least 800 by 600 of them."""

from dataclasses import dataclass

Colour = tuple[int, int, int]

PANEL: Colour = (15, 36, 31)
RAISED: Colour = (27, 56, 48)  # a row or tile on a panel
SUNKEN: Colour = (8, 22, 19)  # bars, fields and wells
LINE: Colour = (50, 84, 73)
EDGE: Colour = (122, 158, 143)  # the outline of something that can be typed in or switched
TEXT: Colour = (248, 243, 229)
MUTED: Colour = (183, 203, 191)
GOLD: Colour = (244, 201, 100)
BRASS: Colour = (176, 142, 76)  # frames on the table
GOOD: Colour = (146, 226, 165)
BAD: Colour = (255, 168, 153)
INK: Colour = (30, 26, 16)  # text on gold or paper
PAPER: Colour = (250, 245, 232)
RED: Colour = (178, 30, 44)  # text on paper
FOCUS: Colour = (255, 255, 255)
SEATS: tuple[Colour, ...] = (
    (244, 201, 100),
    (128, 200, 255),
    (255, 158, 158),
    (150, 226, 160),
    (212, 180, 255),
    (240, 240, 230),
)

SMALL, BODY, LARGE, TITLE = 13, 16, 19, 25
ROW = 40  # the height of a control
GAP = 10
PAD = 18
RADIUS = 9


@dataclass(frozen=True)
class Look:
    fill: Colour
    hover: Colour
    ink: Colour
    edge: Colour | None = None


LOOKS = {
    "plain": Look((42, 80, 68), (54, 98, 84), TEXT, (74, 116, 101)),
    "primary": Look(GOLD, (255, 219, 134), INK, (255, 228, 160)),
    "danger": Look((150, 38, 44), (176, 48, 54), TEXT, (196, 84, 86)),
    "quiet": Look(SUNKEN, (42, 80, 68), TEXT, LINE),
    "row": Look(RAISED, (38, 72, 62), TEXT),
    "chosen": Look(PAPER, (255, 255, 255), INK),
    "disabled": Look((22, 44, 38), (22, 44, 38), (146, 168, 157), (38, 66, 57)),
}


def scale_for(size: tuple[int, int]) -> float:
    """Pixels to a unit. A large window gets both larger things and a little more room."""
    width, height = size
    return max(min(width / 800, height / 600, 1.0), min(width / 880, height / 660))
