"""The way to a table: its address, its password, the choice of a seat, and the wait."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.ui import cast, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import portrait_image
from lanhearts.ui.window.screen import Screen
from lanhearts.ui.window.screens.dialogs import Answer, Dialog, Prompt, Question
from lanhearts.ui.window.screens.doctor import DoctorScreen
from lanhearts.views import Listing, Notice, SeatView
from lanhearts.views.intents import Join, Leave, QuickMatch, Resume

Seats = tuple[Sequence[SeatView | None], Sequence[int]]  # and which of them may be taken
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
    if table.yours or not table.started:
        join(app, table)
        return

    def seats() -> Seats:
        listed = next((now for now in app.view.tables if now.id == table.id), table)
        return listed.seats, listed.free_seats

    sit, watch = lambda seat: join(app, table, seat=seat), partial(join, app, table, watch=True)
    app.push(SeatChoice(app, seats, sit, watch))


def explain_failure(app: App, failure: Notice) -> None:
    if failure.code in ("password-needed", "wrong-password") and isinstance(
        app.sought, Join | Resume
    ):
        ask_password(app, app.sought, failure)
        return
    if failure.code == "several-tables" and isinstance(app.sought, Join):
        app.push(TableChoice(app, app.sought))
        return
    answers = [Answer(_("OK"), look="primary")]
    if failure.code in _NETWORK_TROUBLE:
        answers.append(Answer(_("Check the network"), lambda: app.push(DoctorScreen(app))))
    app.push(Question(app, _("You are not at a table"), words.notice(failure), answers))


class SeatChoice(Dialog):
    def __init__(
        self,
        app: App,
        seats: Callable[[], Seats],
        sit: Callable[[int], object],
        watch: Callable[[], object],
    ) -> None:
        super().__init__(app)
        self.seats, self.sit, self.watch = seats, sit, watch

    def draw(self, ui: Ui) -> None:
        with ui.dialog(_("Take a bot’s seat"), self.back, width=540, footer=44) as (column, footer):
            ui.paragraph(
                column, _("You take over its score, and play from the next deal at the latest.")
            )
            seats, free = self.seats()
            for index, (seat, face) in enumerate(zip(seats, cast.portraits(seats), strict=True)):
                if seat:
                    box = seat_row(ui, column, seat, face)
                    if index in free:
                        sit = self.closing(partial(self.sit, index))
                        ui.button(box, _("Sit here"), sit, look="primary", key=f"sit:{index}")
            column.cut_top(4)
        ui.button(footer, _("Just watch"), self.closing(self.watch), icon="eye")


def seat_row(ui: Ui, column: Box, seat: SeatView, face: str) -> Box:
    """A player with their score, as a row of a list. Returns the place for its button."""
    row = column.cut_top(50, 6)
    ui.fill(row, theme.RAISED)
    inside = row.inset(6)
    ui.picture(inside.cut_left(38, 10), portrait_image(face, ui.px(38)))
    button = inside.cut_right(150, 12)
    score = _("Score: {score}").format(score=seat.score)
    ui.text(inside.cut_right(130, 8), score, colour=theme.GOLD, bold=True, align="right")
    ui.text(inside, seat.claimed_by or words.player_name(seat))
    return button


def who_is_at(table: Listing) -> str:
    people = [seat.name for seat in table.seats if seat and seat.person]
    state = _("In play") if table.started else _("Waiting")
    seated = _("{people} of {seats} seats").format(people=len(people), seats=len(table.seats))
    return " · ".join(filter(None, [state, seated, ", ".join(people)]))


class TableChoice(Dialog):
    """Several tables answer to the name that was asked for."""

    def __init__(self, app: App, asked: Join) -> None:
        super().__init__(app)
        self.asked = asked

    def draw(self, ui: Ui) -> None:
        wanted = self.asked.table.strip().casefold()
        with ui.dialog(_("Which table?"), self.back, width=600) as (column, _footer):
            for table in self.app.view.tables:
                if wanted in ("", table.name.casefold()) and not table.needs_newer:
                    go = self.closing(partial(self.app.send, replace(self.asked, table=table.id)))
                    ui.tile(row := column.cut_top(78, 8), f"table:{table.id}", go, look="plain")
                    title, people, rules = row.inset(14, 8).rows(3, 0)
                    ui.text(title, f"{table.name} · {table.address}", bold=True)
                    ui.text(people, who_is_at(table), size=14)
                    ui.text(rules, words.rules_summary(table.rules), size=14)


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
