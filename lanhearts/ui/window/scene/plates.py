"""Name plates: who sits here and their score, and tags for their points and their news."""

from typing import NamedTuple

import pygame

from lanhearts.i18n import _
from lanhearts.rules import Card
from lanhearts.ui.window.kit import icons, theme
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.arrangement import Moment
from lanhearts.ui.window.scene.seating import Place
from lanhearts.ui.window.scene.shapes import centre, drawn, floating, label, slab
from lanhearts.ui.window.scene.surface_cache import surface_cache
from lanhearts.ui.words import seat_name
from lanhearts.views import SeatView, TableView


class Plate(NamedTuple):
    name: str
    colour: theme.Colour  # of the score; partners share one
    score: int | None = None
    emblem: str = ""  # an icon before the name
    lit: bool = False  # the table waits for this seat, or it has won


class Tags(NamedTuple):
    points: int = 0
    queen: bool = False
    notes: tuple[str, ...] = ()  # the most pressing first, since not all may fit
    lit: bool = False


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def plate_for(moment: Moment, seat: int) -> Plate:
    view, player = moment.view, moment.view.seats[seat]
    side = view.rules.side(seat)
    plate = Plate(seat_name(view, seat), theme.SEATS[side[0]] if len(side) > 1 else theme.GOLD)
    if player is None:
        return plate
    emblem = "bot" if player.bot and player.person else "phone" if player.phone else ""
    lit = seat in (view.winners or moment.awaited)
    return plate._replace(score=player.score, emblem=emblem, lit=lit)


def tags_for(moment: Moment, seat: int) -> Tags:
    view, deal, player = moment.view, moment.view.deal, moment.view.seats[seat]
    tags = Tags(notes=_notes(view, seat, player) if player else ())
    if deal is None:
        return tags
    if view.phase in ("between", "over") and view.results and not moment.holding:
        # Once the deal is scored, a moon or a partner may have changed what it cost.
        result = view.results[-1]
        return tags._replace(points=result.scores[seat] - result.position.scores[seat])
    if moment.holding and deal.tricks[-1].winner == seat:
        note = _("you take it") if seat == view.you else _("takes it")
        return Tags(deal.points[seat], notes=(note,), lit=True)
    won = (play.card for trick in deal.tricks if trick.winner == seat for play in trick.plays)
    return tags._replace(points=deal.points[seat], queen=Card.SQ in won)


def _notes(view: TableView, seat: int, player: SeatView) -> tuple[str, ...]:
    partner = next((other for other in view.rules.side(seat) if other != seat), None)
    notes = [_("winner")] if seat in view.winners else []
    if player.away:
        notes.append(_("away"))
    elif player.bot and player.person:
        notes.append(_("bot plays"))
    if player.claimed_by:
        notes.append(_("next: {name}").format(name=player.claimed_by))
    if partner is not None and partner == view.you:
        notes.append(_("partner"))
    elif partner is not None and view.you is None:
        notes.append(_("with {name}").format(name=seat_name(view, partner)))
    return tuple(notes)


def draw_plate(surface: pygame.Surface, moment: Moment, seat: int, place: Place) -> None:
    on_cards = seat == moment.angle and moment.view.you is not None
    picture = _plate(plate_for(moment, seat), place.plate.size, on_cards)
    centre(surface, picture, place.plate.center)
    tags = tags_for(moment, seat)
    if tags.points or tags.queen or tags.notes:
        picture = _tags(tags, place.tags.size)
        rect = picture.get_rect(center=place.tags.center)
        beside = place.tags.left > place.plate.right
        surface.blit(picture, rect.move_to(left=place.tags.left) if beside else rect)


@surface_cache.keeps
def _tags(tags: Tags, size: tuple[int, int]) -> pygame.Surface:
    width, height = size
    px, gap = int(height / 1.66), height // 7
    pills = [_taken(tags, px)] if tags.points or tags.queen else []
    fill, ink = (theme.GOLD, theme.INK) if tags.lit else (theme.SUNKEN, theme.TEXT)
    for note in tags.notes:
        room = width - sum(pill.width + gap for pill in pills) - 2 * round(px * 0.55)
        small = _largest(note, room, px, px * 0.78)
        if not pills or fonts.width(note, small, True) <= room:
            pills.append(label(fonts.fit(note, small, room, True), small, fill, ink))
    row = pygame.Surface((sum(pill.width + gap for pill in pills) - gap, height), pygame.SRCALPHA)
    left = 0
    for pill in pills:
        left = row.blit(pill, pill.get_rect(midleft=(left, height // 2 + 1))).right + gap
    return row


def _taken(tags: Tags, px: int) -> pygame.Surface:
    queen = fonts.render(Card.SQ.label, px, theme.INK, True) if tags.queen else None
    ink = theme.RED if tags.points > 0 else theme.INK
    return label(signed(tags.points), px, theme.PAPER, ink, queen, edge=theme.INK)


def _largest(text: str, room: int, most_px: float, least_px: float) -> int:
    sizes = range(round(most_px), max(1, round(least_px)) - 1, -1)
    return next((px for px in sizes if fonts.width(text, px, True) <= room), sizes[-1])


@surface_cache.keeps
def _plate(plate: Plate, size: tuple[int, int], on_cards: bool) -> pygame.Surface:
    fill, ink = (theme.GOLD, theme.INK) if plate.lit else (theme.PANEL, theme.TEXT)
    (width, height), unit = size, size[1] / 36
    glows = plate.lit and not on_cards  # gold would be lost on their white
    edge = theme.PAPER if glows else theme.INK if plate.lit else theme.BRASS
    picture = slab(size, 11 * unit, fill, edge, 1.5 * unit)
    picture.blit(_sheen(size, unit))
    left, right, row = round(14 * unit), width - round(4 * unit), height // 2
    if plate.score is not None:
        text = str(plate.score).replace("-", "−")
        px = _largest(text, round(48 * unit), 22 * unit, 6 * unit)
        score = fonts.render(text, px, plate.colour, True)
        well = slab(
            (max(height, score.width + round(9 * unit)), round(28 * unit)), 8 * unit, theme.SUNKEN
        )
        centre(well, score, (well.width / 2, well.height / 2))
        right = picture.blit(well, well.get_rect(midright=(right, row))).left - round(4 * unit)
    if plate.emblem:
        emblem = icons.icon(plate.emblem, round(16 * unit), ink)
        left = (
            picture.blit(emblem, emblem.get_rect(midleft=(left - round(3 * unit), row))).right + 1
        )
    px = _largest(plate.name, right - left, 17 * unit, 12 * unit)
    name = fonts.render(fonts.fit(plate.name, px, right - left, True), px, ink, True)
    picture.blit(name, name.get_rect(midleft=(left, row)))
    return floating(picture, (11 if glows else 6) * unit, theme.GOLD if glows else None)


@surface_cache.keeps
def _sheen(size: tuple[int, int], unit: float) -> pygame.Surface:
    """The lamp's light on a plate's upper half."""
    return drawn(
        f'<linearGradient id="lamp" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="0" '
        f'y2="{size[1] * 0.45}"><stop offset="0" stop-color="#fff" stop-opacity=".2"/>'
        '<stop offset="1" stop-color="#fff" stop-opacity="0"/></linearGradient>'
        f'<rect width="{size[0]}" height="{size[1]}" rx="{11 * unit}" fill="url(#lamp)"/>',
        size,
    )
