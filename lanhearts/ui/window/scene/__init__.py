"""The 3D table, drawn with plain Surfaces and numpy."""

from lanhearts.ui.window.scene.art import card_image, portrait_image
from lanhearts.ui.window.scene.backdrops import BACKDROP_READY, backdrop, felt_image
from lanhearts.ui.window.scene.picking import Action, CardRefused
from lanhearts.ui.window.scene.sounds import Sounds
from lanhearts.ui.window.scene.table import TableScene

__all__ = [
    "BACKDROP_READY",
    "Action",
    "CardRefused",
    "Sounds",
    "TableScene",
    "backdrop",
    "card_image",
    "felt_image",
    "portrait_image",
]
