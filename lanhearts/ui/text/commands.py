"""The words that a player can type, in either language, and the help that lists them."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lanhearts.i18n import LANGUAGES, N_, _, speaking
from lanhearts.ui.text.output import grid


class Mistyped(Exception):
    """The line cannot be carried out. The message says why."""


class Command(NamedTuple):
    usage: str  # the command's word, then what it takes
    summary: str


def _by_word(*commands: Command) -> dict[str, Command]:
    return {command.usage.split()[0]: command for command in commands}


_ANYWHERE = (
    Command(N_("help"), N_("this list")),
    Command(N_("quit"), N_("close the game; a seat is kept for “lanhearts resume”")),
)
AT_TABLE = _by_word(
    Command(N_("hand"), N_("your cards, and whose turn it is")),
    Command(N_("hint"), N_("what the expert bot would do")),
    Command(N_("last"), N_("the last trick")),
    Command(N_("scores"), N_("the score sheet")),
    Command(N_("seats"), N_("who sits where")),
    Command(N_("rules"), N_("this table's rules")),
    Command(N_("say TEXT"), N_("chat")),
    Command(N_("emote NAME"), N_("send an emote")),
    Command(N_("nudge [SEAT]"), N_("ask a slow player to move")),
    Command(N_("tea"), N_("begin or end a tea break")),
    Command(N_("wait"), N_("keep waiting for an absent player, or stop waiting")),
    Command(N_("auto"), N_("let a bot play for you, or play yourself again")),
    Command(N_("continue"), N_("go on with bots when the table is stuck")),
    Command(N_("start"), N_("deal now, with bots in the empty chairs")),
    Command(N_("sit [SEAT]"), N_("take an empty chair, or a bot's seat")),
    Command(N_("swap SEAT SEAT"), N_("swap two seats before the match")),
    Command(N_("bot SEAT LEVEL"), N_("choose the bot for a chair")),
    Command(N_("dismiss SEAT"), N_("send someone away from a table that you opened")),
    Command(N_("invite [NAME]"), N_("invite someone nearby")),
    Command(N_("phones [ADDRESS]"), N_("show the code that lets phones join")),
    Command(N_("rematch"), N_("play again with the same people")),
    Command(N_("leave"), N_("give your seat to a bot for good")),
    *_ANYWHERE,
)
IN_LOBBY = _by_word(
    Command(N_("quick"), N_("quick match with whoever is looking")),
    Command(N_("bots"), N_("play with bots now")),
    Command(N_("new [NAME]"), N_("open a table")),
    Command(N_("join [TABLE]"), N_("sit at a table, given its number, name or address")),
    Command(N_("watch [TABLE]"), N_("watch a table")),
    Command(N_("resume"), N_("return to your unfinished match")),
    Command(N_("invite [NAME]"), N_("invite someone nearby")),
    Command(N_("password TEXT"), N_("the password to use for opening or joining")),
    *_ANYWHERE,
)


def parse(line: str, commands: Mapping[str, Command]) -> tuple[str | None, str]:
    """The English word of the command that the line begins with, if any, and the rest."""
    typed, _space, rest = line.removeprefix("/").partition(" ")
    if typed in ("?", "՞"):
        return "help", ""
    for language in LANGUAGES:
        with speaking(language):
            for word, command in commands.items():
                if typed.casefold() == _(command.usage).split()[0].casefold():
                    return word, rest.strip()
    return None, line


def one_of(typed: str, names: Iterable[tuple[str, str]]) -> str:
    """The key that was meant, given pairs of a key and its name on screen."""
    known = dict(names)
    for key, name in known.items():
        if typed.casefold() in (key.casefold(), name.casefold()):
            return key
    raise Mistyped(_("Choose one of these: {choices}").format(choices=", ".join(known.values())))


def help_page(commands: Mapping[str, Command]) -> list[str]:
    return grid([[_(usage), _(summary)] for usage, summary in commands.values()])


def not_understood() -> Mistyped:
    return Mistyped(_("That is neither a card nor a command; type “help” for the list."))
