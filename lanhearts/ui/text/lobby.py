"""The first screen in a terminal: who and what is nearby, and how to get to a table."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from msgspec.structs import replace

from lanhearts.i18n import _
from lanhearts.text import TABLE_NAME_LIMIT, plain
from lanhearts.ui import words
from lanhearts.ui.text.commands import Mistyped, one_of, small_number
from lanhearts.ui.text.parsing import level
from lanhearts.views import AppView, Invitation, Listing, Notice, Player, Resumable, intents


def table_list(tables: Sequence[Listing]) -> Iterator[str]:
    for number, table in enumerate(tables, 1):
        state = [_("in play") if table.started else _("waiting for players")]
        state += [_("your seat is there")] if table.yours else []
        state += [] if table.has_room or table.yours or table.needs_newer else [_("full")]
        state += [_("private")] if table.private else []
        people = ", ".join(words.player_name(seat) if seat else "–" for seat in table.seats)
        yield plain(f"{number}. {table.name} ({', '.join(state)}) · {table.address}", 300)
        newer = words.notice(Notice("needs-newer"))
        yield "   " + (newer if table.needs_newer else words.rules_summary(table.rules))
        yield "   " + plain(people, 300)


def saved_list(saved: Sequence[Resumable], labels: Iterable[object]) -> Iterator[str]:
    for label, match in zip(labels, saved, strict=False):
        when = f"{datetime.fromtimestamp(match.saved_at):%Y-%m-%d %H:%M}"
        names = (
            name if is_person else words.player_name(Player(name=name))
            for name, is_person in zip(match.players, match.people, strict=False)
        )
        yield plain(f"{label} {match.name} · {when} · {words.rules_summary(match.rules)}", 400)
        yield "   " + plain(words.tally(zip(names, match.scores, strict=False)), 400)


def neighbourhood(view: AppView) -> Iterator[str]:
    if view.people:
        yield _("Nearby: {names}").format(names=words.listed(each.name for each in view.people))
    if view.tables:
        yield from table_list(view.tables)
    elif view.offline:
        yield words.notice(Notice("no-network"))
    else:
        yield _("No table is open yet. Open one, or try “lanhearts doctor” if you expected one.")
    yield from map(invited, view.invitations)
    if view.saved:
        yield _("Saved matches; “resume” returns to the first:")
        yield from saved_list(view.saved, (f"{n}." for n in range(1, len(view.saved) + 1)))


def invited(invitation: Invitation) -> str:
    sentence = _("{name} invites you to {table}; type “join” to accept.")
    return sentence.format(name=invitation.name, table=invitation.table.name)


def order(word: str, rest: str, view: AppView, setup: intents.Setup) -> intents.Intent:
    match word:
        case "quick":
            return intents.QuickMatch(setup)
        case "bots":
            bots = level(rest) if rest else setup.bots
            return intents.OpenTable(replace(setup, wait_for=1, bots=bots))
        case "new":
            name = plain(rest, TABLE_NAME_LIMIT) or setup.name
            return intents.OpenTable(replace(setup, name=name))
        case "resume" | "forget" if not view.saved:
            raise Mistyped(words.notice(Notice("nothing-to-resume")))
        case "resume":
            return intents.Resume(setup.password, _numbered(rest, view.saved))
        case "forget" if rest:
            return intents.Forget(_numbered(rest, view.saved))
        case "forget":
            raise Mistyped(_("Say which match, by its number or name."))
        case "invite" if view.people:
            only = view.people[0].id if len(view.people) == 1 else ""
            person = one_of(rest or only, ((each.id, each.name) for each in view.people))
            return intents.Invite(person, setup)
        case "invite":
            raise Mistyped(_("Nobody else has the game open on this network."))
    table = view.invitations[-1].table.id if view.invitations and not rest else rest
    return intents.Join(_numbered(table, view.tables), setup.password, watch=word == "watch")


def _numbered(typed: str, listed: Sequence[Listing | Resumable]) -> str:
    """The id behind a number in the list; anything else is for the node to look up."""
    return listed[small_number(typed) - 1].id if 0 < small_number(typed) <= len(listed) else typed
