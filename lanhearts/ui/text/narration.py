"""Tells what happens at a table, as it happens."""

from collections.abc import Iterator

from lanhearts.i18n import _
from lanhearts.rules import Deal, Position, RulesError
from lanhearts.rules.deal import REASONS
from lanhearts.ui import view_diff, words
from lanhearts.ui.text import pages
from lanhearts.ui.text.cards import Deck, taken
from lanhearts.ui.text.output import Style
from lanhearts.views import ChatLine, Notice, SeatView, TableView


class Narration:
    def __init__(self, deck: Deck, tips: bool) -> None:
        self._deck = deck
        self._untaught = {"pass", "play"} if tips else set()
        self._before: TableView | None = None

    def tell(self, table: TableView, items: list[view_diff.Item]) -> Iterator[str]:
        before, self._before = self._before, table
        if before and before.match == table.match:
            yield from self._changes(before, table)
        for item in items:
            yield from self._item(item, table)

    def turn(self, table: TableView) -> Iterator[str]:
        """What the viewer needs in order to move."""
        held = "" if table.must_move else words.hold(table)
        yield Style.BOLD.on(held or words.status(table))
        yield from self._deck.hand(table)
        if table.phase == "play" and table.deal and table.deal.tricks:
            yield pages.points_so_far(table)

    def _item(self, item: view_diff.Item, table: TableView) -> Iterator[str]:
        deal = table.deal
        match item:
            case Notice(code=code):
                of_a_move = code in REASONS or code == "bad-pass"
                yield "! " + (words.refusal(code, table) if of_a_move else words.notice(item))
            case ChatLine():
                yield Style.BLUE.on("» " + words.chat_line(item, table))
            case view_diff.Joined():
                yield from introduction(table)
            case view_diff.Dealt() if deal:
                yield from pages.heading(_("Deal {number}").format(number=deal.number))
                if not deal.pass_offset:
                    yield _("No cards are passed in this deal.")
            case view_diff.Passed() if deal:
                yield from self._passed(table)
            case view_diff.Played(position, at):
                yield from self._played(table, position, at)
            case view_diff.Scored(result, live=True):
                title = _("Scores after deal {number}").format(number=result.position.deal)
                yield from (*pages.heading(title), *pages.deal_result(result))
            case view_diff.Held():
                yield from _held(table)
            case view_diff.Asked():
                yield from self.turn(table)
                yield from self._tip(table)
            case view_diff.Ended():
                yield from (*pages.heading(words.winners(table)), *pages.score_sheet(table))

    def _passed(self, table: TableView) -> Iterator[str]:
        deal = table.deal
        if deal and deal.received and table.you is not None:
            giver = words.seat_name(table, (table.you - deal.pass_offset) % len(table.seats))
            yield _("You gave {gave} and received {received} from {name}.").format(
                gave=self._deck.cards(deal.gave),
                received=self._deck.cards(deal.received),
                name=giver,
            )
        if not table.must_move:
            yield from self._deck.hand(table)

    def _played(self, table: TableView, position: Position, at: int) -> Iterator[str]:
        players = position.rules.players
        if at % players == 0:
            trick = _("Trick {number} of {tricks}")
            yield ""
            yield trick.format(number=at // players + 1, tricks=position.rules.hand_size)
        yield self._deck.play(table, position.plays[at])
        if (at + 1) % players:
            return
        before = after = Deal(position.rules, (None,) * players)
        try:
            for play in position.plays[: at + 1]:
                before, after = after, after.play(*play)
        except RulesError:  # A cheat's card; the verdict on the deal says so.
            return
        yield taken(table, after.tricks[-1].winner, after.tricks[-1].points)
        if after.hearts_broken and not before.hearts_broken:
            yield "  " + Style.RED.on(_("Hearts are broken."))

    def _tip(self, table: TableView) -> Iterator[str]:
        if table.phase in self._untaught:
            self._untaught.remove(table.phase)
            if table.phase == "pass":
                yield Style.DIM.on(_("Type the cards (QS AH 10D), or the numbers under them."))
            else:
                yield Style.DIM.on(_("Type a card (QS, 10H) or its number; “hint” suggests one."))

    def _changes(self, before: TableView, table: TableView) -> Iterator[str]:
        if table.phase == "waiting":
            if pages.seats(before) != pages.seats(table):
                yield from ("", *pages.seats(table), words.status(table))
            return
        if before.phase == "waiting":
            yield from ("", *pages.seats(table))
            return
        for old, new in zip(before.seats, table.seats, strict=True):
            if old and new and (change := _seat_change(old, new)):
                yield "· " + change.format(name=words.player_name(new), old=words.player_name(old))
        for name in table.spectators:
            if name not in before.spectators:
                yield "· " + _("{name} is watching.").format(name=name)
        if table.rematch and table.rematch != before.rematch:
            yield "· " + _("Ready for a rematch: {names}").format(names=words.listed(table.rematch))


def introduction(table: TableView) -> Iterator[str]:
    yield from pages.heading(table.name)
    yield words.rules_summary(table.rules)
    if table.address:
        yield Style.DIM.on(_("Others can join at {address}").format(address=table.address))
    yield from pages.seats(table)
    if table.queued:
        yield _("You are watching, and take a seat at the next deal.")
    elif table.you is None:
        yield _("You are watching; “sit” asks for a seat.")
    if table.phase == "waiting":
        yield words.status(table)
        if table.you is not None or table.creator:
            yield _("Type “start” to deal now, with bots in the empty chairs.")
    yield Style.DIM.on(_("Type “help” for the commands."))


def _seat_change(old: SeatView, new: SeatView) -> str:
    if old.person != new.person:
        return _("{name} takes the seat of {old}.")
    if old.bot != new.bot:
        return _("A bot plays for {name}.") if new.bot else _("{name} is playing again.")
    if old.away != new.away:
        return _("{name} is away.") if new.away else _("{name} is back.")
    return ""


def _held(table: TableView) -> Iterator[str]:
    if table.hold is None:
        yield "· " + _("The table goes on.")
        return
    yield "· " + Style.BOLD.on(words.hold(table))
    if table.hold.kind == "stuck":
        yield "  " + _("Type “continue” to go on with bots.")
    elif table.you is not None and table.hold.kind == "break":
        yield "  " + _("Type “tea” to end the break.")
    elif table.you is not None and table.hold.kind == "absent":
        yield "  " + _("Type “wait” to stop or restart the countdown.")
