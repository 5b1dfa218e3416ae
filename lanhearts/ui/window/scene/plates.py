"""Name plates: who sits here, their score, their points this deal, and whose turn it is."""

from typing import NamedTuple

import pygame

from lanhearts.i18n import _
from lanhearts.rules import Card
from lanhearts.ui.window.kit import theme
from lanhearts.ui.window.scene import fonts
from lanhearts.ui.window.scene.arrangement import Moment
from lanhearts.ui.window.scene.layout import Layout
from lanhearts.ui.window.scene.shapes import centre, drawn, floating, icon, label, slab
from lanhearts.ui.window.scene.surface_cache import surface_cache
from lanhearts.ui.words import seat_name
from lanhearts.views import SeatView, TableView

_BRASS = (150, 122, 66)


class Plate(NamedTuple):
    name: str
    colour: theme.Colour
    emblem: str = ""  # an icon in place of the name's first letter
    score: int | None = None
    points: int = 0
    queen: bool = False
    lit: bool = False  # the table waits for this seat, or it has won
    note: str = ""


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def plate_for(moment: Moment, seat: int) -> Plate:
    view, deal = moment.view, moment.view.deal
    player = view.seats[seat]
    plate = Plate(seat_name(view, seat), theme.SEATS[view.rules.side(seat)[0]])
    if player is None:
        return plate
    emblem = "away" if player.away and not player.bot else "bot" if player.bot else ""
    plate = plate._replace(emblem=emblem, score=player.score, note=_note(view, seat, player))
    if deal is None:
        return plate
    won = (play.card for trick in deal.tricks if trick.winner == seat for play in trick.plays)
    plate = plate._replace(points=deal.points[seat], queen=Card.SQ in won)
    if view.phase in ("between", "over") and view.results:
        # Once the deal is scored, a moon or a partner may have changed what it cost.
        result = view.results[-1]
        gain = result.scores[seat] - result.position.scores[seat]
        return plate._replace(points=gain, queen=False, lit=seat in view.winners)
    return plate._replace(lit=not deal.passed[seat] if deal.passing else deal.turn == seat)


def _note(view: TableView, seat: int, player: SeatView) -> str:
    """The most pressing first, since the end may be cut off."""
    partner = next((other for other in view.rules.side(seat) if other != seat), None)
    notes = [_("you")] if seat == view.you else []
    if seat in view.winners:
        notes.append(_("winner"))
    if player.away:
        notes.append(_("away"))
    elif player.bot and player.person:
        notes.append(_("bot plays"))
    if player.claimed_by:
        notes.append(_("next: {name}").format(name=player.claimed_by))
    if partner is not None and partner == view.you:
        notes.append(_("your partner"))
    elif partner is not None:
        notes.append(_("with {name}").format(name=seat_name(view, partner)))
    if player.phone:
        notes.append(_("phone"))
    people = [each.name for each in view.seats if each and each.person]
    # Someone who plays alone against their own machine's bots need not be told so.
    if player.keeper and (view.you is None or people != [player.keeper]):
        notes.append(_("kept by {name}").format(name=player.keeper))
    return " · ".join(notes)


def draw_plate(surface: pygame.Surface, plate: Plate, rect: pygame.Rect, layout: Layout) -> None:
    unit = layout.plate_unit
    centre(surface, _picture(plate, rect.size, unit), rect.center)
    if plate.note:
        tab = _tab(plate.note, rect.width, layout.tab_px, unit)
        surface.blit(tab, tab.get_rect(midbottom=(rect.centerx, rect.bottom + layout.tab_px)))


@surface_cache.keeps
def _tab(note: str, widest: int, height: int, unit: float) -> pygame.Surface:
    pad = round(6 * unit)
    px = round(12 * unit)
    if fonts.width(note, px) > widest - 2 * pad:
        px = round(11 * unit)
    words = fonts.render(fonts.fit(note, px, widest - 2 * pad), px, theme.TEXT)
    tab = slab((words.width + 2 * pad, height * 2), 7 * unit, theme.SUNKEN)
    centre(tab, words, (tab.width / 2, height * 1.5))
    return tab.subsurface(0, height, tab.width, height)


@surface_cache.keeps
def _picture(plate: Plate, size: tuple[int, int], unit: float) -> pygame.Surface:
    fill, ink, edge = (
        (theme.GOLD, theme.INK, theme.PAPER) if plate.lit else (theme.PANEL, theme.TEXT, _BRASS)
    )
    width, height = size
    picture = slab(size, 13 * unit, fill, edge, 1.5 * unit)
    picture.blit(_sheen(size, unit))
    disc = _portrait(plate, round(34 * unit) if width < 185 * unit else round(40 * unit))
    picture.blit(disc, (round(7 * unit), (height - disc.height) // 2))
    left, right = disc.width + round(13 * unit), width - round(7 * unit)

    sizes = [round(px * unit) for px in (17, 15, 13)]
    px = next((px for px in sizes if fonts.width(plate.name, px, True) <= right - left), sizes[-1])
    name = fonts.render(fonts.fit(plate.name, px, right - left, True), px, ink, True)
    row = height / 2 if plate.score is None else 15 * unit
    picture.blit(name, name.get_rect(midleft=(left, round(row))))
    if plate.score is not None:
        row = round(37.5 * unit)
        if plate.points or plate.queen:
            taken = _taken(plate, unit)
            right = picture.blit(taken, taken.get_rect(midright=(right, row))).left - 2
        text = str(plate.score).replace("-", "−")
        px = round(26 * unit)
        px = min(px, px * (right - left) // fonts.width(text, px, True))
        score = fonts.render(text, px, ink if plate.lit else theme.GOLD, True)
        picture.blit(score, score.get_rect(midleft=(left, row)))
    return floating(picture, (11 if plate.lit else 6) * unit, theme.GOLD if plate.lit else None)


@surface_cache.keeps
def _sheen(size: tuple[int, int], unit: float) -> pygame.Surface:
    """The lamp's light on a plate's upper half."""
    return drawn(
        f'<linearGradient id="lamp" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="0" '
        f'y2="{size[1] * 0.7}"><stop offset="0" stop-color="#fff" stop-opacity=".16"/>'
        '<stop offset="1" stop-color="#fff" stop-opacity="0"/></linearGradient>'
        f'<rect width="{size[0]}" height="{size[1]}" rx="{13 * unit}" fill="url(#lamp)"/>',
        size,
    )


def _portrait(plate: Plate, px: int) -> pygame.Surface:
    # On a lit plate the colours swap, since one seat's colour is the plate's own gold.
    fill, ink = (theme.PANEL, plate.colour) if plate.lit else (plate.colour, theme.INK)
    disc = slab((px, px), px / 2, fill)
    if plate.emblem:
        centre(disc, icon(plate.emblem, round(px * 0.68), ink), (px / 2, px / 2 - 1))
    elif plate.score is not None:
        centre(disc, fonts.render(plate.name[:1], round(px * 0.56), ink, True), (px / 2, px / 2))
    return disc


def _taken(plate: Plate, unit: float) -> pygame.Surface:
    px = round(14 * unit)
    queen = fonts.render(Card.SQ.label, round(12 * unit), theme.INK, True) if plate.queen else None
    ink = theme.RED if plate.points > 0 else theme.INK
    return label(signed(plate.points), px, theme.PAPER, ink, queen)
