"""Letting phones and friends in: the firewall first, then the QR code, then what to try."""

from functools import lru_cache, partial

import pygame

from lanhearts.i18n import N_, _, ngettext
from lanhearts.ui import words
from lanhearts.ui.window.kit import Box, Ui, theme
from lanhearts.ui.window.kit.field import copy
from lanhearts.ui.window.screen import Screen
from lanhearts.views import Phones
from lanhearts.views.intents import ServePhones

QUIET_ZONE = 4  # modules, as the standard asks


@lru_cache(maxsize=2)
def _code(url: str, room: int) -> pygame.Surface:
    import segno  # only a laptop that serves phones pays for the import

    rows = list(segno.make(url, error="m", micro=False).matrix_iter(border=QUIET_ZONE))
    shades = bytes(0 if dark else 255 for row in rows for dark in row for _channel in "RGB")
    modules = pygame.image.frombytes(shades, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(modules, max(1, room // len(rows)))


def qr_code(ui: Ui, square: Box, url: str) -> None:
    ui.qr_code = ui.pixels(square)
    ui.fill(square, (255, 255, 255))
    ui.picture(square, _code(url, ui.px(square.w - 6)))


def typed_address(phones: Phones) -> str:
    return phones.short_url.removeprefix("http://").rstrip("/")


class PhonesScreen(Screen):
    of_stage = True
    title = N_("Phones and friends")
    purpose = N_("Guests scan a code and play in their browser, with nothing to install.")

    def draw(self, ui: Ui) -> None:
        body = ui.page(_(self.title), self.back, width=960)
        phones = self.app.view.phones
        if phones is None:
            self._before(ui, body.centred(560, 420))
            return
        self._code(ui, body.cut_left(min(body.w * 0.42, body.h - 150), 22), phones)
        stop, done = body.cut_bottom(46, 12).columns(2)
        with ui.scroll("advice", body) as column:
            if phones.nobody_came:
                self._fixes(ui, column, phones)
            self._advice(ui, column, phones)
        ui.button(stop, _("Stop serving phones"), partial(self.app.send, ServePhones(on=False)))
        ui.button(done, _("Done"), self.back, look="primary", default=True)

    def _before(self, ui: Ui, column: Box) -> None:
        ui.icon(column.cut_top(56, 12), "phone", theme.GOLD, 54)
        ui.paragraph(column, _(self.purpose), size=theme.LARGE, bold=True, align="centre", gap=18)
        warning = words.firewall_warning()
        box = column.cut_top(ui.height(warning, column.w - 72) + 28, 16)
        ui.fill(box, theme.RAISED, edge=theme.GOLD)
        inside = box.inset(14)
        ui.icon(inside.cut_left(30, 14), "shield", theme.GOLD, 28)
        ui.paragraph(inside, warning)
        ui.paragraph(column, _trust(), size=14, colour=theme.MUTED, align="centre", gap=20)
        serve, box = partial(self.app.send, ServePhones()), column.cut_top(50).centred(320)
        ui.button(box, _("Show the QR code"), serve, look="primary", default=True)

    def _code(self, ui: Ui, column: Box, phones: Phones) -> None:
        qr_code(ui, column.cut_top(column.w, 12), phones.url)
        for label, value in (
            (_("Or type this address"), typed_address(phones)),
            (_("and this code"), phones.code),
        ):
            ui.text(column.cut_top(22), label, size=14, colour=theme.MUTED, align="centre")
            ui.text(column.cut_top(34, 8), value, size=26, bold=True, align="centre")

    def _advice(self, ui: Ui, column: Box, phones: Phones) -> None:
        ui.heading(column, _("Play from a phone"))
        ui.paragraph(column, _("Join the same Wi-Fi, then point the phone’s camera at the code."))
        count = ngettext(
            "{count} guest is connected.", "{count} guests are connected.", phones.guests
        )
        if phones.guests:
            ui.paragraph(column, count.format(count=phones.guests), colour=theme.GOOD, bold=True)
        seats = self.app.view.table.seats if self.app.view.table else ()
        if names := [seat.name for seat in seats if seat and seat.person]:
            ui.paragraph(column, _("At the table: {names}").format(names=words.listed(names)))
        column.cut_top(6)
        ui.heading(column, _("Invite a friend"))
        text = _("The same address works on a laptop: play in the browser, or get the game there.")
        ui.paragraph(column, text)
        share = partial(self._copy, phones.url)
        ui.button(column.cut_top(theme.ROW, 16), _("Copy the link"), share, icon="copy")
        if (table := self.app.view.table) and table.address:
            text = _("A laptop that has the game can join by the address {address}.")
            ui.paragraph(column, text.format(address=table.address), size=14, colour=theme.MUTED)
        ui.paragraph(column, _trust(), size=14, colour=theme.MUTED)

    def _fixes(self, ui: Ui, column: Box, phones: Phones) -> None:
        ui.heading(column, _("No phone has come yet?"))
        for number, fix in enumerate(words.phone_fixes(), 1):
            item = column.copy()
            ui.text(item.cut_left(22).cut_top(20), f"{number}.", size=15, bold=True)
            ui.paragraph(item, fix, size=15, gap=6)
            column.cut_top(item.y - column.y)
        if len(phones.addresses) > 1:
            ui.paragraph(
                column, _("This computer’s addresses:"), size=14, colour=theme.MUTED, gap=4
            )
            addresses = sorted(phones.addresses)
            for first in range(0, len(addresses), 2):
                boxes = column.cut_top(36, 6).columns(2, 6)
                for box, address in zip(boxes, addresses[first : first + 2], strict=False):
                    look = "chosen" if f"//{address}:" in phones.url else "plain"
                    show = partial(self.app.send, ServePhones(address=address))
                    ui.button(box, address, show, look=look, size=15)
        column.cut_top(10)

    def _copy(self, url: str) -> None:
        copy(url)
        self.app.toast(_("The link is copied. Anyone who has it can join."))


class GetTheGameScreen(PhonesScreen):
    """Hands this version to another laptop, through the page that phones use."""

    title = N_("Get the game")
    purpose = N_("The other computer can fetch this version of the game from this one.")

    def _advice(self, ui: Ui, column: Box, phones: Phones) -> None:
        ui.heading(column, _("On the other computer"))
        for step in (
            _("Open a browser, and type the address and the code that are shown here."),
            _("Press Get the game, and follow its steps."),
            _("Close the old game and start the new one. Its name and history are kept."),
        ):
            ui.paragraph(column, step, size=theme.LARGE, gap=14)


def _trust() -> str:
    return _(
        "A phone trusts this computer, which holds its cards. "
        "The page is only as private as your Wi-Fi."
    )
