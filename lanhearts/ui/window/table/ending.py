"""The end of a match: who won, how it went, what is worth a mention, and the next one."""

import math
from functools import partial

import pygame

from lanhearts.i18n import _
from lanhearts.ui import cast, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.chart import Series, line_chart
from lanhearts.ui.window.kit.controls import Action
from lanhearts.ui.window.scene import portrait_image
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.table.menu import leave
from lanhearts.ui.window.table.podium import CONFETTI_S, Podium, draw_confetti, places
from lanhearts.ui.window.table.scores import ScoreSheet
from lanhearts.views import TableView
from lanhearts.views.intents import MoveOn, Ready, SitOut

_CURTAIN = ((84, 20, 30), (16, 12, 16))  # at the top of the window, and at the bottom


class MatchOver(Screen):
    own_background = True
    of_stage = True
    toast_top = 58

    def __init__(self, app: App, table: TableView) -> None:
        """May be made on any thread, since finding the awards takes longer than a frame."""
        from lanhearts.archive import awards  # with it come the store's libraries

        super().__init__(app)
        self._awards = awards(table)
        self._opened_at = math.inf
        self._podium = Podium()

    def draw(self, ui: Ui) -> None:
        app, table = self.app, self.app.table
        self._opened_at = min(self._opened_at, ui.now)
        age_s = CONFETTI_S if app.settings.reduced_motion else ui.now - self._opened_at
        _curtain(ui.surface)
        page = ui.area.inset(14, 10).centred(1140, 760)
        title, footer = page.cut_top(44, 6), page.cut_bottom(46, 10)
        size = 24 if app.living_room else 18
        for line, ink in (_next_match(table), theme.GOLD), (_tonight(table), theme.TEXT):
            if line:
                ui.caption(
                    page.cut_bottom(size + 8, 6), line, size=size, colour=ink, align="centre"
                )
        below = page.cut_bottom(max(196, ui.area.h * 0.31), 8)
        self._podium.draw(ui, page, table, _ready_marks(table), age_s)
        corner = title.cut_right(40).centred(height=36)
        title.cut_left(40)
        ui.text(title, words.winners(table), size=34, colour=theme.GOLD, bold=True, align="centre")
        if self._awards:
            self._mentions(ui, below.cut_right(below.w * 0.42, 8), table)
        line_chart(
            ui,
            ui.panel(below).inset(-8),
            _series(table),
            axes=(_("Deal"), _("Points")),
            falling=True,
        )
        self._buttons(ui, footer, table)
        ui.button(corner, _("Close"), self.back, look="quiet", icon="close", key="close", bare=True)
        draw_confetti(ui, age_s)

    def _mentions(self, ui: Ui, box: Box, table: TableView) -> None:
        from lanhearts.ui import archive_words

        inside, pictures = ui.panel(box).inset(-8), cast.portraits(table.seats)
        rows = inside.centred(height=76 * len(self._awards)).rows(len(self._awards), 4)
        size = 17 if box.w > 400 else 14
        for award, row in zip(self._awards, rows, strict=True):
            player = table.seats[award.seat]
            still_there = player and player.person == award.player.person
            picture = pictures[award.seat] if still_there else cast.portrait(award.player)
            ui.picture(row.cut_left(52, 10), portrait_image(picture, ui.px(50), "glad"))
            title = archive_words.award_title(award)
            row = row.centred(height=58)
            ui.text(row.cut_top(size + 7), title, size=size + 2, colour=theme.GOLD, bold=True)
            ui.caption(row, archive_words.award_reason(award), size=size)

    def _buttons(self, ui: Ui, footer: Box, table: TableView) -> None:
        app, may, after = self.app, table.actions, table.next_match
        buttons: list[tuple[str, str, Action | None]] = [
            ("leave", _("Leave"), partial(leave, app)),
            ("scores", _("Scores"), partial(app.open, ScoreSheet)),
        ]
        if may.sit_out:
            buttons.append(("eye", _("Sit out"), partial(app.send, SitOut())))
        if may.move_on:
            label = _("Watch") if after and after.started else _("Waiting room")
            buttons.append(("right", label, partial(app.send, MoveOn())))
        if may.ready and not app.living_room:
            buttons.append(("replay", _("Play again"), partial(app.send, Ready())))
        elif after and after.you_ready:
            buttons.append(("check", _("Ready"), None))
        boxes = footer.centred(230 * len(buttons)).columns(len(buttons))
        for box, (icon, label, action) in zip(boxes, buttons, strict=True):
            look = "primary" if icon == "replay" else "plain"
            ui.button(box, label, action, look=look, icon=icon, default=icon == "scores")


def _ready_marks(table: TableView) -> dict[int, str]:
    ready = table.next_match.ready if table.next_match else ()
    people = ((seat, each) for seat, each in enumerate(table.seats) if each and each.person)
    return {seat: _("Ready") for seat, person in people if person.name in ready}


def _tonight(table: TableView) -> str:
    is_first = table.match_number == 1 and all(row.matches < 2 for row in table.tally)
    if is_first or not table.tally:
        return ""
    wins = words.tally((row.name, row.wins) for row in table.tally)
    return _("Wins tonight — {wins}").format(wins=wins)


def _next_match(table: TableView) -> str:
    """Play again must not agree to rules that were changed out of sight."""
    after = table.next_match
    if after and after.started:
        return _("The next match has begun.")
    if after and after.rules and after.rules != table.rules:
        return _("Next match: {rules}").format(rules=words.rules_summary(after.rules))
    return ""


def _curtain(surface: pygame.Surface) -> None:
    top, bottom = _CURTAIN
    band = math.ceil(surface.height / 68)
    for y in range(0, surface.height, band):
        surface.fill(
            pygame.Color(top).lerp(bottom, y / surface.height), (0, y, surface.width, band)
        )


def _series(table: TableView) -> list[Series]:
    """The winner's comes last, and so is drawn over the others."""
    sides = dict.fromkeys(map(table.rules.side, reversed(places(table))))
    return [
        Series(
            " + ".join(words.seat_name(table, seat) for seat in side),
            [0, *(result.scores[side[0]] for result in table.results)],
            theme.SEATS[side[0]],
        )
        for side in sides
    ]
