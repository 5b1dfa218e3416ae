"""Tells what happens at a table, as it happens."""

from collections.abc import Iterator

from lanhearts.i18n import _
from lanhearts.rules import Deal, Position, RulesError
from lanhearts.rules.deal import REASONS
from lanhearts.ui import view_diff, words
from lanhearts.ui.text import pages, rule_list, sheet
from lanhearts.ui.text.cards import Deck, taken
from lanhearts.ui.text.output import Style
from lanhearts.views import ChatLine, DealResult, Notice, TableView


class Narration:
    def __init__(self, deck: Deck, interactive: bool) -> None:
        self._deck, self._interactive = deck, interactive
        self._verdict = self._held = ""

    def tell(
        self, before: TableView | None, table: TableView, items: list[view_diff.Item]
    ) -> Iterator[str]:
        # The deals that were played at the other table are told by their scores alone.
        moved = any(isinstance(item, view_diff.Moved) for item in items)
        if (
            moved
            and before
            and before.results == table.results
            and before.voids[len(table.voids) :]
        ):
            yield "· " + _("The interrupted deal goes on after all, with the same cards.")
        for item in items:
            past = isinstance(item, view_diff.Played) and item.position.deal <= len(table.results)
            if not (moved and past):
                yield from self._item(item, table)
            if before is None and isinstance(item, view_diff.Joined):
                yield Style.DIM.on(_("Type “help” for the commands."))
        if before and before.match == table.match:
            yield from _seating(before, table)
        yield from (
            line for line in self._waits(table) if not before or line not in self._waits(before)
        )

    def _item(self, item: view_diff.Item, table: TableView) -> Iterator[str]:
        deal = table.deal
        match item:
            case Notice(code="new-host"):
                pass
            case Notice(code="reunited"):
                yield "· " + words.notice(item)
            case view_diff.Reported(news):
                yield "· " + words.news(news)
                yield from rule_list.explained(table.rules) if news.code == "rules-changed" else ()
            case Notice(code=code):
                of_a_move = code in REASONS or code == "bad-pass"
                yield "! " + (words.refusal(code, table) if of_a_move else words.notice(item))
            case ChatLine():
                yield Style.BLUE.on("» " + words.chat_line(item, table))
            case view_diff.Joined():
                yield from pages.introduction(table)
            case view_diff.Dealt() if deal:
                yield from pages.heading(_("Deal {number}").format(number=deal.number))
                if not deal.pass_offset:
                    yield _("No cards are passed in this deal.")
                elif deal.passing and not table.must_move:
                    yield from self._deck.hand(table)
            case view_diff.Passed() if deal:
                yield from self._passed(table)
            case view_diff.Played(position, at):
                yield from self._played(table, position, at)
            case view_diff.Claimed(seat):
                claim = (
                    _("The rest are yours.") if seat == table.you else _("{name} takes the rest.")
                )
                yield "· " + Style.BOLD.on(claim.format(name=words.seat_name(table, seat)))
            case view_diff.Scored(result, live=True):
                yield from self._scored(result)
            case view_diff.Voided(void):
                yield from pages.heading(_("Deal {number}").format(number=void.after + 1))
                yield sheet.void(void)
            case view_diff.Rewound():
                yield "· " + _("The deals that you played apart do not count at this table.")
            case view_diff.Held(hold):
                said, self._held = self._held, words.hold(table)
                if said != self._held:
                    yield "· " + (Style.BOLD.on(self._held) if hold else _("The table goes on."))
            case view_diff.Ended():
                yield from (*pages.heading(words.winners(table)), *sheet.score_sheet(table))
                yield from (*sheet.award_list(table), "", *sheet.tally(table), "")

    def _scored(self, result: DealResult) -> Iterator[str]:
        yield from pages.heading(
            _("Scores after deal {number}").format(number=result.position.deal)
        )
        yield from sheet.deal_result(result)
        said, self._verdict = self._verdict, sheet.verdict(result)
        if said != self._verdict or not result.verified:
            yield Style.DIM.on(self._verdict) if result.verified else self._verdict

    def _waits(self, table: TableView) -> list[str]:
        """What lies behind the commands on offer. Each line is told when it becomes true."""
        lines, after = [], table.next_match
        if table.actions.proceed and table.pace and self._interactive:
            lines.append(_("Press Enter for the next deal."))
        if (other := words.other_table(table)) != words.hold(table):
            lines.append(other)
        if table.actions.go_on:
            lines += [_("You can wait, or go on without them."), words.going_on(table)]
        if table.unseated:
            lines.append(_("Your seat was given up for you, so you are watching."))
        if after and after.rules and after.rules != table.rules:
            lines.append(_("Next match: {rules}").format(rules=words.rules_summary(after.rules)))
        if after and after.started:
            lines.append(_("The next match has begun."))
        elif after and after.ready:
            lines.append(
                _("Ready for the next match: {names}").format(names=words.listed(after.ready))
            )
        asking = _("A new browser says that it is {name}. Is it?")
        lines += [asking.format(name=move.guest.name) for move in table.browser_moves]
        return [f"· {line}" for line in lines if line]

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


def _seating(before: TableView, table: TableView) -> Iterator[str]:
    if before.phase == "waiting":
        if pages.seats(before) != pages.seats(table):
            yield from ("", *pages.seats(table))
            yield from [words.status(table)] if table.phase == "waiting" else []
        return
    for old, new in zip(before.seats, table.seats, strict=True):
        stayed = old and new and old.person == new.person and not (old.away or new.away)
        if old and new and stayed and old.bot != new.bot:
            change = _("A bot plays for {name}.") if new.bot else _("{name} is playing again.")
            yield "· " + change.format(name=new.name)
    if table.queued and not before.queued:
        yield "· " + _("You are watching, and take a seat after this deal.")
    for name in table.spectators:
        if name not in before.spectators:
            yield "· " + _("{name} is watching.").format(name=name)
