"""What a seat says, in a bubble by its face."""

from dataclasses import dataclass

import pygame

from lanhearts.ui.cast import Mood
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.shapes import centre, code, drawn, floating, slab

_MOST_LINES = 3


@dataclass
class Bubble:
    content: str | pygame.Surface
    ends_at: float
    mood: Mood | None = None  # the face that goes with it
    _made: tuple[tuple[Layout, int], pygame.Surface, pygame.Rect] | None = None

    def draw(self, surface: pygame.Surface, layout: Layout, place: int) -> None:
        if self._made is None or self._made[0] != (layout, place):
            self._made = ((layout, place), *self._make(layout, place))
        surface.blit(*self._made[1:])

    def _make(self, layout: Layout, place: int) -> tuple[pygame.Surface, pygame.Rect]:
        """On the side of the head that is towards the middle, or at the bottom away from it."""
        unit, spot = layout.unit, layout.places[place]
        inside, pad, tail = self._inside(layout), round(8 * unit), round(9 * unit)
        body = slab((inside.width + 2 * pad, inside.height + 2 * pad), 11 * unit, theme.PAPER)
        centre(body, inside, (body.width / 2, body.height / 2))
        rect = body.get_rect(midleft=(spot.head.right + tail, spot.head.centery + 2 * tail))
        if leftwards := spot.side > 0 or not place:
            rect.right = spot.head.left - tail
        top, bottom = layout.top_bar.bottom, layout.prompt.top if layout.tv else layout.size[1]
        rect.clamp_ip(0, top, layout.size[0], bottom - top - pad // 2)

        frame = rect.inflate(2 * tail, 2 * tail)
        heading = pygame.Vector2(1 if leftwards else -1, 0)
        base = pygame.Vector2(frame.size) / 2 + heading * (rect.width / 2 - 2)
        corners = (base + heading.rotate(turn) * tail for turn in (-90, 0, 90))
        points = " ".join(f"{x},{y}" for x, y in corners)
        picture = drawn(f'<polygon fill="{code(theme.PAPER)}" points="{points}"/>', frame.size)
        picture.blit(body, (tail, tail))
        picture = floating(picture, 6 * unit)
        return picture, picture.get_rect(center=rect.center)

    def _inside(self, layout: Layout) -> pygame.Surface:
        if not isinstance(self.content, str):
            scale = 44 * layout.plate_unit / max(1, *self.content.get_size())
            return pygame.transform.smoothscale_by(self.content, scale)
        px, widest = round(15 * layout.plate_unit), layout.places[0].plate.width
        lines = [fonts.render(line, px, theme.INK) for line in _wrapped(self.content, px, widest)]
        size = (max(px, *(line.width for line in lines)), sum(line.height for line in lines))
        inside = pygame.Surface(size, pygame.SRCALPHA)
        inside.blits([(line, (0, row * line.height)) for row, line in enumerate(lines)])
        return inside


def _wrapped(text: str, px: int, widest: int) -> list[str]:
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".lstrip()
        if not lines[-1] or len(lines) == _MOST_LINES or fonts.width(longer, px) <= widest:
            lines[-1] = longer
        else:
            lines.append(word)
    return [fonts.fit(line, px, widest) for line in lines]
