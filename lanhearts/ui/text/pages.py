"""What the player can look up: the table, its seats and its rules."""

from collections.abc import Iterator

from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui import words
from lanhearts.ui.text import rule_list
from lanhearts.ui.text.output import Style, grid
from lanhearts.views import Notice, SeatView, TableView


def heading(text: str) -> list[str]:
    return ["", Style.BOLD.on(f"── {text} ──")]


def introduction(table: TableView) -> Iterator[str]:
    later = _("{table}, match {number}").format(table=table.name, number=table.match_number)
    yield from heading(later if table.match_number > 1 else table.name)
    yield from rule_list.explained(table.rules)
    if not table.hints:
        yield words.notice(Notice("no-hints"))
    if table.address and table.phase == "waiting":
        yield Style.DIM.on(_("Others can join at {address}").format(address=table.address))
    yield from seats(table)
    if table.queued:
        yield _("You are watching, and take a seat after this deal.")
    elif table.you is None and not table.needs_ready:
        yield _("You are watching.")
    if table.phase == "waiting":
        yield words.status(table)


def seats(table: TableView) -> list[str]:
    rows = []
    for at, seat in enumerate(table.seats):
        if seat is None:
            level = table.chair_levels[at] if table.chair_levels else "normal"
            notes = _("bot if empty: {level}").format(level=words.level_name(level))
        else:
            notes = ", ".join(_seat_notes(table, at, seat))
        score = [str(seat.score)] if seat and table.phase != "waiting" else [""]
        rows.append([str(at + 1), words.seat_name(table, at), *score, Style.DIM.on(notes)])
    lines = grid(rows)
    if table.spectators:
        lines.append("  " + _("Watching: {names}").format(names=words.listed(table.spectators)))
    return lines


def _seat_notes(table: TableView, at: int, seat: SeatView) -> Iterator[str]:
    if at == table.you:
        yield _("you")
    elif table.you in table.rules.side(at):
        yield _("your partner")
    if table.needs_ready and seat.ready:
        yield _("is ready")
    if seat.person is None:
        yield words.level_name(seat.level)
    elif seat.bot:
        yield _("a bot is playing")
    if seat.away:
        yield _("away")
    if seat.phone:
        yield _("on a phone")
    if seat.claimed_by:
        yield _("{name} sits here after this deal").format(name=seat.claimed_by)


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


def rules(rules: Rules) -> list[str]:
    lines = heading(words.rules_summary(rules))
    for title, paragraph in words.rules_page(rules):
        lines += [Style.BOLD.on(title), f"  {paragraph}"]
    return lines
