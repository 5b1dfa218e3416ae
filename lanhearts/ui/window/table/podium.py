"""The players of a finished match on steps by their place, under confetti."""

import math
import random
from collections.abc import Callable, Mapping

import pygame

from lanhearts.ui import cast, words
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import busts
from lanhearts.ui.window.scene.moods import after_the_deal
from lanhearts.ui.window.scene.shapes import drawn
from lanhearts.views import TableView

CONFETTI_S = 6.0
_NAMES, _STEP = 66, 13  # the height of the lowest step, and of each one above it
_SHOWN = 222  # of a figure's height, in its own lengths, above its step
_CROWN = (
    '<path fill="#f4c03c" stroke="#8a5a10" stroke-width="2.5" stroke-linejoin="round" '
    'd="M10 46 3 12l19 15L36 4l14 23 19-15-7 34q-26 7-52 0z"/>'
    '<path fill="#c8202f" d="M36 28c-4-7-12-2-8 4l8 8 8-8c4-6-4-11-8-4z"/>'
)


def places(table: TableView) -> dict[int, int]:
    """Each seat's place from 1, which partners and equal scores share; the best first."""
    scores = [seat.score if seat else 0 for seat in table.seats]
    sides = {table.rules.side(seat): score for seat, score in enumerate(scores)}
    return {
        seat: 1 + sum(other < scores[seat] for other in sides.values())
        for seat in sorted(range(len(scores)), key=scores.__getitem__)
    }


class Podium:
    """The winner is in the middle, and jumps for joy while the confetti falls."""

    def __init__(self) -> None:
        self._pictures: dict[tuple[object, ...], pygame.Surface] = {}
        self._new = False  # a picture was drawn in this frame

    def draw(
        self, ui: Ui, box: Box, table: TableView, notes: Mapping[int, str], age_s: float
    ) -> None:
        ranks, pictures = places(table), cast.portraits(table.seats)
        best_first = list(ranks)
        order = best_first[1::2][::-1] + best_first[::2]
        columns = dict(
            zip(order, box.centred(200 * len(order)).columns(len(order), 6), strict=True)
        )
        before, self._pictures, self._new = self._pictures, {}, False
        for seat in best_first:
            step = columns[seat].cut_bottom(_NAMES + _STEP * max(0, 4 - ranks[seat]))
            room = min(step.w / 165, (box.h - _NAMES - 3 * _STEP) / _SHOWN)
            won = seat in table.winners
            scale = round(ui.scale * room * (1 if won else 0.86), 2)
            jump = 10 * abs(math.sin(age_s * 5)) * max(0.0, 1 - age_s / CONFETTI_S) * won
            x, y = ui.pixels(step).midtop
            if seat == best_first[0] and (
                rays := self._kept(ui, before, _rays, round(150 * scale))
            ):
                ui.picture(Box(step.x, step.y - 110 * room, step.w, 0), rays)
            look = pictures[seat], after_the_deal(table, seat), scale, won
            if figure := self._kept(ui, before, _figure, *look):
                ui.surface.blit(figure, (x - figure.width // 2, y - (_SHOWN + jump) * scale))
            _step(ui, step, table, seat, ranks[seat], notes.get(seat, ""))

    def _kept(
        self,
        ui: Ui,
        before: Mapping[tuple[object, ...], pygame.Surface],
        draw: Callable[..., pygame.Surface],
        *given: object,
    ) -> pygame.Surface | None:
        """Too large for the shared cache, and too slow to draw more than one in a frame."""
        if given in before:
            self._pictures[given] = before[given]
        elif self._new:
            ui.wake_in(0)
        else:
            self._pictures[given], self._new = draw(*given), True
        return self._pictures.get(given)


def _step(ui: Ui, step: Box, table: TableView, seat: int, place: int, note: str) -> None:
    won, player = seat in table.winners, table.seats[seat]
    ui.fill(step, theme.GOLD if won else theme.RAISED, edge=theme.PAPER if won else theme.LINE)
    ink, lines = theme.INK if won else theme.TEXT, step.inset(6, 0).centred(height=58)
    name, size = f"{place}. {words.seat_name(table, seat)}", 19 if step.w > 170 else 15
    ui.text(lines.cut_top(24), name, size=size, colour=ink, bold=True, align="centre")
    score = str(player.score if player else 0).replace("-", "−")
    ui.text(lines, score, size=28, colour=ink, bold=True, align="centre")
    if note:
        tag = Box(step.x, step.y - 22, step.w, 24).centred(ui.width(note, 14, True) + 20)
        ui.fill(tag, theme.GOOD, radius=12, edge=theme.INK)
        ui.text(tag.inset(4, 0), note, size=14, colour=theme.INK, bold=True, align="centre")


def _figure(picture: str, mood: cast.Mood, scale: float, crowned: bool) -> pygame.Surface:
    bust = busts.Bust(picture, scale)
    bust.look(mood)
    if crowned:
        crown = f'<g transform="scale({scale}) translate(58 14) rotate(-8)">{_CROWN}</g>'
        bust.surface.blit(drawn(crown, (bust.surface.width, round(70 * scale))))
    return bust.surface.subsurface(0, 0, bust.surface.width, (_SHOWN + 14) * scale).copy()


def _rays(radius: int) -> pygame.Surface:
    wedges = "".join(
        f'<path transform="rotate({turn})" d="M0 0l-13-100h26z"/>' for turn in range(0, 360, 30)
    )
    return drawn(
        f'<g transform="translate({radius} {radius}) scale({radius / 100})">'
        '<radialGradient id="g" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="100">'
        '<stop stop-color="#ffd870" stop-opacity=".6"/>'
        '<stop offset="1" stop-color="#ffd870" stop-opacity="0"/></radialGradient>'
        f'<g fill="url(#g)"><circle r="100" opacity=".6"/>{wedges}</g></g>',
        (2 * radius, 2 * radius),
    )


def draw_confetti(ui: Ui, age_s: float) -> None:
    if age_s >= CONFETTI_S:
        return
    ui.wake_in(0)
    chance, (width, height) = random.Random(1), ui.surface.size
    for index in range(110):
        across, late_s, speed, phase = (chance.random() for _ in range(4))
        fallen = (age_s - late_s * 2.5) * (0.31 + 0.2 * speed)
        turn = phase * 360 + age_s * (120 + 200 * speed)
        centre = pygame.Vector2(across * width, fallen * height - 10 * ui.scale)
        centre.x += math.sin(age_s * 3 + phase * 9) * 16 * ui.scale
        long = pygame.Vector2(6 * ui.scale, 0).rotate(turn)
        short = long.rotate(90) * 0.6 * math.cos(age_s * 7 + phase * 20)
        corners = [centre + long * a + short * b for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
        pygame.draw.polygon(ui.surface, theme.SEATS[index % len(theme.SEATS)], corners)
