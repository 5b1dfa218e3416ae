"""Who and what is on the network: invitations, tables and people."""

from functools import partial

from lanhearts.i18n import _
from lanhearts.rules import VARIANTS
from lanhearts.ui import cast, words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.scene import portrait_image
from lanhearts.ui.window.screens.joining import choose_seat, join, who_is_at
from lanhearts.ui.window.screens.new_table import NewTableScreen
from lanhearts.ui.window.screens.phones import GetTheGameScreen
from lanhearts.views import AppView, Listing, Nearby, Notice, Player
from lanhearts.views.intents import Decline, Invite

INVITED_FOR_S = 20


def invitations(app: App, ui: Ui, column: Box) -> None:
    for invitation in app.view.invitations:
        table = invitation.table
        text = _("{name} invites you to play").format(name=invitation.name)
        summary = words.rules_summary(table.rules)
        width = column.w - 24
        height = ui.height(text, width, bold=True) + ui.height(summary, width, theme.SMALL)
        box = column.cut_top(height + 74, 12)
        ui.fill(box, theme.RAISED, edge=theme.GOLD, width=2)
        inside = box.inset(12)
        ui.paragraph(inside, text, bold=True, gap=2)
        ui.paragraph(inside, summary, size=theme.SMALL, colour=theme.MUTED)
        accept, decline = inside.cut_top(38).columns(2)
        go, refuse = partial(choose_seat, app, table), partial(app.send, Decline(table.id))
        ui.button(accept, _("Accept"), go, look="primary", icon="check", key=f"accept:{table.id}")
        ui.button(decline, _("Not now"), refuse, key=f"decline:{table.id}")


def tables(app: App, ui: Ui, column: Box) -> None:
    for variant in VARIANTS:
        group = [table for table in app.view.tables if table.rules.variant == variant]
        if group:
            ui.text(column.cut_top(18, 5), words.variant_name(variant), size=14, bold=True)
        for table in sorted(group, key=lambda table: (table.started, table.name, table.id)):
            _table(app, ui, column, table)


def _table(app: App, ui: Ui, column: Box, table: Listing) -> None:
    details, summary = who_is_at(table), words.rules_summary(table.rules)
    if table.needs_newer:
        summary = words.notice(Notice("needs-newer"))
    if sum(other.name.casefold() == table.name.casefold() for other in app.view.tables) > 1:
        details += f" · {table.address}"
    width = column.w - 24 - 116
    height = ui.height(details, width, theme.SMALL) + ui.height(summary, width, theme.SMALL)
    box = column.cut_top(max(88, height + 52), 8)
    ui.fill(box, theme.RAISED)
    inside = box.inset(12, 8)
    buttons = inside.cut_right(108, 8).moved(4, 0).centred(height=72)
    title = inside.cut_top(30, 2)
    if table.private:
        ui.icon(title.cut_left(16, 6), "lock", theme.GOLD, 16)
    for seat, face in zip(table.seats[::-1], cast.portraits(table.seats)[::-1], strict=True):
        if seat and seat.person and title.w > ui.width(table.name, bold=True) + 32:
            ui.picture(title.cut_right(28, 2), portrait_image(face, ui.px(28)))
    ui.text(title, table.name, bold=True)
    ui.paragraph(inside, details, size=theme.SMALL, gap=2)
    ink = theme.BAD if table.needs_newer else theme.MUTED
    ui.paragraph(inside, summary, size=theme.SMALL, colour=ink)
    if table.needs_newer:
        ui.icon(buttons, "warning", theme.BAD, 30)
        return
    first, second = buttons.rows(2, 6)
    sit, watch = partial(choose_seat, app, table), partial(join, app, table, watch=True)
    if table.has_room or table.yours:
        label = _("Go back") if table.yours else _("Join")
        ui.button(first, label, sit, look="primary", key=f"join:{table.id}", size=15)
    else:
        ui.text(first, _("Full"), size=14, colour=theme.MUTED, align="centre")
    ui.button(second, _("Watch"), watch, key=f"watch:{table.id}", size=15)


def trouble_lines(view: AppView) -> list[str]:
    """That there is no network, or who must update before these computers can play together."""
    return [words.notice(Notice("no-network"))] * view.offline + [
        words.notice(Notice("other-version", other.address, "newer" if other.newer else "older"))
        for other in view.other_versions
    ]


def troubles(app: App, ui: Ui, column: Box) -> None:
    """What keeps this computer from others."""
    view = app.view
    for line in trouble_lines(view):
        box = column.cut_top(ui.height(line, column.w - 56, 14) + 20, 8)
        ui.fill(box, theme.RAISED, edge=theme.BAD)
        inside = box.inset(12, 10)
        ui.icon(inside.cut_left(22, 10), "warning", theme.BAD)
        ui.paragraph(inside, line, size=14)
    if not all(other.newer for other in view.other_versions):
        give = partial(app.open, GetTheGameScreen)
        ui.button(column.cut_top(44, 14), _("Get the game"), give, icon="save", size=15)


class People:
    """The people nearby, each a button that invites them."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._invited_at: dict[str, float] = {}

    @property
    def listed(self) -> list[Nearby]:
        view = self.app.view
        here = {seat.person for seat in view.table.seats if seat} if view.table else set()
        table_id = view.table.id if view.table else None
        elsewhere = [
            person
            for person in view.people
            if person.id not in here and person.table_id != table_id
        ]
        return sorted(elsewhere, key=lambda person: (person.name, person.id))

    def draw(self, ui: Ui, column: Box) -> None:
        for person in self.listed:
            row = column.cut_top(46, 6)
            ui.tile(row, f"invite:{person.id}", partial(self._invite, person))
            inside = row.inset(12, 4)
            face = cast.portrait(Player(name="", person=person.id, portrait=person.portrait))
            ui.picture(inside.cut_left(34, 4).moved(-4, 0), portrait_image(face, ui.px(34)))
            if person.table:
                where = _("at the table “{table}”").format(table=person.table)
                ui.text(inside.cut_bottom(17), where, size=12, colour=theme.MUTED)
            left = self._invited_at.get(person.id, -INVITED_FOR_S) + INVITED_FOR_S - ui.now
            label = _("Invite")
            if left > 0:
                label = _("Invited")
                ui.wake_in(left)
            box = inside.cut_right(ui.width(label, 14, True) + 2, 6)
            ui.text(box, label, size=14, colour=theme.MUTED if left > 0 else theme.GOLD, bold=True)
            ui.text(inside, person.name)

    def _invite(self, person: Nearby) -> None:
        if self.app.view.table is None:
            self.app.push(NewTableScreen(self.app, inviting=person))
            return
        self._invited_at[person.id] = self.app.clock()
        self.app.send(Invite(person.id))
        self.app.toast(_("{name} is invited.").format(name=person.name))
