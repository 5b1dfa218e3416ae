"""What nodes say to each other: adverts in the lobby, and frames at a table."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from lanhearts.consensus import Message
from lanhearts.net import pack, unpack
from lanhearts.rules import Rules
from lanhearts.table.events import Bytes32, Count, Guest, Id, SeatNumber
from lanhearts.views import SeatView
from lanhearts.views.table import Emote

Short = Annotated[str, Meta(max_length=256)]
MOST_NAMES = 64


class TableAdvert(Struct, frozen=True, kw_only=True):
    id: Id
    match: Id
    generation: Count
    inherited: Count = 0
    name: str
    rules: Rules
    seats: tuple[SeatView | None, ...]
    host: Bytes32 | None
    started: bool
    stuck: bool
    over: bool
    private: bool
    quick: bool


class Looking(Struct, frozen=True, kw_only=True):
    """A machine that will open a table unless somebody else does."""

    match: Id | None
    rules: dict[str, Any]  # only those chosen
    private: bool


class Advert(Struct, frozen=True, kw_only=True):
    """What a machine shows its neighbours. One without a name is only having a look."""

    name: str = ""
    table: TableAdvert | None = None
    looking: Looking | None = None
    moved: tuple[Id, Id] | None = None  # it gave up the first table for the second


class Invite(Struct, frozen=True):
    """A note that asks its reader to the table on the sender's advert."""

    table: Id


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


class Chat(_Frame, frozen=True, tag="chat"):
    guest: Guest
    name: Short
    text: Short
    emote: Emote | None
    nudged: SeatNumber | None
    author: Bytes32 | None = None  # set by the host when it passes a line on


class Ending(_Frame, frozen=True, tag="ending"):
    """Part of a finished log, for a machine that missed the end."""

    start: Count
    events: tuple[bytes, ...]
    last: bool


Frame = Message | Propose | Ping | Chat | Ending


class _Packet(Struct, frozen=True, array_like=True):
    """msgspec remembers how to read a struct, but would work out a bare union each time."""

    frame: Frame


def pack_frame(frame: Frame) -> bytes:
    return pack(_Packet(frame))


def unpack_frame(data: bytes) -> Frame:
    """Raises `BadFrame`."""
    return unpack(data, _Packet).frame
