"""The way to a table: its address, its password, the choice of a seat, and the wait."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.dialogs import Answer, Dialog, Prompt, Question
from lanhearts.ui.window.screens.doctor import DoctorScreen
from lanhearts.views import Listing, Notice, SeatView
from lanhearts.views.intents import Join, Leave, QuickMatch, Resume

_NETWORK_TROUBLE = ("unreachable", "no-such-table", "no-network", "cannot-listen", "no-discovery")


def ask_address(app: App) -> None:
    def go(watch: bool, address: str) -> None:
        app.send(Join(address.strip(), app.setup.password, watch=watch))

    text = _("Type the address that the table’s waiting room or menu shows.")
    answers: dict[str, Callable[[str], object]] = {
        _("Join"): partial(go, False),
        _("Watch"): partial(go, True),
    }
    before = app.sought.table if isinstance(app.sought, Join) and ":" in app.sought.table else ""
    port = app.view.address.rpartition(":")[2] or "1234"
    hint = _("For example {address}").format(address=f"192.168.1.20:{port}")
    app.push(Prompt(app, _("Join by address"), text, answers, hint=hint, typed=before))


def ask_password(app: App, intent: Join | Resume, reason: Notice) -> None:
    def go(password: str) -> None:
        app.send(replace(intent, password=password))

    app.push(Prompt(app, _("Password"), words.notice(reason), {_("Join"): go}))


def join(app: App, table: Listing, *, watch: bool = False, seat: int | None = None) -> None:
    intent = Join(table.id, app.setup.password, watch=watch, seat=seat)
    if table.private and not intent.password:
        ask_password(app, intent, Notice("password-needed"))
    else:
        app.send(intent)


def choose_seat(app: App, table: Listing) -> None:
    """Join, and ask a latecomer first which bot to replace."""
    mine = any(seat and seat.person and seat.person == app.view.person for seat in table.seats)
    if mine or not table.started:
        join(app, table)
        return

    def seats() -> Sequence[SeatView | None]:
        return next((now for now in app.view.tables if now.id == table.id), table).seats

    sit, watch = lambda seat: join(app, table, seat=seat), partial(join, app, table, watch=True)
    app.push(SeatChoice(app, seats, sit, watch))


def explain_failure(app: App, failure: Notice) -> None:
    if failure.code in ("password-needed", "wrong-password") and isinstance(
        app.sought, Join | Resume
    ):
        ask_password(app, app.sought, failure)
        return
    answers = [Answer(_("OK"), look="primary")]
    if failure.code in _NETWORK_TROUBLE:
        answers.append(Answer(_("Check the network"), lambda: app.push(DoctorScreen(app))))
    app.push(Question(app, _("You are not at a table"), words.notice(failure), answers))


class SeatChoice(Dialog):
    def __init__(
        self,
        app: App,
        seats: Callable[[], Sequence[SeatView | None]],
        sit: Callable[[int], object],
        watch: Callable[[], object],
    ) -> None:
        super().__init__(app)
        self.seats, self.sit, self.watch = seats, sit, watch

    def draw(self, ui: Ui) -> None:
        with ui.dialog(_("Take a bot’s seat"), self.back, width=540, footer=44) as (column, footer):
            ui.paragraph(column, _("You take over its score and play from the next deal."))
            for index, seat in enumerate(self.seats()):
                if seat:
                    self._seat(ui, column.cut_top(50, 6), index, seat)
            column.cut_top(4)
        ui.button(footer, _("Just watch"), self.closing(self.watch), icon="eye")

    def _seat(self, ui: Ui, row: Box, index: int, seat: SeatView) -> None:
        ui.fill(row, theme.RAISED)
        inside = row.inset(12, 6)
        ui.icon(inside.cut_left(22, 10), "person" if seat.person else "bot", theme.MUTED)
        button = inside.cut_right(140, 12).moved(6, 0)
        score = _("Score: {score}").format(score=seat.score)
        ui.text(inside.cut_right(130, 8), score, colour=theme.GOLD, bold=True, align="right")
        ui.text(inside, seat.claimed_by or words.player_name(seat))
        if not (seat.person or seat.claimed_by):
            sit = self.closing(partial(self.sit, index))
            ui.button(button, _("Sit here"), sit, look="primary", key=f"sit:{index}")


class SearchingScreen(Screen):
    def draw(self, ui: Ui) -> None:
        inside = ui.panel(ui.area.centred(460, 290))
        suits = inside.cut_top(84, 4).centred(200).columns(4, 0)
        still = self.app.settings.reduced_motion
        for place, (box, sign) in enumerate(zip(suits, "♣♦♠♥", strict=True)):
            lift = 0 if still else max(0, math.sin(ui.now * 4 - place * 0.7)) * 12
            colour = theme.BAD if place % 2 else theme.TEXT
            ui.text(box.moved(0, -lift), sign, size=42, colour=colour, align="centre")
        if not still:
            ui.wake_in(1 / 24)
        if isinstance(self.app.sought, QuickMatch):
            title, text = _("Looking for players…"), _("Ask the others to press Quick match too.")
        else:
            title, text = _("Going to the table…"), _("This takes a few seconds at most.")
        ui.text(inside.cut_top(34, 6), title, size=22, bold=True, align="centre")
        ui.paragraph(inside, text, colour=theme.MUTED, align="centre")
        ui.button(inside.cut_bottom(44).centred(200), _("Cancel"), self.back)

    def back(self) -> None:
        self.app.send(Leave(keep_seat=isinstance(self.app.sought, Resume)))
