"""Choosing by picture: a portrait, a card back, a table."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import pygame

from lanhearts.i18n import _
from lanhearts.settings import Settings
from lanhearts.ui import cast
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import card_image, felt_image, portrait_image

Changed = Callable[[str], object]


def portrait_picker(ui: Ui, box: Box, chosen: str, changed: Changed) -> None:
    """In one row, or in two if that makes the faces larger. The keys are "portrait:id"."""
    count = len(cast.PORTRAITS)
    rows = 2 if box.h / 2 > box.w / count else 1
    cells = (cell for row in box.rows(rows, 4) for cell in row.columns(count // rows, 4))
    for picture, cell in zip(cast.PORTRAITS, cells, strict=True):
        side, is_chosen = min(cell.w, cell.h), picture == chosen
        face = portrait_image(picture, ui.px(side - 8), "glad" if is_chosen else "calm")
        key, action = f"portrait:{picture}", partial(changed, picture)
        _option(ui, cell.centred(side, side), key, face, is_chosen, action, side / 2)


def back_picker(ui: Ui, box: Box, settings: Settings, changed: Changed) -> None:
    for back, cell in _cells(box, cast.BACKS):
        image = card_image(None, ui.px(cell.h - 8), replace(settings, card_back=back))
        frame = cell.centred(image.width / ui.scale + 8)
        is_chosen = cast.back(back) == cast.back(settings.card_back)
        _option(ui, frame, f"back:{back}", image, is_chosen, partial(changed, back))
        ui.name_it(_(cast.BACKS[back]))


def felt_picker(ui: Ui, box: Box, settings: Settings, changed: Changed) -> None:
    for felt, cell in _cells(box, cast.FELTS):
        image = felt_image(felt, (ui.px(cell.w - 8), ui.px(cell.h - 8)))
        is_chosen = felt == cast.felt(settings.felt)
        _option(ui, cell, f"felt:{felt}", image, is_chosen, partial(changed, felt))
        ui.name_it(_(cast.FELTS[felt]))


def _cells(box: Box, options: dict[str, str]) -> Iterable[tuple[str, Box]]:
    return zip(options, box.columns(len(options), 6), strict=True)


def _option(
    ui: Ui,
    box: Box,
    key: str,
    image: pygame.Surface,
    chosen: bool,
    action: Callable[[], object],
    radius: float = 7,
) -> None:
    control = ui.control(key, box, action)
    if chosen or ui.hovered(control):
        ui.fill(box, theme.GOLD if chosen else theme.EDGE, radius=radius)
    ui.picture(box, image)
    if chosen:
        tick = Box(box.right - 18, box.bottom - 18, 19, 19)
        ui.fill(tick, theme.GOLD, radius=10, edge=theme.INK)
        ui.icon(tick, "check", theme.INK, 13)
    ui.ring(control, radius)
