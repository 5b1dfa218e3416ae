"""Changing one's name and portrait, also at a table."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.ui import cast
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Field, Ui
from lanhearts.ui.window.screens.dialogs import Dialog
from lanhearts.ui.window.screens.pickers import portrait_picker
from lanhearts.views import Player
from lanhearts.views.intents import Rename


def own_player(app: App) -> Player:
    return Player(name=app.view.name, person=app.view.person, portrait=app.settings.portrait)


def rename(app: App, name: str, portrait: str) -> None:
    app.change(name=name, portrait=portrait)
    app.send(Rename(name, portrait))


class ProfileDialog(Dialog):
    outlasts_match = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.name = Field(app.view.name, limit=NAME_LIMIT)
        self.portrait = cast.portrait(own_player(app))

    def draw(self, ui: Ui) -> None:
        name = plain(self.name.text, NAME_LIMIT)
        save = self.closing(partial(rename, self.app, name, self.portrait)) if name else None
        with ui.dialog(_("Name and portrait"), self.back, footer=46) as (column, footer):
            box, hint = column.cut_top(48, 12), _("The others will see it")
            ui.field(box, "name", self.name, hint=hint, submit=save, default=True, size=19)
            choose = partial(setattr, self, "portrait")
            portrait_picker(ui, column.cut_top(146, 4), self.portrait, choose)
        ui.button(footer, _("Done"), save, look="primary")
