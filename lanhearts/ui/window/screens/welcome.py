"""The first run: a name, a portrait and a language."""

import random
from collections.abc import Callable
from functools import partial

from lanhearts.i18n import _
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.ui import cast
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Field, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.masthead import language_choice, masthead
from lanhearts.ui.window.screens.pickers import portrait_picker


class WelcomeScreen(Screen):
    def __init__(self, app: App, named: Callable[[str, str], object]) -> None:
        super().__init__(app)
        self.named = named
        self.name = Field(limit=NAME_LIMIT)
        # The node has no identity yet, and a face made from the login would be everyone's.
        self.portrait = app.settings.portrait or random.choice(cast.PORTRAITS)

    def draw(self, ui: Ui) -> None:
        column = ui.area.inset(12).centred(460, 640)
        inside = ui.panel(column.cut_bottom(400, 10))
        masthead(ui, column)
        language_choice(self.app, ui, inside.cut_top(44, 12))
        if not ui.keyboard and not self.controls.pressed:
            self.controls.focus_on("name")  # a click on a language must not stop the typing
        ui.text(inside.cut_top(26, 8), _("What is your name?"), size=theme.LARGE, bold=True)
        name = plain(self.name.text, NAME_LIMIT)
        go = (lambda: self.named(name, self.portrait)) if name else None
        hint = _("The others will see it")
        ui.field(inside.cut_top(50), "name", self.name, hint=hint, submit=go, default=True, size=19)
        button = inside.cut_bottom(52, 12)
        inside.cut_top(12)
        ui.text(inside.cut_top(24, 4), _("Choose your portrait"), bold=True)
        portrait_picker(ui, inside, self.portrait, partial(setattr, self, "portrait"))
        ui.button(button, _("Let’s play"), go, look="primary", size=theme.LARGE)

    def back(self) -> None:
        pass
