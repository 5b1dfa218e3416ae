"""The table's chat, and the emotes."""

from functools import partial
from typing import get_args

from lanhearts.i18n import _
from lanhearts.text import CHAT_LIMIT, plain
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, icons, theme
from lanhearts.ui.window.screens.dialogs import Dialog
from lanhearts.views import ChatLine
from lanhearts.views.intents import Say
from lanhearts.views.table import Emote


class ChatDialog(Dialog):
    """Stands at the side and dims nothing, so that the game stays in sight."""

    outlasts_match = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.field = app.chat_draft

    def draw(self, ui: Ui) -> None:
        ui.control("outside", ui.area, self.back).focusable = False
        box = ui.area.inset(10, 60).cut_right(370)
        box = box.cut_top(min(box.h, max(340, ui.area.h * 0.56)))
        ui.block(box)
        inside = ui.panel(box).inset(-6)
        bar, entry, emotes = (
            inside.cut_top(32, 8),
            inside.cut_bottom(40, 8),
            inside.cut_bottom(40, 10),
        )
        close = bar.cut_right(32)
        ui.text(bar, _("Chat"), size=theme.LARGE, bold=True)
        with ui.scroll("lines", inside, follow=True) as column:
            for line in self.app.table.chat:
                self._line(ui, column, line)
            if not self.app.table.chat:
                ui.paragraph(column, _("Nothing has been said yet."), size=14, colour=theme.MUTED)
        send = entry.cut_right(44, 6)
        may_say = self.app.table.actions.say
        say = self._say if may_say else None
        ui.field(entry, "say", self.field, hint=_("Say something"), submit=say, default=True)
        ui.button(send, _("Send"), say, look="primary", icon="right", bare=True)
        for cell, emote in zip(emotes.columns(8, 4), get_args(Emote), strict=True):
            show = self.closing(partial(self.app.send, Say(emote=emote)))
            ui.tile(cell, f"emote:{emote}", show if may_say else None)
            ui.name_it(words.emote_name(emote))
            ui.picture(cell, icons.emote(emote, ui.px(32)))
        ui.button(close, _("Close"), self.back, look="quiet", icon="close", key="close", bare=True)

    def _line(self, ui: Ui, column: Box, line: ChatLine) -> None:
        if line.nudged is not None:
            ui.paragraph(column, words.chat_line(line, self.app.table), size=14, colour=theme.MUTED)
            return
        colour = theme.MUTED if line.seat is None else theme.SEATS[line.seat]
        row = column.cut_top(30 if line.emote else 19)
        name = row.cut_left(min(ui.width(line.name, 14, True) + 1, row.w - 40), 8)
        ui.text(name, line.name, size=14, colour=colour, bold=True)
        if line.emote:
            ui.picture(row.cut_left(28), icons.emote(line.emote, ui.px(28)))
        ui.paragraph(column, line.text, size=15, gap=6)

    def _say(self) -> None:
        if text := plain(self.field.text, CHAT_LIMIT):
            self.app.send(Say(text))
            self.field.set("")
        else:
            self.back()
