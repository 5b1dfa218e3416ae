"""The table's menu: breaks, bots, phones, and the two ways to go."""

from collections.abc import Callable
from functools import partial

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screens.dialogs import Answer, Dialog, Question
from lanhearts.ui.window.screens.joining import SeatChoice
from lanhearts.ui.window.screens.phones import PhonesScreen
from lanhearts.ui.window.screens.preferences import SettingsScreen
from lanhearts.ui.window.screens.rules import RulesDialog
from lanhearts.views import TableView
from lanhearts.views.intents import Autopilot, Leave, Nudge, Sit, TeaBreak

Entry = tuple[str, str, Callable[[], object] | None]


def on_break(table: TableView) -> bool:
    return table.hold is not None and table.hold.kind == "break"


def on_autopilot(table: TableView) -> bool:
    own = None if table.you is None else table.seats[table.you]
    return own is not None and own.bot and not table.queued


def has_a_say(table: TableView) -> bool:
    """A mere spectator cannot open a table, only follow those who have."""
    return table.you is not None or table.queued or table.creator


def may_sit(table: TableView) -> bool:
    free = any(seat and not (seat.person or seat.claimed_by) for seat in table.seats)
    return free and table.you is None and not table.queued and table.phase != "over"


def nudge(app: App) -> None:
    for seat in app.table.slow_people():
        app.send(Nudge(seat))


def take_a_seat(app: App) -> None:
    app.push(SeatChoice(app, lambda: app.table.seats, lambda s: app.send(Sit(s)), lambda: None))


def leave(app: App) -> None:
    if app.table.you is None or app.table.phase == "over":
        app.send(Leave())
        return
    text = _(
        "If you give up your seat, a bot takes it for good. "
        "If you step away, or close the window, the seat stays yours and Resume brings you back."
    )
    answers = [
        Answer(_("Stay"), look="primary"),
        Answer(_("Step away"), partial(app.send, Leave(keep_seat=True))),
        Answer(_("Give up my seat"), partial(app.send, Leave()), "danger"),
    ]
    app.push(Question(app, _("Leave the table?"), text, answers))


class TableMenu(Dialog):
    def draw(self, ui: Ui) -> None:
        table = self.app.table
        title = _("Table “{table}”").format(table=table.name)
        with ui.dialog(title, self.back, width=600, footer=46) as (column, footer):
            entries = self._entries(table)
            for first in range(0, len(entries), 2):
                boxes = column.cut_top(48, 10).columns(2)
                for box, (icon, label, action) in zip(boxes, entries[first:], strict=False):
                    ui.button(box, label, action and self.closing(action), icon=icon)
            self._facts(ui, column, table)
        going, staying = footer.columns(2)
        ui.button(
            going, _("Leave"), self.closing(partial(leave, self.app)), look="danger", icon="leave"
        )
        ui.button(staying, _("Back to the table"), self.back, look="primary", default=True)

    def _entries(self, table: TableView) -> list[Entry]:
        app = self.app
        entries: list[Entry] = []
        if table.you is not None and table.phase != "over":
            paused, piloted = on_break(table), on_autopilot(table)
            tea = _("End the break") if paused else _("Tea break")
            bot = _("Take my seat back") if piloted else _("Let a bot play for me")
            entries += [
                ("tea", tea, partial(app.send, TeaBreak(not paused))),
                ("bot", bot, None if table.queued else partial(app.send, Autopilot(not piloted))),
                ("bell", _("Nudge"), partial(nudge, app) if table.slow_people() else None),
            ]
        elif may_sit(table):
            entries.append(("person", _("Take a seat"), partial(take_a_seat, app)))
        return [
            *entries,
            ("phone", _("Phones and friends"), partial(app.open, PhonesScreen)),
            ("book", _("How to play"), lambda: app.push(RulesDialog(app, table.rules))),
            ("settings", _("Settings"), partial(app.open, SettingsScreen)),
        ]

    def _facts(self, ui: Ui, column: Box, table: TableView) -> None:
        facts = [words.rules_summary(table.rules)]
        if table.address:
            facts.append(
                _("Address: {address} · Host: {name}").format(
                    address=table.address, name=table.host
                )
            )
        if table.spectators:
            facts.append(_("Watching: {names}").format(names=words.listed(table.spectators)))
        kept: dict[str, list[str]] = {}
        for seat in table.seats:
            if seat and seat.keeper:
                kept.setdefault(seat.keeper, []).append(words.player_name(seat))
        sentence = _("The computer of {keeper} holds the cards of {names}.")
        facts += [sentence.format(keeper=k, names=words.listed(names)) for k, names in kept.items()]
        column.cut_top(4)
        for fact in facts:
            ui.paragraph(column, fact, size=14, colour=theme.MUTED, gap=4)
        column.cut_top(6)
