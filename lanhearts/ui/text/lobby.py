"""The first screen in a terminal: who and what is nearby, and how to get to a table."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.text import TABLE_NAME_LIMIT, plain
from lanhearts.ui import words
from lanhearts.ui.text.commands import Mistyped, one_of
from lanhearts.views import AppView, Listing, Notice, intents


def table_list(tables: Sequence[Listing]) -> Iterator[str]:
    for number, table in enumerate(tables, 1):
        state = [_("in play") if table.started else _("waiting for players")]
        state += [] if table.has_room else [_("full")]
        state += [_("private")] if table.private else []
        people = ", ".join(words.player_name(seat) if seat else "–" for seat in table.seats)
        yield plain(f"{number}. {table.name} ({', '.join(state)}) · {table.address}", 300)
        yield "   " + words.rules_summary(table.rules)
        yield "   " + plain(people, 300)


def neighbourhood(view: AppView) -> Iterator[str]:
    if view.people:
        yield _("Nearby: {names}").format(names=words.listed(each.name for each in view.people))
    if view.tables:
        yield from table_list(view.tables)
    else:
        yield _("No table is open yet. Open one, or try “lanhearts doctor” if you expected one.")
    for invitation in view.invitations:
        sentence = _("{name} invites you to {table}; type “join” to accept.")
        yield sentence.format(name=invitation.name, table=invitation.table.name)
    if view.resumable:
        yield _("Your match at {table} is unfinished; type “resume”.").format(
            table=view.resumable.name
        )


def order(word: str, rest: str, view: AppView, setup: intents.Setup) -> intents.Intent:
    match word:
        case "quick":
            return intents.QuickMatch(setup)
        case "bots":
            return intents.OpenTable(replace(setup, wait_for=1))
        case "new":
            name = plain(rest, TABLE_NAME_LIMIT) or setup.name
            return intents.OpenTable(replace(setup, name=name))
        case "resume" if view.resumable:
            return intents.Resume(setup.password)
        case "resume":
            raise Mistyped(words.notice(Notice("nothing-to-resume")))
        case "invite" if view.people:
            person = one_of(rest, ((each.id, each.name) for each in view.people))
            return intents.Invite(person, setup)
        case "invite":
            raise Mistyped(_("Nobody else has the game open on this network."))
    numbered = {str(number): table.id for number, table in enumerate(view.tables, 1)}
    if view.invitations:
        numbered[""] = view.invitations[-1].table.id
    return intents.Join(numbered.get(rest, rest), setup.password, watch=word == "watch")
