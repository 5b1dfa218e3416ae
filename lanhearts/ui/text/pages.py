"""What the player can look up: the seats, the score sheet, the rules and the phones' address."""

from collections.abc import Iterator

from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui import words
from lanhearts.ui.text.output import Style, grid
from lanhearts.views import DealResult, Phones, SeatView, TableView

_SHORT_NAME = 10


def heading(text: str) -> list[str]:
    return ["", Style.BOLD.on(f"── {text} ──")]


def seats(table: TableView) -> list[str]:
    rows = []
    for at, seat in enumerate(table.seats):
        if seat is None:
            level = table.chair_levels[at] if table.chair_levels else "normal"
            notes = _("bot if empty: {level}").format(level=words.level_name(level))
        else:
            notes = ", ".join(seat_notes(seat, you=at == table.you))
        score = [str(seat.score)] if seat and table.phase != "waiting" else [""]
        rows.append([str(at + 1), words.seat_name(table, at), *score, Style.DIM.on(notes)])
    lines = grid(rows)
    if table.spectators:
        lines.append("  " + _("Watching: {names}").format(names=words.listed(table.spectators)))
    return lines


def seat_notes(seat: SeatView, you: bool = False) -> Iterator[str]:
    if you:
        yield _("you")
    if seat.person is None:
        yield words.level_name(seat.level)
    elif seat.bot:
        yield _("a bot is playing")
    if seat.away:
        yield _("away")
    if seat.phone:
        yield _("on a phone")
    if seat.keeper:
        yield _("kept by {name}").format(name=seat.keeper)
    if seat.claimed_by:
        yield _("{name} sits here from the next deal").format(name=seat.claimed_by)


def points_so_far(table: TableView) -> str:
    if table.deal is None:
        return ""
    taken = [
        (words.seat_name(table, seat), points)
        for seat, points in enumerate(table.deal.points)
        if points
    ]
    hearts = _("hearts are broken") if table.deal.hearts_broken else _("hearts are not broken")
    points = _("taken: {points}").format(points=words.tally(taken)) if taken else _("no points yet")
    return Style.DIM.on(f"  {hearts} · {points}")


def score_sheet(table: TableView) -> list[str]:
    if not table.results:
        return [_("No deal has been scored yet.")]
    names = [words.seat_name(table, seat)[:_SHORT_NAME] for seat in range(len(table.seats))]
    rows = [[_("Deal"), *names, ""]]
    for result in table.results:
        rows.append([str(result.position.deal), *_gains(result), _mark(result)])
    rows.append([Style.BOLD.on(str(cell)) for cell in (_("Total"), *table.results[-1].scores, "")])
    meanings = dict.fromkeys(f"{_mark(each)} {words.verdict(each)}" for each in table.results)
    return [*grid(rows, right=True), *meanings]


def deal_result(result: DealResult) -> list[str]:
    rows = [
        [words.player_name(player), gain, Style.BOLD.on(f"= {score}")]
        for player, gain, score in zip(result.players, _gains(result), result.scores, strict=True)
    ]
    moon = [Style.BOLD.on(words.moon(result))] if result.shooter is not None else []
    return [*moon, *grid(rows), f"{_mark(result)} {words.verdict(result)}"]


def _gains(result: DealResult) -> list[str]:
    pairs = zip(result.position.scores, result.scores, strict=True)
    return [f"{after - before:+}" if after != before else "0" for before, after in pairs]


def _mark(result: DealResult) -> str:
    return "✗" if result.cheat else "✓" if result.verified else "?"


def rules(rules: Rules) -> list[str]:
    lines = heading(words.rules_summary(rules))
    for title, paragraph in words.rules_page(rules):
        lines += [Style.BOLD.on(title), f"  {paragraph}"]
    return lines


def phones(phones: Phones, coloured: bool) -> list[str]:
    typed = _("Scan this, or open {address} and enter the code {code}.")
    return [
        *heading(_("Phones")),
        *_qr_code(phones.url, coloured),
        typed.format(address=Style.BOLD.on(phones.short_url), code=Style.BOLD.on(phones.code)),
        Style.DIM.on(phones.url),
        Style.DIM.on(_("Phones trust this computer; the page is only as private as the Wi-Fi.")),
    ]


def phone_fixes(phones: Phones) -> list[str]:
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
