"""Every event that a table's log can hold. Tags and field order are part of the record format."""

from typing import Annotated

from msgspec import Meta, Struct

from lanhearts.rules import Card
from lanhearts.views.table import Level

Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Id = Annotated[bytes, Meta(min_length=16, max_length=16)]
Guest = Annotated[bytes, Meta(max_length=16)]  # a seat token's hash; empty for a laptop's player
Sealed = Annotated[bytes, Meta(max_length=96)]
Count = Annotated[int, Meta(ge=0, lt=2**48)]
SeatNumber = Annotated[int, Meta(ge=0, lt=6)]

LONGEST_PACE = 100.0
LONGEST_GRACE_S = 1e6


class _Event(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class Open(_Event, frozen=True, tag="open"):
    """The first event. The table's id is a hash of it."""

    nonce: Id
    name: str
    creator_name: str
    rules: tuple[tuple[str, str | int | bool], ...]
    seated: bool = True
    bots: Level = "normal"
    pace: Annotated[float, Meta(ge=0, le=LONGEST_PACE)] = 1.0
    grace_s: Annotated[float, Meta(ge=0, le=LONGEST_GRACE_S)] = 30.0
    wait_for: Count | None = None
    private: bool = False
    quick: bool = False
    match: Id | None = None  # set when people regroup or meet for a rematch
    generation: Count = 0


class Continue(_Event, frozen=True, tag="continue"):
    """Ends the part shared with a parent table; from here on the log is a new table's."""

    nonce: Id


class Close(_Event, frozen=True, tag="close"):
    """The last event. Its author must have seen the whole log, so it signs every byte."""


class Sit(_Event, frozen=True, tag="sit"):
    guest: Guest
    name: str
    seat: SeatNumber | None = None


class Stand(_Event, frozen=True, tag="stand"):
    guest: Guest


class Swap(_Event, frozen=True, tag="swap"):
    first: SeatNumber
    second: SeatNumber


class SetBot(_Event, frozen=True, tag="bot"):
    seat: SeatNumber
    level: Level


class SendAway(_Event, frozen=True, tag="send-away"):
    person: str
    for_good: bool


class Start(_Event, frozen=True, tag="start"):
    pass


class TeaBreak(_Event, frozen=True, tag="break"):
    guest: Guest
    on: bool


class KeepWaiting(_Event, frozen=True, tag="wait"):
    on: bool


class Autopilot(_Event, frozen=True, tag="autopilot"):
    guest: Guest
    on: bool


class Asleep(_Event, frozen=True, tag="asleep"):
    """A phone has been gone for longer than its grace time, or is back."""

    guest: Guest
    on: bool


class Missing(_Event, frozen=True, tag="missing"):
    """The author has itself failed to reach these machines for the grace time."""

    epoch: Count
    who: Annotated[tuple[Bytes32, ...], Meta(min_length=1, max_length=8)]
    share: Sealed  # for the caretaker; empty where no seed can be recovered


class Depart(_Event, frozen=True, tag="depart"):
    epoch: Count
    seed: Sealed  # for the caretaker; empty where none is needed


class Back(_Event, frozen=True, tag="back"):
    epoch: Count


class Commit(_Event, frozen=True, tag="commit"):
    attempt: Count
    commitment: Bytes32
    deal_key: Bytes32


class Shuffle(_Event, frozen=True, tag="shuffle"):
    attempt: Count
    points: tuple[Bytes32, ...]
    shares: tuple[Sealed, ...]  # one for each other keeper, in their order


class Unmask(_Event, frozen=True, tag="unmask"):
    attempt: Count
    step: Count  # whose mask comes off, as a place among the keepers
    points: tuple[Bytes32, ...]


class PassSlots(_Event, frozen=True, tag="slots"):
    attempt: Count
    seat: SeatNumber
    slots: tuple[Count, ...]


class PassCards(_Event, frozen=True, tag="pass"):
    attempt: Count
    seat: SeatNumber
    sealed: Sealed


class PlayCard(_Event, frozen=True, tag="play"):
    attempt: Count
    step: Count  # how many cards were played before
    seat: SeatNumber
    card: Card


class Reveal(_Event, frozen=True, tag="reveal"):
    attempt: Count
    seed: Bytes32
    digest: Bytes32
    early: bool


DealEvent = Commit | Shuffle | Unmask | PassSlots | PassCards | PlayCard | Reveal
SeatEvent = (
    Sit | Stand | Swap | SetBot | SendAway | Start | TeaBreak | KeepWaiting | Autopilot | Asleep
)
AbsenceEvent = Missing | Depart | Back
Event = Open | Continue | Close | SeatEvent | AbsenceEvent | DealEvent
