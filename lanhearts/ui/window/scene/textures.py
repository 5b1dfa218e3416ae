"""The pictures that cards are warped from, kept within a bound and drawn ahead where that helps."""

from collections.abc import Iterator

import pygame

from lanhearts.rules import Card
from lanhearts.settings import Settings
from lanhearts.ui import cast
from lanhearts.ui.window.scene.art import draw_card
from lanhearts.ui.window.scene.camera import CARD_ASPECT
from lanhearts.ui.window.scene.surface_cache import SurfaceCache
from lanhearts.ui.window.scene.tabletop import stage_for

_LARGEST_PX = 540
_COURT_BYTES = 6_600_000
_COURTS = [card for card in Card if 10 < card.rank < 14]


def texture_px(size: tuple[int, int]) -> int:
    """A little more than the largest card that a window of this size shows."""
    return min(_LARGEST_PX, round(stage_for(size).height * 0.33))


def texture(card: Card | None, px: int, settings: Settings, small: bool = False) -> pygame.Surface:
    """Premultiplied. A `small` face has large indices."""
    small = small and card is not None
    kept = _courts if card in _COURTS else _others
    side, large = card or cast.back(settings.card_back), small or settings.large_indices
    return kept(side, px * 2 // 3 if small else px, large, settings.four_colours)


def courts_ahead(size: tuple[int, int], settings: Settings) -> Iterator[Card | str]:
    """Draws the back, then a court card at each step: in play each would take most of a frame."""
    px = texture_px(size)
    texture(None, px, settings)
    yield cast.back(settings.card_back)
    if len(_COURTS) * px * px * CARD_ASPECT * 4 < _COURT_BYTES:
        for card in _COURTS:
            texture(card, px, settings)
            yield card


def _draw(side: Card | str, px: int, large: bool, four_colours: bool) -> pygame.Surface:
    return draw_card(side, px, large, four_colours).premul_alpha()


_courts = SurfaceCache(_COURT_BYTES).keeps(_draw)
_others = SurfaceCache(6_500_000).keeps(_draw)
