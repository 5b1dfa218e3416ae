"""The conversation with a player in a terminal."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from lanhearts import settings
from lanhearts.i18n import _
from lanhearts.rules import Rules
from lanhearts.text import NAME_LIMIT, plain
from lanhearts.ui import words
from lanhearts.ui.console import Console
from lanhearts.ui.lineui import LineUi
from lanhearts.ui.text import commands, lobby, pages, parsing, phones, questions, rule_list, sheet
from lanhearts.ui.text.cards import Deck
from lanhearts.ui.text.commands import AT_TABLE, IN_LOBBY, Command, Mistyped
from lanhearts.ui.text.narration import Narration
from lanhearts.ui.text.output import Output, Style
from lanhearts.ui.text.turn import Turn
from lanhearts.ui.view_diff import Asked, Item, Joined
from lanhearts.views import AppView, ChatLine, Notice, TableView, intents
from lanhearts.views.intents import Intent, Setup
from lanhearts.views.ports import Client

_PAGES: dict[str, Callable[[TableView], Iterable[str]]] = {
    "scores": sheet.score_sheet,
    "fair": sheet.fairness,
    "tally": sheet.tally,
    "seats": pages.introduction,
    "rules": lambda table: pages.rules(table.rules),
}


class TextUi(LineUi):
    reads = True

    def __init__(
        self,
        client: Client,
        console: Console,
        first: Sequence[Intent],
        setup: Setup,
        saved: settings.Settings,
    ) -> None:
        super().__init__(client, console, first)
        self._setup = replace(setup, rules=setup.rules or saved.family_rules)
        self._saved = saved
        self._output = Output(console.write)
        self._deck = Deck(saved.four_colours)
        self._narration = Narration(self._deck, self._output.interactive)
        self._turn = Turn(self._output, self._deck, saved, self.send)
        self._before = AppView(name="")
        self._around: list[str] = []
        self._deaf = False
        self._questioned = ""  # the line that is carried out if it is typed again
        if not first:
            self._say(*pages.heading(_("Hearts")), *commands.help_page(IN_LOBBY))
            self._say(*self._own_rules() if self._setup.rules else ())
        self._output.prompt()

    def show(self, view: AppView, news: list[Item]) -> None:
        before, self._before = self._before, view
        if table := view.table:
            self._around = []
            self._output.say(self._narration.tell(before.table, table, news))
            self._say(
                *(lobby.invited(i) for i in view.invitations if not _knew(before, i.table.id))
            )
            self._attend(table, news)
            told = (
                [] if any(isinstance(item, Joined) for item in news) else commands.offered(before)
            )
            new = (each for each in commands.offered(view) if each.announced and each not in told)
            self._output.say(commands.help_page(new))
        else:
            self._output.say("! " + words.notice(item) for item in news if isinstance(item, Notice))
            self._look_around(view)
        self._turn.follow(table)
        self._output.say(phones.changes(before.phones, view.phones, self._output.coloured))

    async def hear(self, line: str) -> None:
        self._output.prompt()
        view = self.client.view
        word, rest = commands.parse(line, AT_TABLE if view.table else IN_LOBBY)
        meant, self._questioned = self._questioned == f"{word} {rest}", ""
        try:
            if word:
                self._turn.withdraw()
                await self._obey(word, rest, view, meant)
            elif view.table is None:
                self._hear_in_lobby(line, view)
            elif line:
                self._turn.choose(line, view.table)
            elif view.table.actions.proceed:
                self.send(intents.Proceed())
            else:
                self._turn.confirm(view.table)
        except Mistyped as mistake:
            self._say(f"! {mistake}")

    def input_ended(self) -> None:
        self._deaf = True
        table = self.client.view.table
        if self._output.interactive or not self.first or (table and table.must_move):
            self._quit()

    def match_ended(self, table: TableView) -> None:
        if self._output.interactive:
            self._say(*filter(None, [self.lost_record]))
        else:
            self.end()

    def back_in_lobby(self, failure: str | None) -> None:
        view = self.client.view
        several = view.failure and view.failure.code in ("several-tables", "several-matches")
        if self.first and not (several and self._output.interactive):
            self.end(failure)
            return
        self._say(*[f"! {failure}"] if failure else ())
        if several:
            self.stay_in_lobby()
            self._hear_in_lobby("", view)
            word = "join" if view.failure and view.failure.code == "several-tables" else "resume"
            self._output.say(commands.help_page(each for each in IN_LOBBY if each.word == word))

    def end(self, failure: str | None = None) -> None:
        self._turn.follow(None)
        self._output.finish()
        super().end(failure)

    def _quit(self) -> None:
        table = self.client.view.table
        if table and table.actions.leave.resumable:
            self._say(_("Your seat is kept; “lanhearts resume --ui text” brings you back."))
        self.end()

    def _say(self, *lines: str) -> None:
        self._output.say(lines)

    def _attend(self, table: TableView, news: Iterable[Item]) -> None:
        for item in news:
            nudged = isinstance(item, ChatLine) and item.nudged is not None
            if nudged and self._output.interactive and not self._saved.muted:
                self.console.write("\a")
            if isinstance(item, Asked) and self._turn.ask(table) and self._deaf:
                self._quit()

    async def _obey(self, word: str, rest: str, view: AppView, meant: bool) -> None:
        table = view.table
        command = next((each for each in commands.offered(view) if each.word == word), None)
        if table and command is None:
            raise parsing.not_on_offer(word, table)
        if not meant and (question := questions.before(word, rest, view, self._output.interactive)):
            self._questioned = f"{word} {rest}"
            self._output.say(question)
        elif word == "quit":
            self._quit()
        elif word == "help":
            self._output.say(commands.help_page(commands.offered(view)))
        elif word == "name":
            self._rename(rest)
        elif word == "set":
            await self._set(*rest.partition(" ")[::2], table)
        elif word == "password":
            self._setup = replace(self._setup, password=rest)
            self._say(_("The password is set; now open or join a table."))
        elif table is None or command is None or word in ("invite", "join"):
            self.send(lobby.order(word, rest, view, self._setup))
            self._say(*[_("The invitation is sent.")] if word == "invite" else ())
        else:
            self._obey_at_table(command, rest, view, table)
            if word in ("next", "out"):  # What was typed ahead is meant for the waiting room.
                await self.reach_next_room(within_s=2)

    def _obey_at_table(self, command: Command, rest: str, view: AppView, table: TableView) -> None:
        match command.word:
            case word if word in _PAGES:
                self._output.say(_PAGES[word](table))
            case "hand":
                self._turn.remind(table)
            case "last":
                self._output.say(self._deck.last_trick(table))
            case "hint" if table.hint:
                self._turn.offer_hint(table)
            case "phones" if view.phones and not rest:
                self._output.say(phones.page(view.phones, self._output.coloured))
            case "phones":
                choices = ((each, each) for each in view.phones.addresses) if view.phones else None
                self.send(
                    intents.ServePhones(address=commands.one_of(rest, choices) if choices else "")
                )
            case word:
                self.send(command.intent or parsing.order(word, rest, table))
                if word in ("stop", "playon"):
                    self._quit()

    async def _set(self, rule: str, value: str, table: TableView | None) -> None:
        chosen: dict[str, Any] = table.rules.chosen() if table else self._setup.rules
        if not value:
            self._output.say(rule_list.page(chosen, rule))
            return
        rules = rule_list.changed(chosen, rule, value.strip())
        if table is None:
            self._setup = replace(self._setup, rules=rules)
            self._output.say(self._own_rules())
        elif Rules.from_dict(rules) == table.rules:
            self._output.say(rule_list.explained(table.rules))
        else:
            await self.set_rules(intents.SetRules(rules))

    def _own_rules(self) -> list[str]:
        return rule_list.explained(Rules.from_dict(self._setup.rules))

    def _rename(self, typed: str) -> None:
        if not (name := plain(typed, NAME_LIMIT)):
            raise Mistyped(_("Type your new name after “name”."))
        self.send(intents.Rename(name))
        self._say(_("You are now called {name}.").format(name=name))
        try:
            settings.save(dataclasses.replace(self._saved, name=name))
        except settings.SettingsError as error:
            raise Mistyped(str(error)) from None

    def _hear_in_lobby(self, line: str, view: AppView) -> None:
        if line:
            raise Mistyped(_("That is not a command; type “help” for the list."))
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


def _knew(view: AppView, table: str) -> bool:
    return any(invitation.table.id == table for invitation in view.invitations)
