"""An event as it travels and is stored: author, signature, and the exact bytes signed."""

import hashlib
from dataclasses import dataclass

import msgspec

from lanhearts.fair import Signer, is_signed
from lanhearts.table.errors import Forged, Unknown
from lanhearts.table.events import Bytes32, Count, Event

LARGEST_BYTES = 8192  # a shuffle among six keepers takes about 2,400, and a long tally 5,000
_DOMAIN = b"lanhearts event 1"


class Body(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    counter: Count  # rises with each event of one author
    seen: Count  # how many events the author had seen committed
    seen_hash: Bytes32
    event: Event


_DECODER = msgspec.msgpack.Decoder(Body)


@dataclass(frozen=True)
class Envelope:
    author: bytes
    body: Body
    data: bytes

    @property
    def table_id(self) -> bytes:
        """The id of the table that begins with this event."""
        return hashlib.sha256(b"lanhearts table" + self.data).digest()[:16]


def wrap(signer: Signer, table_id: bytes, body: Body) -> Envelope:
    """Sign for one table. The event that opens a table is signed for the empty id."""
    encoded = msgspec.msgpack.encode(body)
    signature = signer.sign(_DOMAIN + table_id + signer.key + encoded)
    return Envelope(signer.key, body, signer.key + signature + encoded)


def unwrap(table_id: bytes, data: bytes) -> Envelope:
    author, signature, encoded = data[:32], data[32:96], data[96:]
    if len(data) > LARGEST_BYTES:
        raise Forged("is too long to be an event")
    if not is_signed(author, signature, _DOMAIN + table_id + author + encoded):
        raise Forged("does not carry its author's signature")
    try:
        return Envelope(author, _DECODER.decode(encoded), data)
    except (ValueError, RecursionError):
        raise Unknown("this one does not know such an event") from None
