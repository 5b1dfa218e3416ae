"""What every screen of the window is."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pygame

from lanhearts.ui.window.kit import Ui
from lanhearts.ui.window.kit.controls import Controls

if TYPE_CHECKING:
    from lanhearts.ui.window.app import App


class Screen:
    """Draws itself from its state in every frame, so a new size, language or view needs no care.

    class Hello(Screen):
        def draw(self, ui):
            body = ui.page(_("Hello"), self.back)
            ui.button(body.cut_top(40), _("Wave"), lambda: self.app.toast("o/"))
    """

    overlay = False  # a dialog: the screen beneath is drawn too
    own_background = False  # it covers every pixel, so it needs no backdrop
    toast_top = 12.0  # where messages appear over it
    of_stage = False  # it closes when the player comes to a table or leaves one
    outlasts_match = False  # though of the stage, it stays up from one match to the next

    def __init__(self, app: App) -> None:
        self.app = app
        self.controls = Controls()

    def draw(self, ui: Ui) -> None:
        """Called after any input or news, and when `ui.wake_in` says; perhaps twice in a frame."""
        raise NotImplementedError

    def handle(self, event: pygame.Event) -> bool:
        """True if the event was used. Positions are in the surface's pixels.

        A key comes here before it moves the focus or presses a button, unless a text field took
        it. A mouse event comes here unless a control took it.
        """
        return False

    def back(self) -> None:
        """Escape, and the Back button."""
        self.app.pop(self)
