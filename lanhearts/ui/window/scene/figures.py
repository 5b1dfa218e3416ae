"""The players at the table: figures behind the rim, or round portraits where none would fit."""

import math
from collections.abc import Mapping

import pygame

from lanhearts.ui import cast
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene import busts
from lanhearts.ui.window.scene.arrangement import Moment
from lanhearts.ui.window.scene.art import portrait_image
from lanhearts.ui.window.scene.backdrops import part_of
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.moods import mood_of, watched
from lanhearts.ui.window.scene.seating import HEAD, Place
from lanhearts.ui.window.scene.shapes import centre, drawn, floating, slab
from lanhearts.ui.window.scene.surface_cache import surface_cache

MOVE_S = 0.5
# In a portrait's lengths: how far a mood lifts the body, and how high it jumps on the way.
_POSTURES: dict[cast.Mood, tuple[float, float]] = {
    "calm": (0, 0),
    "thinking": (4, 0),
    "glad": (3, 9),
    "sad": (-6, 0),
    "shocked": (5, 8),
    "cross": (0, 4),
    "asleep": (-12, 0),
}

Placed = tuple[pygame.Surface, pygame.Rect]


class Figure:
    """Drawn in layers, so that the body can move between its chair and the table."""

    def __init__(self, picture: str, layout: Layout, place: Place, mood: cast.Mood) -> None:
        self.picture, self._table = picture, layout.table
        scale = self._scale = place.head.width / HEAD
        self._bust = busts.Bust(picture, scale, -place.side)
        head = pygame.Vector2(busts.NOSE) - busts.FRAME.topleft
        self._rect = self._bust.surface.get_rect(topleft=place.head.center - head * scale)
        # Below the table's edge nothing of a body or a chair is seen, so none of it is kept.
        lowest = max(map(layout.table.edge_at, (self._rect.left, self._rect.right)))
        self._seen_px = min(self._rect.height, math.ceil(lowest) + 2 - self._rect.top)
        self._chair = self._cropped(
            busts.chair(scale).subsurface(0, 0, self._rect.width, self._seen_px)
        )
        self._grip = pygame.Vector2(place.chest) + pygame.Vector2(place.side * 5, 29) * scale
        self._hands = busts.hands(picture, scale)
        self._front: tuple[int, Placed] | None = None
        self._mood = self._was = mood
        self.changed_at = -math.inf

    def _cropped(self, layer: pygame.Surface) -> Placed:
        used = layer.get_bounding_rect()
        return layer.subsurface(used).copy(), used.move(self._rect.topleft)

    def _table_and_arms(self, backdrop: pygame.Surface) -> Placed:
        """The part of the table that hides the body, with the arms that lie on it."""
        rect, edge_at = self._rect, self._table.edge_at
        columns, below = [rect.width * step / 12 for step in range(13)], self._seen_px
        edge = " ".join(f"{x},{min(below, edge_at(rect.x + x) - rect.y)}" for x in columns)
        shape = f'<polygon fill="#fff" points="{edge} {rect.width},{below} 0,{below}"/>'
        front = drawn(shape, rect.size)
        front.blit(part_of(backdrop, self._table.size, rect), special_flags=pygame.BLEND_RGB_MULT)
        slope = (edge_at(rect.centerx + 20) - edge_at(rect.centerx - 20)) / 40
        grip = (self._grip - rect.topleft) / self._scale + busts.FRAME.topleft
        front.blit(busts.arms(self.picture, self._scale, max(-0.6, min(0.6, slope)), grip))
        return self._cropped(front)

    def shows(self, mood: cast.Mood, gaze: int) -> bool:
        return self._bust.looks == (mood, gaze)

    def feel(self, mood: cast.Mood, gaze: int, now: float) -> None:
        if mood != self._mood:
            self._was, self._mood, self.changed_at = self._mood, mood, now
        self._bust.look(mood, gaze)

    def draw(self, surface: pygame.Surface, backdrop: pygame.Surface, now: float) -> None:
        if self._front is None or self._front[0] != id(backdrop):
            self._front = (id(backdrop), self._table_and_arms(backdrop))
        share = min(1.0, (now - self.changed_at) / MOVE_S)
        (start, _jump), (end, jump) = _POSTURES[self._was], _POSTURES[self._mood]
        lift = end + (start - end) * (1 - share) ** 3
        lift += jump * abs(math.sin(share * math.tau)) * (1 - share)
        surface.blit(*self._chair)
        with_lift = self._rect.move(0, -round(lift * self._scale))
        shown = (0, 0, with_lift.width, self._rect.top + self._seen_px - with_lift.top)
        surface.blit(self._bust.surface, with_lift, shown)
        surface.blit(*self._front[1])

    def draw_hands(self, surface: pygame.Surface) -> None:
        centre(surface, self._hands, (self._grip.x, self._grip.y))


