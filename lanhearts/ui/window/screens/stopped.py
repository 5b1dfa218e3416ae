"""What the window says when its node is gone."""

from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Ui
from lanhearts.ui.window.screen import Screen


class StoppedScreen(Screen):
    def __init__(self, app: App, sentence: str) -> None:
        super().__init__(app)
        self.sentence = sentence

    def draw(self, ui: Ui) -> None:
        with ui.dialog(_("The game cannot go on"), None, footer=46) as (column, footer):
            ui.paragraph(column, self.sentence)
        ui.button(footer, _("Close"), self.app.close, look="primary")
