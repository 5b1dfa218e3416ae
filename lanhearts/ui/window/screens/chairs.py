"""A waiting room's table from above: who sits where, and what may be done with each chair."""

from functools import lru_cache, partial
from typing import get_args

import pygame

from lanhearts.i18n import _
from lanhearts.ui import cast, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import portrait_image
from lanhearts.ui.window.scene.art import from_svg
from lanhearts.ui.window.screens.dialogs import Answer, Question
from lanhearts.ui.window.screens.profile import ProfileDialog
from lanhearts.views import SeatView, TableView
from lanhearts.views.intents import SendAway, SetBot, Sit, SwapSeats
from lanhearts.views.table import Level

_LEVELS: tuple[Level, ...] = get_args(Level)
# Clockwise from the bottom: how far across and down each chair stands, from 0 to 1.
_PLACES = {
    3: ((0.5, 1), (0, 0.15), (1, 0.15)),
    4: ((0.5, 1), (0, 0.5), (0.5, 0), (1, 0.5)),
    5: ((0.5, 1), (0, 0.55), (0.02, 0.05), (0.98, 0.05), (1, 0.55)),
    6: ((0.5, 1), (0, 0.667), (0, 0.333), (0.5, 0), (1, 0.333), (1, 0.667)),
}
_CHAIR_HEIGHT = 84


@lru_cache(maxsize=1)
def _oval(size: tuple[int, int]) -> pygame.Surface:
    """The table from above."""
    width, height = size
    rim = min(size) / 22

    def ellipse(inset: float, paint: str) -> str:
        radii = f'rx="{width / 2 - inset}" ry="{height / 2 - inset}"'
        return f'<ellipse cx="{width / 2}" cy="{height / 2}" {radii} {paint}/>'

    return from_svg(
        f'<svg width="{width}" height="{height}"><radialGradient id="felt" gradientUnits='
        f'"userSpaceOnUse" cx="{width / 2}" cy="{height / 2}" r="{max(size) / 2}">'
        '<stop offset="0" stop-color="#2a9460"/><stop offset="1" stop-color="#11502f"/>'
        "</radialGradient>"
        + ellipse(1, 'fill="#5c351b"')
        + ellipse(rim / 2, f'fill="none" stroke="#8a562e" stroke-width="{rim / 2}"')
        + ellipse(rim, f'fill="url(#felt)" stroke="#d9b25c" stroke-width="{rim / 8}"')
        + "</svg>",
        size,
    )


def seat_tag(table: TableView, person: SeatView) -> tuple[str, theme.Colour]:
    """How a seated person stands, in a word or two."""
    if person.away:
        return _("Away"), theme.BAD
    if table.needs_ready:
        return (_("Ready"), theme.GOOD) if person.ready else (_("Not ready yet"), theme.MUTED)
    return _("On a phone") if person.phone else _("On a laptop"), theme.MUTED


def team_name(seat: int) -> str:
    return _("Team {number}").format(number=seat % 2 + 1)


def send_away(app: App, person: SeatView) -> None:
    def send() -> None:
        # They may have moved while the question was open.
        for seat in app.table.actions.send_away:
            if (player := app.table.seats[seat]) and player.person == person.person:
                app.send(SendAway(seat))

    if app.table.phase == "waiting":
        title, label = _("Send {name} away?"), _("Send away")
        text = _("Their chair becomes empty.")
    else:
        title, label = _("Free the seat of {name}?"), _("Free the seat")
        text = _("A bot takes the seat and its score, until someone else sits there.")
    answers = [Answer(_("Cancel")), Answer(label, send, "danger")]
    app.push(Question(app, title.format(name=person.name), text, answers))


