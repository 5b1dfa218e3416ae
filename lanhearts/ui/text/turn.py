"""The viewer's own move: choosing it, being offered one, and confirming it."""

import asyncio
from collections import Counter
from collections.abc import Callable

from lanhearts.i18n import _
from lanhearts.rules import Hand, cards
from lanhearts.settings import Settings
from lanhearts.ui import words
from lanhearts.ui.text import pages, parsing
from lanhearts.ui.text.cards import Deck
from lanhearts.ui.text.output import Output, Style
from lanhearts.ui.words.coach import why
from lanhearts.views import TableView
from lanhearts.views.intents import Intent, PassCards, PlayCard

SLOW_S = 3.0


class Turn:
    def __init__(
        self, output: Output, deck: Deck, settings: Settings, send: Callable[[Intent], None]
    ) -> None:
        self._output, self._deck, self._settings, self._send = output, deck, settings, send
        self._offered: Intent | None = None  # what a bare Enter would do
        self._hint: Hand = ()
        self._told: Counter[str] = Counter()
        self._awaited: object = None
        self._reminder: asyncio.TimerHandle | None = None

    def follow(self, table: TableView | None) -> None:
        if not (table and table.must_move):
            self._offered = None
        hint, self._hint = self._hint, table.hint if table else ()
        if table and table.hint and table.hint != hint:
            self.offer_hint(table)
        self._name_a_slow_player(table)

    def ask(self, table: TableView) -> bool:
        """Whether it takes an answer."""
        self._offered = None
        legal = table.deal.legal if table.deal else ()
        if len(legal) == 1 and self._settings.play_forced:
            self._output.say(self._situation(table))
            asyncio.get_running_loop().call_soon(self._send, _move(legal, table))
            return False
        self._output.say([*self._situation(table), *map(Style.DIM.on, self._tips(table))])
        if len(legal) == 1:
            self._offer(legal, table)
        return True

    def choose(self, line: str, table: TableView) -> None:
        offered, self._offered = self._offered, None
        chosen = parsing.chosen_cards(line, table)
        move = _move(chosen, table)
        # A number may have been meant as a rank, so it only selects.
        if parsing.has_numbers(line) and move != offered and not self._settings.one_click:
            self._offer(chosen, table)
        else:
            self._send(move)

    def confirm(self, table: TableView) -> None:
        offered, self._offered = self._offered, None
        if offered:
            self._send(offered)
        else:
            self.remind(table)

    def withdraw(self) -> None:
        self._offered = None

    def remind(self, table: TableView) -> None:
        if table.phase == "play" and table.deal:
            self._output.say(self._deck.play(table, play) for play in table.deal.trick)
        self._output.say(self._situation(table))
        if table.must_move and table.deal and len(table.deal.legal) == 1:
            self._offer(table.deal.legal, table)

    def offer_hint(self, table: TableView) -> None:
        said = _("The expert suggests {cards}.").format(cards=self._deck.cards(table.hint))
        self._output.say([f"{said} {why(table.hint_reason) if table.hint_reason else ''}"])
        self._offer(table.hint, table)

    def _situation(self, table: TableView) -> list[str]:
        held = "" if table.must_move else words.hold(table)
        lines = [Style.BOLD.on(held or words.status(table)), *self._deck.hand(table)]
        if table.phase == "play" and table.deal and table.deal.tricks:
            lines.append(pages.points_so_far(table))
        return lines

    def _tips(self, table: TableView) -> list[str]:
        from lanhearts import coach  # `stats` and the like load this package too

        if not self._settings.tips:
            return []
        lines = []
        if not self._told[table.phase]:
            self._told[table.phase] += 1
            passing = _("Type the cards (QS AH 10D), or the numbers under them.")
            lines.append(
                passing if table.phase == "pass" else _("Type a card (QS, 10H) or its number.")
            )
            lines += [_("Type “hint” for a suggestion.")] if table.actions.hint else []
        tip = coach.tip(table) if table.phase == "play" else None  # that on passing names a button
        if tip and self._told[f"tip {tip.code}"] < coach.TIMES_TIPPED:
            self._told[f"tip {tip.code}"] += 1
            lines.append(why(tip))
        return [" ".join(lines)] if lines else []

    def _offer(self, chosen: Hand, table: TableView) -> None:
        self._offered = _move(chosen, table)
        passing = table.phase == "pass"
        sentence = _("Enter passes {cards}.") if passing else _("Enter plays {cards}.")
        self._output.say([sentence.format(cards=self._deck.cards(chosen))])

    def _name_a_slow_player(self, table: TableView | None) -> None:
        """Saying whose turn it is before every card would double the lines."""
        awaited = None
        if table and table.deal and not (table.must_move or table.hold or table.actions.proceed):
            waits = table.phase in ("pass", "play") or table.reading
            awaited = (words.status(table), table.deal.counts) if waits else None
        if awaited == self._awaited:
            return
        self._awaited = awaited
        if self._reminder:
            self._reminder.cancel()
        if awaited:
            lines = ["  " + Style.DIM.on(awaited[0])]
            self._reminder = asyncio.get_running_loop().call_later(SLOW_S, self._output.say, lines)


def _move(chosen: Hand, table: TableView) -> Intent:
    if table.phase == "pass":
        return PassCards(cards(chosen), table.turn_id)
    return PlayCard(chosen[0], table.turn_id)
