"""Questions that can come at any moment, and so are answered over whatever screen is up."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.window.app import App
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.screens.dialogs import Answer
from lanhearts.ui.window.screens.home import HomeScreen
from lanhearts.ui.window.screens.joining import choose_seat
from lanhearts.ui.window.screens.leaving import leave
from lanhearts.views import Listing, TableView
from lanhearts.views.intents import ConfirmMove, Decline, Join, Rejoin


class Banner(NamedTuple):
    key: str  # its buttons are "key:0" and "key:1"
    icon: str
    text: str
    answers: tuple[Answer, Answer]


def pending(app: App) -> Iterator[Banner]:
    """The most pressing first."""
    if table := app.view.table:
        yield from _browser_moves(app, table)
        yield from _other_table(app, table)
    for invitation in () if isinstance(app.screen, HomeScreen) else app.view.invitations:
        there, invites = invitation.table, _("{name} invites you to play")
        text = f"{invites.format(name=invitation.name)}\n{words.rules_summary(there.rules)}"
        accept = Answer(_("Accept"), partial(_accept, app, there), "primary")
        decline = Answer(_("Not now"), partial(app.send, Decline(there.id)))
        yield Banner(f"invitation:{there.id}", "bell", text, (accept, decline))


def _browser_moves(app: App, table: TableView) -> Iterator[Banner]:
    for move in table.browser_moves:
        guest, sentence = move.guest, _("Is {name} moving to another phone or browser?")
        yes = Answer(_("Yes"), partial(app.send, ConfirmMove(guest.id)), "primary")
        no = Answer(_("No"), partial(app.send, ConfirmMove(guest.id, yes=False)))
        text = f"{sentence.format(name=guest.name)}\n{_('It gets their seat and their cards.')}"
        yield Banner(f"move:{guest.id}", "phone", text, (yes, no))


def _other_table(app: App, table: TableView) -> Iterator[Banner]:
    """A table that stands still says it in its middle. The menu has it too."""
    key, is_stuck = f"rejoin:{table.id}", table.hold and table.hold.kind == "stuck"
    if table.actions.rejoin and not is_stuck and key not in app.put_off:
        join = Answer(_("Join them"), partial(app.send, Rejoin()), "primary")
        stay = Answer(_("Not now"), partial(app.put_off.add, key))
        yield Banner("rejoin", "link", words.other_table(table), (join, stay))


def _accept(app: App, there: Listing) -> None:
    app.stack = app.stack[:1]
    if app.view.table is None:
        choose_seat(app, there)
    else:
        leave(app, then=partial(app.send, Join(there.id, app.setup.password)))


class _Layout(NamedTuple):
    width: float
    height: float
    size: float
    buttons: list[float]  # their widths
    stacked: bool  # the buttons are below the text


def _layout(app: App, ui: Ui, banner: Banner, over_a_table: bool) -> _Layout:
    size = 22 if app.living_room and ui.area.w > 1000 else 15
    buttons = [max(76, ui.button_width(each.label, size=15) - 6) for each in banner.answers]
    width = min(size * 50, ui.area.w - (240 if over_a_table else 32))
    stacked = width - sum(buttons) < 330
    text = ui.height(banner.text, width - 64 - (0 if stacked else sum(buttons) + 16), size)
    return _Layout(width, max(38, text) + 20 + 44 * stacked, size, buttons, stacked)


def banner_room(app: App, ui: Ui, banner: Banner) -> float:
    """What a page gives up at its foot, so that the banner covers none of its controls."""
    return _layout(app, ui, banner, False).height + 6


def draw_banner(app: App, ui: Ui, banner: Banner, top: float | None) -> float:
    """At that height over a table, or else at the foot of the window. Returns where it ends."""
    width, height, size, widths, stacked = _layout(app, ui, banner, top is not None)
    y = ui.area.bottom - height - 6 if top is None else top
    box = Box((ui.area.w - width) / 2, y, width, height)
    ui.block(box)
    ui.fill(box.moved(0, 3), theme.SUNKEN)
    ui.fill(box, theme.PANEL, edge=theme.GOLD, width=2)
    inside = box.inset(12, 10)
    row = inside.cut_bottom(38, 6) if stacked else inside
    buttons = row.cut_right(sum(widths) + 6, 10).centred(height=38)
    ui.icon(inside.cut_left(28, 12), banner.icon, theme.GOLD, 26)
    text = inside.centred(height=ui.height(banner.text, inside.w, size))
    ui.paragraph(text, banner.text, size=size)
    for index, (each, wide) in enumerate(zip(banner.answers, widths, strict=True)):
        key, button = f"{banner.key}:{index}", buttons.cut_left(wide, 6)
        ui.button(button, each.label, each.action, look=each.look, key=key, size=15)
    return box.bottom + 8
