"""Drawing in units: shapes with smooth corners, icons and text."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

import pygame

from lanhearts.ui.window.kit import icons, lettering, theme
from lanhearts.ui.window.kit.box import Box
from lanhearts.ui.window.kit.theme import Colour
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.surface_cache import surface_cache

Align = Literal["left", "centre", "right"]
LEADING = 1.36


@lru_cache(maxsize=256)
def _corners(radius: int, fill: Colour | None, edge: Colour | None, width: int) -> pygame.Surface:
    """A smooth disc, whose quarters are the corners of a rounded rectangle."""
    big = radius * 4
    disc = pygame.Surface((2 * big, 2 * big), pygame.SRCALPHA)
    # Clear pixels keep the outline's colour, so that shrinking leaves no dark fringe.
    clear = (*(edge or fill or theme.INK), 0)
    disc.fill(clear)
    if edge:
        pygame.draw.circle(disc, edge, (big, big), big)
    pygame.draw.circle(disc, fill or clear, (big, big), big - 4 * width)
    return pygame.transform.smoothscale(disc, (2 * radius, 2 * radius))


@lru_cache(maxsize=1)
def _shade(width: int) -> pygame.Surface:
    """A strip only: a whole window's worth would be 33 MB at 4K."""
    shade = pygame.Surface((width, 32))
    shade.set_alpha(150)
    return shade


class Canvas:
    """`clipped` lists the words of this frame that had to be cut short; `written`, all of them."""

    def __init__(self) -> None:
        self.begin(pygame.Surface((800, 600)))

    def begin(self, surface: pygame.Surface) -> None:
        surface_cache.begin_frame()
        self.surface = surface
        self.scale = theme.scale_for(surface.get_size())
        self.written: list[str] = []
        self.clipped: list[str] = []

    @property
    def area(self) -> Box:
        """The whole window."""
        return self.units(self.surface.get_rect())

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def pixels(self, box: Box) -> pygame.Rect:
        left, top, right, bottom = (
            round(edge * self.scale) for edge in (box.x, box.y, box.right, box.bottom)
        )
        return pygame.Rect(left, top, right - left, bottom - top)

    def units(self, rect: pygame.Rect) -> Box:
        return Box(*(length / self.scale for length in rect))

    @contextmanager
    def clipping(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def fill(
        self,
        box: Box,
        colour: Colour | None,
        *,
        radius: float = theme.RADIUS,
        edge: Colour | None = None,
        width: float = 1,
    ) -> None:
        """A rounded rectangle; with no colour, only its edge."""
        rect, line = self.pixels(box), self.px(width) if edge else 0
        if rect.w <= 0 or rect.h <= 0:
            return
        r = min(round(radius * self.scale), rect.w // 2, rect.h // 2)
        across, down = rect.inflate(-2 * r, 0), rect.inflate(0, -2 * r)
        if colour:
            self._flood(colour, across)
            self._flood(colour, pygame.Rect(rect.x, down.y, r, down.h))
            self._flood(colour, pygame.Rect(across.right, down.y, r, down.h))
        if edge:
            for y in (rect.top, rect.bottom - line):
                self._flood(edge, pygame.Rect(across.x, y, across.w, line))
            for x in (rect.left, rect.right - line):
                self._flood(edge, pygame.Rect(x, down.y, line, down.h))
        if r:
            disc = _corners(r, colour, edge, line)
            for x, left in ((rect.left, 0), (rect.right - r, r)):
                for y, top in ((rect.top, 0), (rect.bottom - r, r)):
                    self.surface.blit(disc, (x, y), (left, top, r, r))

    def _flood(self, colour: Colour, rect: pygame.Rect) -> None:
        # Surface.fill may slide a rectangle that starts off the surface, instead of cutting it.
        self.surface.fill(colour, rect.clip(self.surface.get_clip()))

    def panel(self, box: Box) -> Box:
        """A dark card to put things on. Returns its inside."""
        self.fill(box.moved(0, 3).inset(-1), (4, 14, 11), radius=15)
        self.fill(box, theme.PANEL, radius=14, edge=theme.LINE)
        return box.inset(theme.PAD)

    def rule(self, box: Box, colour: Colour = theme.LINE) -> None:
        """A hairline across the middle of the box."""
        self.fill(Box(box.x, box.centre[1], box.w, self.px(1) / self.scale), colour, radius=0)

    def dim(self) -> None:
        shade = _shade(self.surface.width)
        for top in range(0, self.surface.height, shade.height):
            self.surface.blit(shade, (0, top))

    def picture(self, box: Box, image: pygame.Surface) -> None:
        self.surface.blit(image, image.get_rect(center=self.pixels(box).center))

    def icon(self, box: Box, name: str, colour: Colour = theme.TEXT, size: float = 20) -> None:
        self.picture(box, icons.icon(name, self.px(size), colour))

    def width(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        return fonts.width(text, self.px(size), bold) / self.scale

    def text(
        self,
        box: Box,
        text: str,
        *,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """One line, centred in height. If too long it shrinks a little, then ends in dots."""
        rect = self.pixels(box)
        if not text or not rect.colliderect(self.surface.get_clip()):
            return
        smallest = self.px(min(size, max(12, size * 0.75)))
        image, whole = lettering.line(text, self.px(size), smallest, rect.w + 2, colour, bold)
        self.written.append(text)
        if not whole:
            self.clipped.append(text)
        place = image.get_rect(center=rect.center)
        if align == "left":
            place.left = rect.left
        elif align == "right":
            place.right = rect.right
        self.surface.blit(image, place)

    def lines(
        self, text: str, width: float, size: float = theme.BODY, bold: bool = False
    ) -> tuple[str, ...]:
        return lettering.wrap(text, self.px(size), self.px(width), bold)

    def height(
        self, text: str, width: float, size: float = theme.BODY, bold: bool = False
    ) -> float:
        """The height that `paragraph` takes."""
        return len(self.lines(text, width, size, bold)) * size * LEADING

    def paragraph(
        self,
        column: Box,
        text: str,
        *,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        bold: bool = False,
        align: Align = "left",
        gap: float = theme.GAP,
    ) -> None:
        """Wrapped text, cut from the top of `column`."""
        for line in self.lines(text, column.w, size, bold):
            row = column.cut_top(size * LEADING)
            self.text(row, line, size=size, colour=colour, bold=bold, align=align)
        column.cut_top(gap)

    def widest_word(self, text: str, size: float, bold: bool) -> float:
        return max((self.width(word, size, bold) for word in text.split()), default=0)

    def caption(
        self,
        box: Box,
        text: str,
        *,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        bold: bool = False,
        align: Align = "left",
    ) -> None:
        """Text that fills a box: on one line if it can, else smaller and on several."""
        chosen = size
        if self.width(text, size * 0.9, bold) > box.w:
            while chosen > 12 and (
                self.height(text, box.w, chosen, bold) * 0.88 > box.h
                or self.widest_word(text, chosen, bold) > box.w
            ):
                chosen -= 1
            if self.widest_word(text, chosen, bold) > box.w:
                self.clipped.append(text)
            lines = list(self.lines(text, box.w, chosen, bold))
        else:
            lines = [text]
        leading = chosen * LEADING * 0.88
        room = max(1, int(box.h / leading))
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        column = box.centred(height=leading * len(lines))
        for line in lines:
            row = column.cut_top(leading)
            self.text(row, line, size=chosen, colour=colour, bold=bold, align=align)
