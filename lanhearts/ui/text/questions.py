"""What to think over first, where a command costs somebody something. Typing it again does it."""

from lanhearts.i18n import N_, _
from lanhearts.ui import words
from lanhearts.ui.text import commands
from lanhearts.views import AppView


def before(word: str, rest: str, view: AppView, interactive: bool) -> list[str]:
    """Empty if the command is carried out at once."""
    table = view.table
    if table is None:
        sure = _("Type that again to give the match up; it cannot be resumed then.")
        return [sure] if word == "forget" and rest and view.saved else []
    leave, affected = table.actions.leave, [*filter(None, [words.leaving(table)])]
    if word == "start" and (unready := table.actions.starts_without):
        sentence = _("Not ready: {names}. Type “start” again to play without them.")
        return [sentence.format(names=words.listed(unready))]
    if word == "leave" and leave.resumable and table.you is not None:
        return [*affected, _("Type “leave” again to give up your seat; “quit” would keep it.")]
    if word in ("leave", "join") and affected:
        return [*affected, _("Type that again if you are sure.")]
    if word == "quit" and interactive and (leave.play_on or affected):
        ways = [each for each in commands.offered(view) if each.word in ("stop", "playon")]
        ways.append(commands.Command(N_("quit"), N_("close the game all the same")))
        return [*affected, *commands.help_page(ways)]
    return []
