"""What a player can ask of their node."""

from typing import Any

from msgspec import Struct

from lanhearts.rules import Card, Hand
from lanhearts.views.table import Emote, Level


class _Intent(Struct, frozen=True, tag=True, tag_field="intent", forbid_unknown_fields=True):
    pass


class Setup(Struct, frozen=True, kw_only=True):
    """How a table is opened."""

    name: str = ""  # empty: named after its creator
    rules: dict[str, Any] = {}  # only the rules that were chosen
    bots: Level = "normal"
    pace: float = 1.0
    grace_s: float = 30.0
    wait_for: int | None = None  # 1 deals at once, against bots
    password: str = ""
    hints: bool = True


class QuickMatch(_Intent, frozen=True):
    setup: Setup = Setup()


class OpenTable(_Intent, frozen=True):
    setup: Setup = Setup()
    seated: bool = True


class Join(_Intent, frozen=True):
    """`table` is a name, an id or ADDRESS:PORT; empty, the only table there is."""

    table: str = ""
    password: str = ""
    watch: bool = False
    seat: int | None = None  # the bot to replace


class Resume(_Intent, frozen=True):
    password: str = ""  # empty: the one given before
    match: str = ""  # a name or an id; empty for the latest


class Forget(_Intent, frozen=True):
    """Give up a saved match, by its id."""

    match: str


class Invite(_Intent, frozen=True):
    """Ask someone nearby to our table; from the lobby, this opens one with `setup` first."""

    person: str
    setup: Setup = Setup()


class Decline(_Intent, frozen=True):
    """Dismiss the invitations to a table. `Join` accepts one."""

    table: str


class Rename(_Intent, frozen=True):
    name: str
    portrait: str | None = None  # None keeps it


class Leave(_Intent, frozen=True):
    """Give up the seat, or stop watching or searching. With `keep_seat` it can be resumed."""

    keep_seat: bool = False
    play_on: bool = False  # keep it, and let the others go on at once with a bot on our cards
    stop: bool = False  # keep it, and tell the others that we stop for tonight


class ServePhones(_Intent, frozen=True):
    on: bool = True
    address: str = ""  # which of this laptop's addresses to show


class Sit(_Intent, frozen=True):
    """A spectator asks for an empty chair, or for a bot's seat at the next deal."""

    seat: int | None = None


class SitOut(_Intent, frozen=True):
    """Give up the seat, and stay to watch."""


class Ready(_Intent, frozen=True):
    """For the next match. It takes a seat if need be, and leaves the last result."""

    on: bool = True


class MoveOn(_Intent, frozen=True):
    """Leave the last result for the next waiting room, deciding nothing."""


class SetRules(_Intent, frozen=True):
    rules: dict[str, Any]  # they replace the table's


class SwapSeats(_Intent, frozen=True):
    first: int
    second: int


class SetBot(_Intent, frozen=True):
    seat: int
    level: Level


class SendAway(_Intent, frozen=True):
    seat: int


class Start(_Intent, frozen=True):
    pass


class PassCards(_Intent, frozen=True):
    cards: Hand
    turn_id: str = ""  # if given, a move for a turn that has passed is dropped in silence


class PlayCard(_Intent, frozen=True):
    card: Card
    turn_id: str = ""


class Claim(_Intent, frozen=True):
    """The rest are mine."""


class Proceed(_Intent, frozen=True):
    """Continue, after looking at a finished deal."""


class AskHint(_Intent, frozen=True):
    pass


class TeaBreak(_Intent, frozen=True):
    on: bool = True


class KeepWaiting(_Intent, frozen=True):
    """Stop the grace time for those who are absent, or let it run again."""

    on: bool = True


class Autopilot(_Intent, frozen=True):
    """Hand one's own seat to a bot for a while, or take it back."""

    on: bool = True


class ContinueWithBots(_Intent, frozen=True):
    """When stuck: follow `continued_by` if there is one, else go on at a new table."""


class Rejoin(_Intent, frozen=True):
    """Move to `other_table`."""


class Rematch(_Intent, frozen=True):
    """The same as `Ready`."""


class IAm(_Intent, frozen=True):
    """A browser says which of the laptop's guests it is; empty withdraws that."""

    guest: str


class ConfirmMove(_Intent, frozen=True):
    guest: str
    yes: bool = True


class Say(_Intent, frozen=True):
    text: str = ""
    emote: Emote | None = None


class Nudge(_Intent, frozen=True):
    seat: int


TableIntent = (
    Sit
    | SwapSeats
    | SetBot
    | SendAway
    | Start
    | PassCards
    | PlayCard
    | AskHint
    | TeaBreak
    | KeepWaiting
    | Autopilot
    | Say
    | Nudge
    | SitOut
    | SetRules
    | Claim
    | Proceed
)
# What a phone may send; `Leave` gives up only its own seat.
GuestIntent = (
    TableIntent | Leave | ContinueWithBots | Rejoin | Ready | Rematch | MoveOn | IAm | ConfirmMove
)
Intent = (
    GuestIntent
    | QuickMatch
    | OpenTable
    | Join
    | Resume
    | Forget
    | Invite
    | Decline
    | Rename
    | ServePhones
)
