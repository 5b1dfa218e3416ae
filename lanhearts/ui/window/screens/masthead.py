"""The game's name under a fan of cards, and the choice of language."""

from functools import lru_cache

import pygame

from lanhearts import i18n
from lanhearts.i18n import _
from lanhearts.rules import Card
from lanhearts.settings import Settings
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import card_image

_FAN = (Card.HT, Card.HJ, Card.SQ, Card.HK, Card.HA)


@lru_cache(maxsize=2)
def _fan(height: int) -> pygame.Surface:
    # Drawn at twice the size, which smooths the edges of the turned cards.
    fan = pygame.Surface((height * 4, height * 2), pygame.SRCALPHA)
    pivot = pygame.Vector2(height * 2, height * 3.6)
    for place, card in enumerate(_FAN):
        angle = (place - 2) * 11
        face = card_image(card, round(height * 1.5), Settings())
        turned = pygame.transform.rotozoom(face, -angle, 1)
        rect = turned.get_rect(center=pivot + pygame.Vector2(0, -height * 2.78).rotate(angle))
        shadow = turned.copy()
        shadow.fill((0, 0, 0, 70), special_flags=pygame.BLEND_RGBA_MULT)
        fan.blit(shadow, rect.move(-height // 40, height // 30))
        fan.blit(turned, rect)
    return pygame.transform.smoothscale(fan, (height * 2, height))


def masthead(ui: Ui, box: Box) -> None:
    title = box.cut_bottom(48)
    if ui.first_frame:  # the court cards take longer to draw than all the rest
        ui.wake_in(0)
    else:
        box = box.cut_bottom(min(box.h, box.w / 2.1))
        ui.picture(box, _fan(ui.px(box.h)))
    plate = title.centred(ui.width(_("Hearts"), 34, True) + 44, 46)
    ui.fill(plate, theme.PANEL, radius=14, edge=theme.BRASS)
    ui.text(plate, _("Hearts"), size=34, colour=theme.GOLD, bold=True, align="centre")


def language_choice(app: App, ui: Ui, box: Box) -> None:
    ui.choice(box, "language", i18n.LANGUAGES, i18n.language(), lambda c: app.change(language=c))
