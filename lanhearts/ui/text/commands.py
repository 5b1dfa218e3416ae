"""The words that a player can type, in either language, and which of them are on offer."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from lanhearts.i18n import LANGUAGES, N_, _, speaking
from lanhearts.ui.text.output import Style, grid, padded
from lanhearts.views import AppView, TableView, intents


class Mistyped(Exception):
    """The line cannot be carried out. The message says why."""


class Command(NamedTuple):
    usage: str  # the command's word, then what it takes
    summary: str
    when: Callable[[TableView], object] = lambda table: True
    intent: intents.Intent | None = None  # if the word alone says it all
    announced: bool = False  # when it comes on offer

    @property
    def word(self) -> str:
        return self.usage.split()[0]


def _act(usage: str, summary: str, action: str, intent: intents.Intent | None = None) -> Command:
    """On offer while the node lists this action."""
    return Command(usage, summary, lambda table: getattr(table.actions, action), intent)


def _told(usage: str, summary: str, action: str, intent: intents.Intent | None = None) -> Command:
    return _act(usage, summary, action, intent)._replace(announced=True)


_INVITE = Command(N_("invite [NAME]"), N_("invite someone nearby"))
_ANYWHERE = (
    Command(N_("name NAME"), N_("change your name")),
    Command(N_("help"), N_("this list")),
    Command(N_("quit"), N_("close the game; a seat is kept for “lanhearts resume”")),
)
# A word that stands twice does whichever is on offer.
AT_TABLE = (
    _told(N_("ready"), N_("play the next match"), "ready", intents.Ready()),
    _act(N_("ready"), N_("you are not ready after all"), "unready", intents.Ready(on=False)),
    _told(N_("out"), N_("sit the next match out, and watch"), "sit_out", intents.SitOut()),
    _told(N_("next"), N_("go to the next table, to look first"), "move_on", intents.MoveOn()),
    _told(N_("start"), N_("deal now, with bots in the empty chairs"), "start", intents.Start()),
    _told(N_("set [RULE] [VALUE]"), N_("list or change the rules"), "set_rules"),
    _told(N_("sit [SEAT]"), N_("take an empty chair, or a bot's seat"), "sit"),
    _act(N_("swap SEAT SEAT"), N_("swap two seats, also to choose partners"), "swap_seats"),
    _act(N_("bot SEAT LEVEL"), N_("choose the bot for a chair"), "set_bot"),
    _act(N_("dismiss SEAT"), N_("free someone's seat"), "send_away"),
    Command(N_("hand"), N_("your cards, and whose turn it is"), lambda table: table.deal),
    _act(N_("hint"), N_("what the expert bot would do, and why"), "hint", intents.AskHint()),
    _told(N_("claim"), N_("the rest are mine"), "claim", intents.Claim()),
    _act(N_("continue"), N_("go on to the next deal"), "proceed", intents.Proceed()),
    _told(
        N_("continue"), N_("stop waiting, and go on with bots"), "go_on", intents.ContinueWithBots()
    ),
    _told(N_("rejoin"), N_("move to that table, in your own seat"), "rejoin", intents.Rejoin()),
    Command(N_("last"), N_("the last trick"), lambda table: table.deal),
    Command(N_("scores"), N_("the score sheet")),
    Command(N_("fair"), N_("who can see which hand, and what was checked")),
    Command(N_("tally"), N_("tonight's matches and wins")),
    Command(N_("seats"), N_("who sits where")),
    Command(N_("rules"), N_("this table's rules")),
    _act(N_("say TEXT"), N_("chat"), "say"),
    _act(N_("emote NAME"), N_("send an emote"), "say"),
    _act(N_("nudge [SEAT]"), N_("ask a slow player to move"), "nudge"),
    _act(N_("tea"), N_("call a tea break"), "call_break", intents.TeaBreak()),
    _told(N_("tea"), N_("end the break"), "end_break", intents.TeaBreak(on=False)),
    _told(
        N_("wait"), N_("keep waiting, however long it takes"), "keep_waiting", intents.KeepWaiting()
    ),
    _told(
        N_("wait"), N_("let the countdown run again"), "stop_waiting", intents.KeepWaiting(on=False)
    ),
    _act(N_("auto"), N_("let a bot play for you"), "autopilot", intents.Autopilot()),
    _told(N_("auto"), N_("play yourself again"), "take_over", intents.Autopilot(on=False)),
    Command(
        N_("yes [NAME]"),
        N_("it is them: let that browser have their seat"),
        lambda table: table.browser_moves,
        announced=True,
    ),
    Command(
        N_("no [NAME]"), N_("it is not them"), lambda table: table.browser_moves, announced=True
    ),
    _INVITE,
    Command(N_("join"), N_("accept an invitation to another table")),
    Command(N_("phones [ADDRESS]"), N_("show the code that lets phones join")),
    Command(
        N_("stop"),
        N_("stop for tonight, and tell the others"),
        lambda table: table.actions.leave.stop,
        intents.Leave(stop=True),
    ),
    Command(
        N_("playon"),
        N_("close the game, and let the others play on; your seat is kept"),
        lambda table: table.actions.leave.play_on,
        intents.Leave(play_on=True),
    ),
    Command(N_("leave"), N_("give up your seat, and leave the table"), intent=intents.Leave()),
    *_ANYWHERE,
)
IN_LOBBY = (
    Command(N_("quick"), N_("quick match with whoever is looking")),
    Command(N_("bots [LEVEL]"), N_("play with bots now")),
    Command(N_("new [NAME]"), N_("open a table")),
    Command(N_("set [RULE] [VALUE]"), N_("list or change the rules")),
    Command(N_("join [TABLE]"), N_("sit at a table, given its number, name or address")),
    Command(N_("watch [TABLE]"), N_("watch a table")),
    Command(N_("resume [MATCH]"), N_("return to a saved match, given its number or name")),
    Command(N_("forget MATCH"), N_("give up a saved match")),
    _INVITE,
    Command(N_("password TEXT"), N_("the password to use for opening or joining")),
    *_ANYWHERE,
)
_OTHER_WORDS = {"?": "help", "՞": "help", "rematch": "ready", "ռևանշ": "ready"}


def offered(view: AppView) -> list[Command]:
    idle = {"join"} if view.table and not view.invitations else set()
    if view.table:
        return [each for each in AT_TABLE if each.when(view.table) and each.word not in idle]
    return [each for each in IN_LOBBY if view.saved or each.word not in ("resume", "forget")]


def parse(line: str, commands: Sequence[Command]) -> tuple[str | None, str]:
    """The English word of the command that the line begins with, if any, and the rest."""
    typed, _space, rest = line.removeprefix("/").partition(" ")
    typed = _OTHER_WORDS.get(typed.lower(), typed)
    for language in LANGUAGES:
        with speaking(language):
            for command in commands:
                if typed.casefold() == _(command.usage).split()[0].casefold():
                    return command.word, rest.strip()
    return None, line


def one_of(typed: str, names: Iterable[tuple[str, str]]) -> str:
    """The key that was meant, given pairs of a key and its name on screen."""
    known = dict(names)
    for key, name in known.items():
        if typed.casefold() in (key.casefold(), name.casefold()):
            return key
    raise Mistyped(_("Choose one of these: {choices}").format(choices=", ".join(known.values())))


def small_number(typed: str) -> int:
    """0 for anything else."""
    return int(typed) if typed.isdecimal() and len(typed) < 4 else 0


def help_page(commands: Iterable[Command]) -> list[str]:
    return grid([[Style.BOLD.on(padded(_(each.usage), 10)), _(each.summary)] for each in commands])


def not_understood() -> Mistyped:
    return Mistyped(_("That is neither a card nor a command; type “help” for the list."))
