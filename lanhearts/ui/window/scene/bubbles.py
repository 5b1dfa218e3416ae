"""What a seat says, in a bubble by its plate."""

from dataclasses import dataclass

import pygame

from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.shapes import centre, code, drawn, floating, slab

_MOST_LINES = 3


@dataclass
class Bubble:
    content: str | pygame.Surface
    ends_at: float
    _made: tuple[tuple[Layout, int], pygame.Surface, pygame.Rect] | None = None

    def draw(self, surface: pygame.Surface, layout: Layout, place: int) -> None:
        if self._made is None or self._made[0] != (layout, place):
            self._made = ((layout, place), *self._make(layout, place))
        surface.blit(*self._made[1:])

    def _make(self, layout: Layout, place: int) -> tuple[pygame.Surface, pygame.Rect]:
        """Above the bottom seat's plate; at the side of one along the top; else below it."""
        unit, plate = layout.unit, layout.places[place].plate
        inside, pad, tail = self._inside(layout), round(8 * unit), round(9 * unit)
        body = slab((inside.width + 2 * pad, inside.height + 2 * pad), 11 * unit, theme.PAPER)
        centre(body, inside, (body.width / 2, body.height / 2))
        rect = body.get_rect()
        if abs(layout.places[place].side) < 1 and (place or layout.tv):
            rect.midright = (plate.left - tail, plate.centery)
            if layout.places[place].side > 0:
                rect.left = plate.right + tail
        else:
            rect.midbottom = (plate.centerx, plate.top - tail)
        rect.clamp_ip(
            0, layout.top_bar.bottom, layout.size[0], layout.prompt.top - layout.top_bar.bottom
        )

        frame = rect.inflate(2 * tail, 2 * tail)
        base = pygame.Vector2(frame.size) / 2
        towards = pygame.Vector2(plate.center) - rect.center
        sideways = abs(towards.x) > plate.width / 2
        heading = pygame.Vector2(sideways and (1 if towards.x > 0 else -1), not sideways)
        base += heading.elementwise() * (pygame.Vector2(rect.size) / 2 - (2, 2))
        corners = (base + heading.rotate(turn) * tail for turn in (-90, 0, 90))
        points = " ".join(f"{x},{y}" for x, y in corners)
        picture = drawn(f'<polygon fill="{code(theme.PAPER)}" points="{points}"/>', frame.size)
        picture.blit(body, (tail, tail))
        picture = floating(picture, 6 * unit)
        return picture, picture.get_rect(center=rect.center)

    def _inside(self, layout: Layout) -> pygame.Surface:
        if not isinstance(self.content, str):
            scale = 52 * layout.unit / max(1, *self.content.get_size())
            return pygame.transform.smoothscale_by(self.content, scale)
        px, widest = round(15 * layout.unit), layout.places[0].plate.width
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
