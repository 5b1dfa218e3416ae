"""The first run: a name and a language."""

from collections.abc import Callable

from lanhearts.i18n import _
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Field, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.masthead import language_choice, masthead


class WelcomeScreen(Screen):
    def __init__(self, app: App, named: Callable[[str], object]) -> None:
        super().__init__(app)
        self.named = named
        self.name = Field(limit=NAME_LIMIT)

    def draw(self, ui: Ui) -> None:
        column = ui.area.centred(420, 520)
        masthead(ui, column.cut_top(220, 20))
        inside = ui.panel(column.cut_top(264))
        language_choice(self.app, ui, inside.cut_top(44, 18))
        if not ui.keyboard and not self.controls.pressed:
            self.controls.focus_on("name")  # a click on a language must not stop the typing
        ui.text(inside.cut_top(26, 8), _("What is your name?"), size=theme.LARGE, bold=True)
        name = plain(self.name.text, NAME_LIMIT)
        go = (lambda: self.named(name)) if name else None
        hint = _("The others will see it")
        ui.field(inside.cut_top(50), "name", self.name, hint=hint, submit=go, default=True, size=19)
        ui.button(inside.cut_bottom(52), _("Let’s play"), go, look="primary", size=theme.LARGE)

    def back(self) -> None:
        pass
