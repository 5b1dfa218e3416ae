"""The scores: one deal's, the match's and tonight's, and what was checked."""

from collections.abc import Iterator, Sequence

from lanhearts.archive import awards
from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.ui import archive_words, words
from lanhearts.ui.text.output import Style, grid
from lanhearts.views import DealResult, Player, TableView, VoidDeal

_SHORT_NAME = 12
_VOID = "–"


def score_sheet(table: TableView) -> list[str]:
    if not table.results:
        return [_("No deal has been scored yet."), *map(void, table.voids)]
    sides, rows, heading = _sides(table.rules), [], None
    for scored, result in enumerate(table.results):
        # A past deal stands under the names of those who played it.
        if (names := [_named(result.players, side, short=True) for side in sides]) != heading:
            rows.append([_("Deal"), *(heading := names), ""])
        rows += _void_rows(table, scored)
        gains = (_gain(result, side[0]) for side in sides)
        rows.append([str(result.position.deal), *gains, _mark(result)])
    rows += _void_rows(table, len(table.results))
    totals = (table.results[-1].scores[side[0]] for side in sides)
    rows.append([Style.BOLD.on(str(cell)) for cell in (_("Total"), *totals, "")])
    doubtful = dict.fromkeys(verdict(each) for each in table.results if _mark(each) != "✓")
    return [*grid(rows, right=True), *doubtful, *map(void, table.voids)]


def deal_result(result: DealResult) -> list[str]:
    rows = [
        [
            _named(result.players, side),
            _gain(result, side[0]),
            Style.BOLD.on(f"= {result.scores[side[0]]}"),
        ]
        for side in _sides(result.position.rules)
    ]
    moon = [Style.BOLD.on(words.moon(result))] if result.shooter is not None else []
    return [*moon, *grid(rows)]


def verdict(result: DealResult) -> str:
    return f"{_mark(result)} {words.verdict(result)}"


def void(deal: VoidDeal) -> str:
    return f"{_VOID} {words.void(deal)}"


def fairness(table: TableView) -> Iterator[str]:
    seats = [seat for seat in table.seats if seat and seat.keeper]
    for keeper in dict.fromkeys(seat.keeper for seat in seats):
        kept = words.listed(words.player_name(seat) for seat in seats if seat.keeper == keeper)
        sentence = _("In this deal, {name}'s laptop holds the cards of {others}.")
        yield sentence.format(name=keeper, others=kept)
    deals: dict[str, list[str]] = {}
    for result in table.results:
        deals.setdefault(verdict(result), []).append(str(result.position.deal))
    for said, numbers in deals.items():
        yield _("Deal {number}").format(number=", ".join(numbers)) + f": {said}"
    if not deals:
        yield _("Each deal is checked once its last card is played.")


def tally(table: TableView) -> list[str]:
    if not table.tally:
        return [_("No match has been finished tonight.")]
    rows = [[row.name, str(row.wins), str(row.matches)] for row in table.tally]
    return grid([[Style.BOLD.on(_("Tonight")), _("Wins"), _("Matches")], *rows], right=True)


def award_list(table: TableView) -> list[str]:
    return [
        f"★ {Style.BOLD.on(archive_words.award_title(each))}: {archive_words.award_reason(each)}"
        for each in awards(table)
    ]


def _sides(rules: Rules) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(rules.side(seat) for seat in range(rules.players)))


def _named(players: Sequence[Player], side: Sequence[int], short: bool = False) -> str:
    names = (words.player_name(players[seat]) for seat in side)
    return " + ".join(_shortened(name) if short else name for name in names)


def _shortened(name: str) -> str:
    """The end stays, since that is what tells "Alexandrina (2)" from her namesake."""
    return name if len(name) <= _SHORT_NAME else f"{name[: _SHORT_NAME - 4]}…{name[-3:]}"


def _void_rows(table: TableView, scored: int) -> list[list[str]]:
    row = [str(scored + 1), *[_VOID] * len(_sides(table.rules)), ""]
    return [row for each in table.voids if each.after == scored]


def _gain(result: DealResult, seat: int) -> str:
    gain = result.scores[seat] - result.position.scores[seat]
    return f"{gain:+}" if gain else "0"


def _mark(result: DealResult) -> str:
    return "✗" if result.cheat else "✓" if result.verified else "?"
