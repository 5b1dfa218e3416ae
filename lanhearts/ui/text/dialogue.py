"""The conversation with a player in a terminal."""

import asyncio
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.rules import Hand, cards
from lanhearts.settings import Settings
from lanhearts.ui import words
from lanhearts.ui.console import Console
from lanhearts.ui.lineui import LineUi
from lanhearts.ui.text import commands, lobby, pages, parsing
from lanhearts.ui.text.cards import Deck
from lanhearts.ui.text.commands import AT_TABLE, IN_LOBBY, Mistyped
from lanhearts.ui.text.narration import Narration, introduction
from lanhearts.ui.text.output import Output, Style
from lanhearts.ui.view_diff import Asked, Item
from lanhearts.views import AppView, ChatLine, Notice, Phones, TableView
from lanhearts.views.intents import Intent, Leave, PassCards, PlayCard, ServePhones, Setup
from lanhearts.views.ports import Client

SLOW_S = 3.0


class TextUi(LineUi):
    reads = True

    def __init__(
        self,
        client: Client,
        console: Console,
        first: Sequence[Intent],
        setup: Setup,
        settings: Settings,
    ) -> None:
        super().__init__(client, console, first)
        self._setup = replace(setup, rules=setup.rules or settings.family_rules)
        self._settings = settings
        self._output = Output(console.write)
        self._deck = Deck(settings.four_colours)
        self._narration = Narration(self._deck, settings.tips)
        self._offered: Intent | None = None  # what a bare Enter would do
        self._hint: Hand = ()
        self._phones: Phones | None = None
        self._around: list[str] = []
        self._deaf = False
        self._awaited: object = None
        self._reminder: asyncio.TimerHandle | None = None
        if ServePhones() in first:
            self._say(words.firewall_warning())
        if not first:
            self._output.say([*pages.heading(_("Hearts")), *commands.help_page(IN_LOBBY)])
        self._output.prompt()

    def show(self, view: AppView, news: list[Item]) -> None:
        if table := view.table:
            self._around = []
            self._output.say(self._narration.tell(table, news))
            self._attend(table, news)
        else:
            self._output.say("! " + words.notice(item) for item in news if isinstance(item, Notice))
            self._look_around(view)
        self._name_a_slow_player(view.table)
        self._show_phones(view.phones)

    def hear(self, line: str) -> None:
        self._output.prompt()
        view, offered, self._offered = self.client.view, self._offered, None
        word, rest = commands.parse(line, AT_TABLE if view.table else IN_LOBBY)
        try:
            if word == "quit":
                self._quit()
            elif word == "help":
                self._output.say(commands.help_page(AT_TABLE if view.table else IN_LOBBY))
            elif view.table is None:
                self._hear_in_lobby(word, rest, view)
            elif word == "leave":
                self._leave(view.table, confirmed=offered == Leave())
            elif word:
                self._obey(word, rest, view, view.table)
            elif line:
                self._choose(line, view.table, offered)
            else:
                self._confirm(view.table, offered)
        except Mistyped as mistake:
            self._say(f"! {mistake}")

    def input_ended(self) -> None:
        self._deaf = True
        table = self.client.view.table
        if self._output.interactive or not self.first or (table and table.must_move):
            self._quit()

    def match_ended(self) -> None:
        if self._output.interactive:
            self._say(*filter(None, [self.lost_record]), _("Type “rematch” or “quit”."))
        else:
            self.end()

    def back_in_lobby(self, failure: str | None) -> None:
        if self.first:
            self.end(failure)
        elif failure:
            self._say(f"! {failure}")

    def end(self, failure: str | None = None) -> None:
        self._name_a_slow_player(None)
        self._output.finish()
        super().end(failure)

    def _quit(self) -> None:
        table = self.client.view.table
        if table and table.you is not None and table.phase not in ("waiting", "over"):
            self._say(_("Your seat is kept; “lanhearts resume --ui text” brings you back."))
        self.end()

    def _say(self, *lines: str) -> None:
        self._output.say(lines)

    def _attend(self, table: TableView, news: Iterable[Item]) -> None:
        if not table.must_move and self._offered != Leave():
            self._offered = None
        for item in news:
            nudged = isinstance(item, ChatLine) and item.nudged is not None
            if nudged and self._output.interactive and not self._settings.muted:
                self.console.write("\a")
            if isinstance(item, Asked):
                self._ask(table)
        hint, self._hint = self._hint, table.hint
        if table.hint and table.hint != hint:
            self._offer_hint(table)

    def _name_a_slow_player(self, table: TableView | None) -> None:
        """Saying whose turn it is before every card would double the lines."""
        awaited = None
        if table and table.deal and not (table.must_move or table.hold):
            in_play = table.phase in ("pass", "play")
            awaited = (words.status(table), table.deal.counts) if in_play else None
        if awaited == self._awaited:
            return
        self._awaited = awaited
        if self._reminder:
            self._reminder.cancel()
        if awaited:
            line = "  " + Style.DIM.on(awaited[0])
            self._reminder = asyncio.get_running_loop().call_later(SLOW_S, self._say, line)

    def _ask(self, table: TableView) -> None:
        self._offered = None
        legal = table.deal.legal if table.deal else ()
        if len(legal) == 1 and self._settings.play_forced:
            asyncio.get_running_loop().call_soon(self.send, PlayCard(legal[0]))
        elif self._deaf:
            self._quit()
        elif len(legal) == 1:
            self._offer(legal, table)

    def _offer(self, chosen: Hand, table: TableView) -> None:
        self._offered = _move(chosen, table)
        passing = table.phase == "pass"
        sentence = _("Enter passes {cards}.") if passing else _("Enter plays {cards}.")
        self._say(sentence.format(cards=self._deck.cards(chosen)))

    def _offer_hint(self, table: TableView) -> None:
        self._say(_("The expert suggests {cards}.").format(cards=self._deck.cards(table.hint)))
        self._offer(table.hint, table)

    def _choose(self, line: str, table: TableView, offered: Intent | None) -> None:
        chosen = parsing.chosen_cards(line, table)
        move = _move(chosen, table)
        # A number may have been meant as a rank, so it only selects.
        if parsing.has_numbers(line) and move != offered and not self._settings.one_click:
            self._offer(chosen, table)
        else:
            self.send(move)

    def _confirm(self, table: TableView, offered: Intent | None) -> None:
        if isinstance(offered, PlayCard | PassCards):
            self.send(offered)
        else:
            self._remind(table)

    def _remind(self, table: TableView) -> None:
        if table.phase == "play" and table.deal:
            self._output.say(self._deck.play(table, play) for play in table.deal.trick)
        self._output.say(self._narration.turn(table))
        if table.must_move and table.deal and len(table.deal.legal) == 1:
            self._offer(table.deal.legal, table)

    def _leave(self, table: TableView, confirmed: bool) -> None:
        if confirmed or table.you is None or table.phase in ("waiting", "over"):
            self.send(Leave())
        else:
            self._offered = Leave()
            self._say(_("Type “leave” again to give up your seat; “quit” would keep it."))

    def _obey(self, word: str, rest: str, view: AppView, table: TableView) -> None:
        match word:
            case "hand":
                self._remind(table)
            case "last":
                self._output.say(self._deck.last_trick(table))
            case "scores":
                self._output.say(pages.score_sheet(table))
            case "seats":
                self._output.say(introduction(table))
            case "rules":
                self._output.say(pages.rules(table.rules))
            case "hint" if table.hint:
                self._offer_hint(table)
            case "invite":
                self.send(lobby.order(word, rest, view, self._setup))
            case "phones":
                self._serve_phones(rest, view.phones)
            case _:
                self.send(parsing.order(word, rest, table))

    def _serve_phones(self, address: str, phones: Phones | None) -> None:
        if phones is None:
            self._say(words.firewall_warning())
            self.send(ServePhones())
        elif address:
            choices = zip(phones.addresses, phones.addresses, strict=True)
            self.send(ServePhones(address=commands.one_of(address, choices)))
        else:
            self._output.say(pages.phones(phones, self._output.coloured))

    def _show_phones(self, phones: Phones | None) -> None:
        before, self._phones = self._phones, phones
        if phones is None:
            return
        if not before or (before.url, before.code) != (phones.url, phones.code):
            self._output.say(pages.phones(phones, self._output.coloured))
        if phones.nobody_came and not (before and before.nobody_came):
            self._output.say(pages.phone_fixes(phones))

    def _hear_in_lobby(self, word: str | None, rest: str, view: AppView) -> None:
        if word == "password":
            self._setup = replace(self._setup, password=rest)
            self._say(_("The password is set; now open or join a table."))
        elif word:
            self.send(lobby.order(word, rest, view, self._setup))
        elif rest:
            raise Mistyped(_("That is not a command; type “help” for the list."))
        else:
            self._around = []
            self._look_around(view)

    def _look_around(self, view: AppView) -> None:
        if view.stage == "searching":
            around = [Style.DIM.on(_("Looking for a table…"))]
        else:
            around = [] if self.first else ["", *lobby.neighbourhood(view)]
        if around != self._around:
            self._around = around
            self._output.say(around)


def _move(chosen: Hand, table: TableView) -> Intent:
    return PassCards(cards(chosen)) if table.phase == "pass" else PlayCard(chosen[0])