class Figures:
    """When `arriving` they sit down one in each frame, so that the table comes up at once."""

    def __init__(self, layout: Layout, arriving: bool) -> None:
        self._layout = layout
        self._most = 0 if arriving else len(layout.places)
        self.behind = False  # someone has yet to sit down, or to change their face
        self._put_off = False  # never twice running, or a stream of views would freeze the faces
        self._seated: dict[int, Figure] = {}
        self._portraits: dict[int, tuple[str, cast.Mood]] = {}
        self._cast: tuple[object, list[str]] = (None, [])

    @property
    def rest_at(self) -> float:
        return max((each.changed_at for each in self._seated.values()), default=-math.inf) + MOVE_S

    def follow(
        self, moment: Moment, emoted: Mapping[int, cast.Mood], changed_at: float, busy: bool
    ) -> bool:
        """Whether someone sat down or changed their face, which in a `busy` frame can wait.

        A change of mood starts its motion at `changed_at`.
        """
        layout, seats, looked_at = self._layout, moment.view.seats, watched(moment)
        if self._cast[0] != seats:
            self._cast = (seats, cast.portraits(seats))
        seated, self._seated, self._portraits, self.behind = self._seated, {}, {}, False
        changing: list[tuple[Figure, cast.Mood, int]] = []
        for seat, picture in enumerate(self._cast[1]):
            index, mood = moment.place(seat), emoted.get(seat) or mood_of(moment, seat)
            place = layout.places[index]
            if picture and not layout.camera.tilt:
                self._portraits[index] = (picture, mood if mood == "asleep" else "calm")
            elif picture and not index:
                self._portraits[index] = (picture, mood)
            elif len(self._seated) >= self._most:
                self.behind = True
            elif picture:
                figure = seated.get(index)
                if figure is None or figure.picture != picture:
                    figure = Figure(picture, layout, place, mood)
                there = 0 if looked_at is None else layout.places[moment.place(looked_at)].side
                gaze = (there > place.side) - (there < place.side)
                if not figure.shows(mood, gaze):
                    changing.append((figure, mood, gaze))
                self._seated[index] = figure
        self._most += self.behind
        sat_down = any(figure is not seated.get(index) for index, figure in self._seated.items())
        self._put_off = (busy or sat_down) and not self._put_off
        changes = bool(changing) and not self._put_off
        if changes:  # the others follow in the next frames
            figure, mood, gaze = changing.pop(0)
            figure.feel(mood, gaze, changed_at)
        self.behind |= bool(changing)
        return sat_down or changes

    def draw(self, surface: pygame.Surface, backdrop: pygame.Surface, now: float) -> None:
        """Those further off come first."""
        for index in sorted(self._seated, key=lambda index: abs(self._layout.places[index].side)):
            self._seated[index].draw(surface, backdrop, now)
        for index in self._portraits.keys() - {0}:
            self.draw_portrait(surface, index)

    def draw_hands(self, surface: pygame.Surface, index: int) -> None:
        if index in self._seated:
            self._seated[index].draw_hands(surface)

    def draw_portrait(self, surface: pygame.Surface, index: int) -> None:
        if index in self._portraits:
            head = self._layout.places[index].head
            if index:  # smaller than a figure's head, to stay below the window's buttons
                head = head.scale_by(0.78).move_to(bottom=head.bottom + head.height // 16)
            centre(surface, _medallion(*self._portraits[index], head.width), head.center)


@surface_cache.keeps
def _medallion(picture: str, mood: cast.Mood, px: int) -> pygame.Surface:
    frame = slab((px, px), px / 2, theme.BRASS)
    centre(frame, portrait_image(picture, px - 2 * round(px / 28), mood), (px // 2, px // 2))
    return floating(frame, px / 10)
