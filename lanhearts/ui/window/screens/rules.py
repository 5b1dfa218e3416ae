"""One table's rules, and the keys."""

from lanhearts.i18n import N_, _
from lanhearts.rules import Rules
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.learning.pictures import draw_pictures
from lanhearts.ui.window.screens.dialogs import Dialog

_KEYS = {
    "← →": N_("Move along your hand"),
    "Space": N_("Choose a card, or put it back"),
    "Enter": N_("Play or pass what you chose"),
    "Tab": N_("Go to the next button"),
    "H": N_("Hint"),
    "L": N_("Last trick"),
    "S": N_("Scores"),
    "C": N_("Chat"),
    "R": N_("Rules"),
    "T": N_("Tea break"),
    "M": N_("Mute the sounds"),
    "V": N_("Watch from the next seat"),
    "Esc": N_("Menu, or back"),
    "F11": N_("Full screen"),
}


class RulesDialog(Dialog):
    of_stage = False

    def __init__(self, app: App, rules: Rules) -> None:
        super().__init__(app)
        self.rules = rules
        self.page = "pictures"

    def draw(self, ui: Ui) -> None:
        with ui.dialog(_("How to play"), self.back, width=720, footer=42) as (column, footer):
            if self.page == "keys":
                self._keys(ui, column)
            elif self.page == "pictures":
                draw_pictures(ui, column, self.rules, self.app.settings)
            else:
                ui.paragraph(column, words.rules_summary(self.rules), colour=theme.MUTED, gap=14)
                for heading, text in words.rules_page(self.rules):
                    ui.heading(column, heading)
                    ui.paragraph(column, text, gap=14)
        ui.button(footer.cut_right(100, 10), _("OK"), self.back, look="primary", default=True)
        if self.app.view.table is None:
            ui.button(
                footer.cut_right(150, 20), _("Lessons"), self.closing(self._lessons), icon="play"
            )
        pages = {"pictures": _("Basics"), "rules": _("Rules"), "keys": _("Keys")}
        ui.choice(footer.cut_left(360), "page", pages, self.page, self._turn)

    def _lessons(self) -> None:
        from lanhearts.ui.window.learning.lessons import LessonsScreen  # It imports this module.

        self.app.open(LessonsScreen)

    def _turn(self, page: str) -> None:
        self.page = page

    def _keys(self, ui: Ui, column: Box) -> None:
        keys = list(_KEYS.items())
        half = (len(keys) + 1) // 2
        for pair in zip(keys[:half], keys[half:], strict=True):
            for box, (key, meaning) in zip(column.cut_top(38, 8).columns(2), pair, strict=True):
                cap = box.cut_left(66, 12).inset(0, 3)
                ui.fill(cap, theme.PAPER, radius=6)
                ui.text(cap, key, size=14, colour=theme.INK, bold=True, align="centre")
                ui.caption(box, _(meaning), size=15)
