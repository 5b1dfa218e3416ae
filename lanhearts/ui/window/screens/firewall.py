"""The first start on Windows or a Mac: says what the system will ask, before it does."""

import sys

from lanhearts.i18n import _
from lanhearts.ui.firewall import program_name
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.masthead import language_choice
from lanhearts.ui.words.phones import firewall_steps


class FirewallScreen(Screen):
    def __init__(self, app: App, system: str = sys.platform) -> None:
        super().__init__(app)
        self.system = system

    def draw(self, ui: Ui) -> None:
        with ui.dialog(_("Before you play"), None, width=600, footer=50) as (column, footer):
            ui.icon(column.cut_top(52, 12), "shield", theme.GOLD, 50)
            ui.paragraph(column, self._question(), size=theme.LARGE, bold=True, gap=12)
            why = _(
                "That is how the phones and other computers in your home reach your table."
                " The game does not use the internet, and you can play with bots either way."
            )
            ui.paragraph(column, why, gap=16)
            ui.paragraph(column, _("If you refuse by mistake"), colour=theme.GOLD, bold=True, gap=3)
            ui.paragraph(column, firewall_steps(self.system), size=15, colour=theme.MUTED)
        languages, go_on = footer.columns(2)
        ui.button(go_on, _("Got it"), self._go_on, look="primary", default=True)
        language_choice(self.app, ui, languages)

    def _question(self) -> str:
        if self.system == "darwin":
            question = _(
                "Your Mac will ask whether “{program}” may find devices on the local network."
                " Press Allow."
            )
        else:
            question = _(
                "Windows will ask whether “{program}” may use the network. Press Allow; if it"
                " shows two boxes, tick both first."
            )
        return question.format(program=program_name())

    def _go_on(self) -> None:
        self.app.change(firewall_explained=True)
        self.app.quit()

    def back(self) -> None:
        self._go_on()