class Chairs:
    def __init__(self, app: App) -> None:
        self.app = app
        self.moving: int | None = None  # the seat that is being swapped

    def draw(self, ui: Ui, area: Box) -> None:
        table = self.app.table
        if not table.actions.swap_seats or self.moving not in range(len(table.seats)):
            self.moving = None
        width, height = min(240, max(216, area.w * 0.42)), _CHAIR_HEIGHT
        area = area.centred(height=area.w * 0.9)
        ui.picture(area, _oval(ui.pixels(area.inset(width / 4, height / 2)).size))
        faces = cast.portraits(table.seats)
        for seat, (across, down) in enumerate(_PLACES[len(table.seats)]):
            x, y = area.x + across * (area.w - width), area.y + down * (area.h - height)
            self._chair(ui, Box(x, y, width, height), table, seat, faces[seat])

    def _chair(self, ui: Ui, box: Box, table: TableView, seat: int, face: str) -> None:
        player, may, mine = table.seats[seat], table.actions, seat == table.you
        person = player if player and player.person else None
        ui.fill(box.moved(0, 3), (4, 14, 11))
        edge = theme.GOLD if mine else theme.EDGE if person else theme.LINE
        ui.fill(box, theme.RAISED if person else theme.SUNKEN, edge=edge, width=1 + mine)
        inside = box.inset(8)
        if table.rules.partners:
            tab = Box(box.x + 10, box.y - 13, ui.width(team_name(seat), 13, True) + 16, 19)
            ui.fill(tab, theme.SEATS[seat % 2], radius=6)
            ui.text(tab, team_name(seat), size=13, colour=theme.INK, bold=True, align="centre")
        if person and self.moving is None:
            mood: cast.Mood = "asleep" if person.away else "glad" if person.ready else "calm"
            ui.picture(inside.cut_left(52, 8), portrait_image(face, ui.px(52), mood))
        top, bottom = inside.rows(2, 4)
        if may.swap_seats and self.moving is None:
            pick, button = partial(self._pick, seat), top.cut_right(32, 4)
            ui.button(
                button, _("Swap seats"), pick, icon="swap", key=f"swap:{seat}", bare=True, size=14
            )
        if person:
            ui.caption(top, person.name, bold=True)
        elif seat in may.sit and self.moving is None:
            sit = partial(self.app.send, Sit(seat))
            ui.button(top, _("Sit here"), sit, look="primary", key=f"sit:{seat}", size=14)
        else:
            ui.text(top.inset(4, 0), _("Empty chair"), colour=theme.MUTED, size=15)
        if self.moving is not None:
            label, look = (
                (_("Cancel"), "plain") if seat == self.moving else (_("Move here"), "primary")
            )
            ui.button(
                bottom, label, partial(self._pick, seat), look=look, key=f"swap:{seat}", size=14
            )
        elif person:
            self._person(ui, bottom, table, seat, person)
        else:
            self._level(ui, bottom, table, seat)

    def _person(self, ui: Ui, row: Box, table: TableView, seat: int, person: SeatView) -> None:
        tag, ink = seat_tag(table, person)
        if seat == table.you:
            rename, box = partial(self.app.open, ProfileDialog), row.cut_right(32, 4)
            ui.button(
                box,
                _("Name and portrait"),
                rename,
                icon="person",
                key="profile",
                bare=True,
                size=14,
            )
            tag = tag if table.needs_ready else _("You")
        elif seat in table.actions.send_away:
            ask, box = partial(send_away, self.app, person), row.cut_right(32, 4)
            ui.button(
                box, _("Send away"), ask, icon="close", key=f"away:{seat}", bare=True, size=14
            )
        ui.caption(row, tag, size=14, colour=ink)

    def _level(self, ui: Ui, row: Box, table: TableView, seat: int) -> None:
        level = table.chair_levels[seat]
        steps = (
            (-1, "left", _("Weaker bot"), row.cut_left(28)),
            (1, "right", _("Stronger bot"), row.cut_right(28)),
        )
        for step, icon, label, box in steps if seat in table.actions.set_bot else ():
            other = _LEVELS[(_LEVELS.index(level) + step) % len(_LEVELS)]
            change = partial(self.app.send, SetBot(seat, other))
            ui.button(
                box, label, change, look="row", icon=icon, key=f"{icon}:{seat}", bare=True, size=13
            )
        name = words.level_name(level)
        row = row.inset(3, 0).centred(ui.width(name, 14) + 26)
        ui.icon(row.cut_left(20, 5), "bot", theme.MUTED)
        ui.text(row, name, size=14)

    def _pick(self, seat: int) -> None:
        if self.moving is not None and self.moving != seat:
            self.app.send(SwapSeats(self.moving, seat))
        self.moving = seat if self.moving is None else None
