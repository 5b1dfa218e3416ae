"""What two machines say to each other on a link, apart from room frames."""

import struct
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from lanhearts.net import limits
from lanhearts.net.address import Address

# The first frame each way: magic, highest version, listening port, nonce, then `Versions.tail`.
# Later versions may only append.
MAGIC = b"lanhearts"
GREETING = struct.Struct("!9sHH16s")

Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
Nonce = Annotated[bytes, Meta(min_length=16, max_length=16)]
Short = Annotated[bytes, Meta(max_length=64)]
Host = Annotated[str, Meta(max_length=15)]
Port = Annotated[int, Meta(ge=0, le=65535)]
Places = Annotated[tuple[tuple[Host, Port], ...], Meta(max_length=limits.ADDRESSES)]


def places_of(addresses: Iterable[Address]) -> Places:
    return tuple((address.host, address.port) for address in addresses)


class _Message(Struct, frozen=True, array_like=True):
    pass


class Proof(_Message, frozen=True, tag=1):
    """The dialler's identity. The listener's is in its certificate."""

    key: Key
    signature: Short


class Run(_Message, frozen=True, tag=13):
    """Which start of the program this is. An age needs no agreement between clocks."""

    id: Nonce
    age_ms: Annotated[int, Meta(ge=0, le=2**53)]


class Ruling(_Message, frozen=True, tag=14):
    """Which of two programs with one key gives it up. The one with the lower run says."""

    sender_yields: bool


class Verdict(_Message, frozen=True, tag=2):
    """Whether this connection is to be the link. The side with the lower key speaks last."""

    answer: Literal["keep", "duplicate", "too-crowded", "twin"]
    content: bool = False  # the sender already has a link that it does not doubt
    twin_places: Places = ()  # where the earlier program with the receiver's key listens


class Beat(_Message, frozen=True, tag=3):
    kind: Literal["idle", "ping", "pong"]


class Whereabouts(_Message, frozen=True, tag=4):
    places: Places


class Published(_Message, frozen=True, tag=5):
    data: Annotated[bytes, Meta(max_length=limits.CARD_BYTES)]


class Note(_Message, frozen=True, tag=6):
    data: Annotated[bytes, Meta(max_length=limits.NOTE_BYTES)]


class Enter(_Message, frozen=True, tag=7):
    room: Annotated[bytes, Meta(max_length=limits.ROOM_ID_BYTES)]
    nonce: Nonce
    locked: bool


class Leave(_Message, frozen=True, tag=8):
    pass


# The next three repeat the nonce of the receiver's Enter, so that late ones can be ignored.
class Offer(_Message, frozen=True, tag=9):
    nonce: Nonce
    spake: Short


class Admit(_Message, frozen=True, tag=10):
    nonce: Nonce
    confirmation: Short  # empty in a room without a password


class Refuse(_Message, frozen=True, tag=11):
    nonce: Nonce
    reason: Literal["wrong-password", "too-many-tries", "too-crowded"]


class Introduce(_Message, frozen=True, tag=12):
    """All of the sender's room peers."""

    peers: Annotated[tuple[tuple[Key, Places], ...], Meta(max_length=2 * limits.ROOM_PEERS)]


RoomMessage = Enter | Leave | Offer | Admit | Refuse | Introduce
Message = Beat | Whereabouts | Published | Note | RoomMessage
