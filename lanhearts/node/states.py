"""The states of a machine's lifecycle, and which may follow which."""

from dataclasses import dataclass

from lanhearts.node.lobby.matchmaking import ByName, Gathering
from lanhearts.node.lobby.reunion import Destination, Reunion
from lanhearts.node.session.session import TableSession
from lanhearts.node.session.view import TableViews
from lanhearts.views import Notice, intents

SettingOut = intents.QuickMatch | intents.OpenTable | intents.Join | intents.Resume | intents.Invite


@dataclass(frozen=True)
class Idle:
    failure: Notice | None = None  # why the last search or table ended badly


@dataclass(frozen=True)
class AtTable:
    session: TableSession
    views: TableViews
    reunion: Reunion


@dataclass(frozen=True)
class Searching:
    search: ByName | Gathering
    behind: AtTable | None = None  # the table that we came from, shown until we are at the next


@dataclass(frozen=True)
class Joining:
    table: AtTable  # once we have arrived
    search: ByName | Gathering | None = None  # to go on with, if this table fails us
    behind: AtTable | None = None  # else we go back to this one
    destination: Destination | None = None  # another table of our match, whose log must show that


@dataclass(frozen=True)
class Leaving:
    table: AtTable
    by: float
    then: SettingOut | None = None


Stage = Idle | Searching | Joining | AtTable | Leaving

TRANSITIONS: dict[type, tuple[type, ...]] = {
    Idle: (Idle, Searching, Joining),
    Searching: (Idle, Joining),
    Joining: (Idle, Searching, Joining, AtTable),
    AtTable: (Idle, Searching, Joining, Leaving),
    Leaving: (Idle, Leaving),
}
