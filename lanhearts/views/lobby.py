"""Everything that one machine's player sees: the neighbourhood, and the table if at one."""

from typing import Literal

from msgspec import Struct

from lanhearts.rules import Rules
from lanhearts.views.notices import Notice
from lanhearts.views.table import SeatView, TableView


class Nearby(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    table: str = ""  # the name of the table they are at
    table_id: str = ""
    portrait: str = ""


class Listing(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    address: str
    rules: Rules
    seats: tuple[SeatView | None, ...]
    started: bool = False
    private: bool = False
    has_room: bool = True
    free_seats: tuple[int, ...] = ()
    yours: bool = False  # a seat there is this player's
    needs_newer: bool = False  # we cannot join it, and `rules` may not be its own


class OtherVersion(Struct, frozen=True, kw_only=True):
    """A computer nearby that this one cannot play with."""

    address: str
    newer: bool  # than ours, so it is this one that must update


class Invitation(Struct, frozen=True, kw_only=True):
    name: str  # who invites
    table: Listing


class Resumable(Struct, frozen=True, kw_only=True):
    name: str
    rules: Rules
    players: tuple[str, ...]
    scores: tuple[int, ...]
    saved_at: float  # seconds since the epoch
    id: str = ""
    people: tuple[bool, ...] = ()  # which of the players are not bots
    phones: bool = False


class Phones(Struct, frozen=True, kw_only=True):
    url: str  # for the QR code; it carries the key
    short_url: str  # to be typed; it asks for `code`
    code: str
    addresses: tuple[str, ...]  # this laptop's, to choose from
    guests: int = 0  # connected now
    nobody_came: bool = False  # served for a while with no visitor: time to show the likely fixes


class AppView(Struct, frozen=True, kw_only=True):
    name: str
    person: str = ""  # this player, as `Player.person` has it
    stage: Literal["lobby", "searching", "table"] = "lobby"
    address: str = ""  # this machine's ADDRESS:PORT
    people: tuple[Nearby, ...] = ()
    tables: tuple[Listing, ...] = ()
    invitations: tuple[Invitation, ...] = ()
    resumable: Resumable | None = None  # the first of `saved`
    saved: tuple[Resumable, ...] = ()  # in the lobby: the unfinished matches, the latest first
    other_versions: tuple[OtherVersion, ...] = ()
    offline: bool = False
    table: TableView | None = None  # set exactly when the stage is "table"
    phones: Phones | None = None
    notices: tuple[Notice, ...] = ()  # the latest few
    failure: Notice | None = None  # why the last search or table ended badly; we are in the lobby
