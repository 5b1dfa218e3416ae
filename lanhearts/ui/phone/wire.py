"""What a page may say on its channel, and why the laptop may hang up."""

from enum import IntEnum
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from lanhearts.views.intents import GuestIntent

VERSION = 1


class _Message(Struct, frozen=True, tag=True, tag_field="intent"):
    pass


class Hello(_Message, frozen=True):
    """The first message. Without the key, the token must be that of a seat at the table."""

    version: int
    token: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    name: str
    language: str = "en"
    key: str = ""
    portrait: str = ""


class Profile(_Message, frozen=True):
    """The guest chose another name, portrait or language."""

    name: str
    language: str
    portrait: str = ""


class Seen(_Message, frozen=True):
    """The page has read one more update."""


class SetRule(_Message, frozen=True):
    """Set one row of the rules form."""

    key: str
    value: str | bool | int | None


class Learn(_Message, frozen=True):
    """Begin the lessons, or leave them or practice for the real table."""

    on: bool = True


class Coach(_Message, frozen=True):
    """One of the actions that a lesson or practice offers."""

    action: str


class AskReview(_Message, frozen=True):
    deal: int  # its place on the score sheet, from 0


class TryAgain(_Message, frozen=True):
    """Practise from an item of the last review."""

    item: int


class AskStandings(_Message, frozen=True):
    pass


Request = GuestIntent | SetRule | Learn | Coach | AskReview | TryAgain | AskStandings
Message = Hello | Profile | Seen | Request


class Goodbye(IntEnum):
    """WebSocket close codes; assets/phone/link.js acts on some, and redials after the rest."""

    STOPPING = 1001
    MALFORMED = 4000
    NO_KEY = 4001
    OTHER_VERSION = 4002
    CROWDED = 4003
    TOO_FAST = 4004
    REPLACED = 4005
    SILENT = 4006


class HangUp(Exception):
    def __init__(self, goodbye: Goodbye, reason: str) -> None:
        super().__init__(reason)
        self.goodbye = goodbye


_decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def read(text: str) -> Message:
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise HangUp(Goodbye.MALFORMED, str(error)) from error
