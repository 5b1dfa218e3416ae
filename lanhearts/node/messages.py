"""What nodes say to each other: adverts in the lobby, and frames at a table."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from lanhearts.consensus import Message
from lanhearts.net import pack, unpack
from lanhearts.table.events import Bytes32, Count, Guest, Id, SeatNumber
from lanhearts.views.table import Emote

Short = Annotated[str, Meta(max_length=256)]
MOST_NAMES = 64
LONGEST_LINEAGE = 32
Lineage = Annotated[tuple[tuple[Id, Count], ...], Meta(max_length=LONGEST_LINEAGE)]

# Each guest's id with the browser that now holds their seat, where the two differ.
Browsers = Annotated[tuple[tuple[Id, Id], ...], Meta(max_length=16)]


class SeatAdvert(Struct, frozen=True, kw_only=True):
    name: str
    person: str | None = None
    level: Short = "normal"
    portrait: str = ""
    bot: bool = False
    away: bool = False
    phone: bool = False
    score: int = 0
    claimed_by: str = ""


class TableAdvert(Struct, frozen=True, kw_only=True):
    """Rules and levels are loosely typed, so that a later version's table can still be listed."""

    id: Id
    match: Id  # shared by all the rooms in which the same people regrouped
    format: Count
    generation: Count
    evening: Id | None = None  # the first match tonight, if this is a later one
    number: Count = 1
    name: str
    rules: dict[str, Any]  # only those that differ from the defaults
    seats: Annotated[tuple[SeatAdvert | None, ...], Meta(max_length=16)]
    host: Bytes32 | None
    started: bool
    stuck: bool
    over: bool
    private: bool
    quick: bool
    # The tables that the match was played at, this one last, with the deals scored by each.
    lineage: Lineage = ()
    laptops: Count = 0  # that play there and are in reach
    plays: bool = False  # the sender is one of them
    moving_to: Id | None = None  # the sender would go to that table of the match
    may_return_to: Id | None = None  # the parent, while the sender could take up its dropped deal
    expecting: Annotated[tuple[Id, ...], Meta(max_length=8)] = ()  # it stays, for these to come


class Looking(Struct, frozen=True, kw_only=True):
    """A machine that will open a table unless somebody else does."""

    match: Id | None
    rules: dict[str, Any]  # only those chosen
    private: bool
    format: Count


class Finished(Struct, frozen=True):
    """The sender has this match's whole log, for a machine that missed the end."""

    lineage: Lineage


class Advert(Struct, frozen=True, kw_only=True):
    """What a machine shows its neighbours. One without a name is only having a look."""

    name: str = ""
    portrait: str = ""
    table: TableAdvert | None = None
    looking: Looking | None = None
    moved: tuple[Id, Id] | None = None  # it gave up the first table for the second
    finished: Finished | None = None


class Invite(Struct, frozen=True, tag="invite"):
    """A note that asks its reader to the table on the sender's advert."""

    table: Id


class AskEnding(Struct, frozen=True, tag="ask-ending"):
    """A note that asks for the log on the reader's advert, from this event on."""

    start: Count


class Ending(Struct, frozen=True, tag="ending"):
    start: Count
    events: tuple[bytes, ...]


Note = Invite | AskEnding | Ending


class _Frame(Struct, frozen=True, array_like=True):
    pass


class Propose(_Frame, frozen=True, tag="propose"):
    event: bytes


class Ping(_Frame, frozen=True, tag="ping"):
    hears: bool  # the sender has lately heard from the receiver, so the link works both ways
    able: bool  # false if the sender has lost its seed for this deal
    length: Count
    head: Bytes32
    host: Bytes32 | None
    phone_page: Short = ""
    watching: Annotated[tuple[Short, ...], Meta(max_length=MOST_NAMES)] = ()
    # Whom the sender waits for, by person id, with the whole seconds of grace left.
    awaited: Annotated[tuple[tuple[Short, int], ...], Meta(max_length=16)] = ()
    staying: bool = False  # for the next match
    doubts: bool = False  # that the receiver may host, and asks for the log that shows it
    browsers: Browsers = ()  # of the sender's seated guests, so that they can follow their seats


class Chat(_Frame, frozen=True, tag="chat"):
    guest: Guest
    name: Short
    text: Short
    emote: Emote | None
    nudged: SeatNumber | None
    author: Bytes32 | None = None  # set by the host when it passes a line on


class Events(_Frame, frozen=True, tag="events"):
    """Part of a log, sent past consensus because its signatures speak for it."""

    start: Count
    events: tuple[bytes, ...]


Frame = Message | Propose | Ping | Chat | Events


class _Packet(Struct, frozen=True, array_like=True):
    """msgspec remembers how to read a struct, but would work out a bare union each time."""

    frame: Frame


def pack_frame(frame: Frame) -> bytes:
    return pack(_Packet(frame))


def unpack_frame(data: bytes) -> Frame:
    """Raises `BadFrame`."""
    return unpack(data, _Packet).frame


def unpack_note(data: bytes) -> Note | None:
    """None for junk, and for the notes of a later version."""
    try:
        return msgspec.msgpack.decode(data, type=Note)
    except (ValueError, RecursionError):
        return None
