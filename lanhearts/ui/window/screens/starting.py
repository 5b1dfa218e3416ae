"""The buttons that get a waiting room going: Ready, Sit out and Start."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Ui
from lanhearts.ui.window.screens.dialogs import Answer, Dialog
from lanhearts.views.intents import Ready, SitOut, Start


def start(app: App) -> None:
    if app.table.actions.starts_without:
        app.open(StartWithout)
    else:
        app.send(Start())


def choices(app: App) -> list[Answer]:
    """The one to suggest, if any, is last."""
    may, offered = app.table.actions, []
    if may.sit_out:
        offered.append(Answer(_("Sit out"), partial(app.send, SitOut())))
    if may.start and may.starts_without:
        offered.append(Answer(_("Start anyway"), partial(start, app)))
    if may.unready:
        offered.append(Answer(_("Not ready"), partial(app.send, Ready(on=False))))
    elif may.ready:
        offered.append(Answer(_("I’m ready"), partial(app.send, Ready()), "primary"))
    elif may.start and not may.starts_without:
        offered.append(Answer(_("Start"), partial(start, app), "primary"))
    return offered


class StartWithout(Dialog):
    """Follows the table, since people get ready while it is open."""

    def draw(self, ui: Ui) -> None:
        app, may = self.app, self.app.table.actions
        if not (may.start and may.starts_without):
            app.pop(self)
            return
        title = _("Start without {names}?").format(names=words.listed(may.starts_without))
        with ui.dialog(title, self.back, footer=48) as (column, footer):
            text = _("Whoever is not ready watches, and can take a bot’s seat later.")
            ui.paragraph(column, text)
        wait, go = footer.columns(2)
        ui.button(wait, _("Wait"), self.back, look="primary", default=True)
        ui.button(go, _("Start"), self.closing(partial(app.send, Start())))
