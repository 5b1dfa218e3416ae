"""Every event that a table's log can hold.

A released tag keeps its fields for good. To add a field, subclass the event under a new tag, and
give it the format that brings it in `formats.py`.
"""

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

RuleChanges = tuple[tuple[str, str | int | bool], ...]

LONGEST_TALLY = 16
LONGEST_PACE = 100.0
LONGEST_GRACE_S = 1e6


class _Event(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class Open(_Event, frozen=True, tag="open"):
    """The first event. The table's id is a hash of it."""

    nonce: Id
    name: str
    creator_name: str
    rules: RuleChanges
    seated: bool = True
    bots: Level = "normal"
    pace: Annotated[float, Meta(ge=0, le=LONGEST_PACE)] = 1.0
    grace_s: Annotated[float, Meta(ge=0, le=LONGEST_GRACE_S)] = 30.0
    wait_for: Count | None = None
    private: bool = False
    quick: bool = False
    match: Id | None = None  # set when people regroup or meet for a rematch
    generation: Count = 0


class Kept(_Event, frozen=True):
    """A seat that is kept for someone from the last table."""

    seat: SeatNumber
    machine: Bytes32
    guest: Guest
    name: str
    portrait: str


class Tallied(_Event, frozen=True):
    person: str
    name: str
    portrait: str
    matches: Count
    wins: Count


class Open2(Open, frozen=True, tag="open2"):
    """An `Open` that names its format. Its rules are only those that differ from the defaults."""

    format: Count = 2
    seatless: bool = False  # its author hosts the match without a seat
    hints: bool = True
    previous: Id | None = None  # the match before, tonight
    evening: Id | None = None  # and the first
    number: Count = 1
    tally: Annotated[tuple[Tallied, ...], Meta(max_length=LONGEST_TALLY)] = ()
    kept: Annotated[tuple[Kept, ...], Meta(max_length=6)] = ()
    levels: Annotated[tuple[Level, ...], Meta(max_length=6)] = ()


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


class SetRules(_Event, frozen=True, tag="rules"):
    rules: RuleChanges


class Ready(_Event, frozen=True, tag="ready"):
    guest: Guest
    on: bool
    rule_changes: Count  # so that nobody is ready for rules that they have not seen


class Profile(_Event, frozen=True, tag="profile"):
    guest: Guest
    name: str
    portrait: str


class NewBrowser(_Event, frozen=True, tag="browser"):
    guest: Guest


class Proceed(_Event, frozen=True, tag="proceed"):
    guest: Guest
    attempt: Count  # of the next deal


class Adjourn(_Event, frozen=True, tag="adjourn"):
    """A break until its author is back."""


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


class Depart2(Depart, frozen=True, tag="depart2"):
    entrusted: tuple[Sealed, ...]  # the other keepers' seeds that its author acts with


class SeedLost(_Event, frozen=True, tag="seed-lost"):
    epoch: Count


class Back(_Event, frozen=True, tag="back"):
    epoch: Count


class Commit(_Event, frozen=True, tag="commit"):
    attempt: Count
    commitment: Bytes32
    deal_key: Bytes32


class Commit2(Commit, frozen=True, tag="commit2"):
    """Commits to a child seed. Shares and handovers are sealed to the key of its parent."""

    escrow_key: Bytes32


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


class Claim(_Event, frozen=True, tag="claim"):
    attempt: Count
    step: Count
    seat: SeatNumber


class AskCards(_Event, frozen=True, tag="ask-cards"):
    """From the machine of a person whose cards another keeps. Without a key, it does without."""

    attempt: Count
    seat: SeatNumber
    key: Bytes32 | None


class ShowCards(_Event, frozen=True, tag="show-cards"):
    attempt: Count
    seat: SeatNumber
    key: Bytes32
    whole: bool  # with the cards that were passed to that seat, if any are
    sealed: Sealed


class Reveal(_Event, frozen=True, tag="reveal"):
    attempt: Count
    seed: Bytes32
    digest: Bytes32
    early: bool


Step = Commit | Shuffle | Unmask | PassCards | PlayCard | Claim | ShowCards  # these are audited
DealEvent = Step | Commit2 | PassSlots | AskCards | Reveal
RoomEvent = Swap | SetBot | SetRules | Ready | Start
SeatEvent = Sit | Stand | SendAway | Profile | NewBrowser
PauseEvent = TeaBreak | Adjourn | KeepWaiting | Autopilot | Asleep | Proceed
AbsenceEvent = Missing | Depart | Depart2 | SeedLost | Back
Event = (
    Open | Open2 | Continue | Close | RoomEvent | SeatEvent | PauseEvent | AbsenceEvent | DealEvent
)
