"""The address and the QR code for phones."""

from collections.abc import Iterator

from lanhearts.i18n import _
from lanhearts.ui import words
from lanhearts.ui.text.output import Style
from lanhearts.ui.text.pages import heading
from lanhearts.views import Phones


def changes(before: Phones | None, phones: Phones | None, coloured: bool) -> Iterator[str]:
    if phones is None:
        return
    if not before or (before.url, before.code) != (phones.url, phones.code):
        yield from page(phones, coloured)
    if phones.nobody_came and not (before and before.nobody_came):
        yield from _fixes(phones)


def page(phones: Phones, coloured: bool) -> list[str]:
    typed = _("Scan this, or open {address} and enter the code {code}.")
    return [
        *heading(_("Phones")),
        *_qr_code(phones.url, coloured),
        typed.format(address=Style.BOLD.on(phones.short_url), code=Style.BOLD.on(phones.code)),
        Style.DIM.on(phones.url),
        Style.DIM.on(_("Phones trust this computer; the page is only as private as the Wi-Fi.")),
    ]


def _fixes(phones: Phones) -> list[str]:
    lines = [_("No phone has connected yet. Things to try:")]
    lines += [f"  - {fix}" for fix in words.phone_fixes()]
    if len(phones.addresses) > 1:
        sentence = _("This computer's addresses: {addresses}. Choose with “phones ADDRESS”.")
        lines.append(sentence.format(addresses=", ".join(phones.addresses)))
    return lines


def _qr_code(url: str, coloured: bool) -> Iterator[str]:
    import segno

    rows = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=3)]
    rows.append([0] * len(rows[0]))
    # Without colour the ink is taken to be light, as on most terminals.
    blocks = " ▄▀█" if coloured else "█▀▄ "
    for upper, lower in zip(rows[::2], rows[1::2], strict=False):
        halves = zip(upper, lower, strict=True)
        yield "  " + Style.PRINT.on("".join(blocks[2 * top + bottom] for top, bottom in halves))
