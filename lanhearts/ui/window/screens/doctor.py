"""Finds out why nobody is seen, and says what to do."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Ui, theme
from lanhearts.ui.window.screens.dialogs import Dialog

Findings = list[tuple[str, str]]


def _diagnose(interface: str | None) -> Findings:
    from lanhearts.ui import doctor_words  # brings in the whole network stack

    try:
        return doctor_words.diagnose(interface)
    except OSError as error:
        return [(_("The network cannot be checked."), str(error))]


class DoctorScreen(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.findings: Findings | None = None
        self._examine()

    def _examine(self) -> None:
        self.findings = None
        self.app.background(partial(_diagnose, self.app.interface), self._report)

    def _report(self, findings: Findings) -> None:
        self.findings = findings

    def draw(self, ui: Ui) -> None:
        with ui.dialog(_("Check the network"), self.back, width=620, footer=44) as (column, footer):
            if self.findings is None:
                ui.paragraph(column, _("Looking at the network. This takes a few seconds…"))
            for what, remedy in self.findings or ():
                ui.paragraph(column, what, colour=theme.GOLD, bold=True, gap=3)
                ui.paragraph(column, remedy, gap=14)
        again, done = footer.columns(2)
        ui.button(again, _("Check again"), None if self.findings is None else self._examine)
        ui.button(done, _("OK"), self.back, look="primary", default=True)
