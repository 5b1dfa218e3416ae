"""A table as one person sees it."""

from typing import Literal

from msgspec import Struct

from lanhearts.rules import Hand, Position, Rules
from lanhearts.views.actions import Actions
from lanhearts.views.advice import Reason
from lanhearts.views.deal import DealView
from lanhearts.views.evening import BrowserMove, Identity, TallyRow
from lanhearts.views.notices import Notice

Level = Literal["easy", "casual", "normal", "expert"]
Phase = Literal["waiting", "dealing", "pass", "play", "audit", "between", "over"]
Emote = Literal["smile", "laugh", "wow", "sad", "angry", "clap", "tea", "moon"]
Cheat = Literal[
    "false-seed",
    "false-shuffle",
    "false-escrow",
    "false-unmask",
    "false-pass",
    "card-not-held",
    "illegal-play",
    "groundless-reveal",
    "false-hand",
    "false-claim",
]


class Player(Struct, frozen=True, kw_only=True):
    name: str
    person: str | None = None  # the same for one person at every table; None for a bot
    level: Level = "normal"  # of the bot that has, or would stand in at, this seat
    portrait: str = ""  # the one that this person chose, if any


class SeatView(Player, frozen=True, kw_only=True):
    bot: bool = False  # a bot is choosing this seat's moves: its own seat, or standing in
    away: bool = False
    phone: bool = False
    keeper: str = ""  # the name of another's machine that can see this hand, if there is one
    score: int = 0
    claimed_by: str = ""  # who takes this seat at the next deal
    ready: bool = False  # in a waiting room


class DealResult(Struct, frozen=True, kw_only=True):
    position: Position  # all open; after cheating, only as far as it could be made out
    players: tuple[Player, ...]
    points: tuple[int, ...]  # card points taken
    scores: tuple[int, ...]  # after the deal
    shooter: int | None = None
    sun: bool = False
    verified: bool = True
    cheat: Cheat | None = None
    named: tuple[str, ...] = ()  # the cheat, or else those whose seeds never came
    shufflers: tuple[str, ...] = ()  # the laptops that shuffled
    kept_by: tuple[str, ...] = ()  # by seat: another's laptop that could see that hand, or ""

    @property
    def shuffled_together(self) -> bool:
        return len(self.shufflers) > 1


class VoidDeal(Struct, frozen=True, kw_only=True):
    """A deal that was dealt but does not count."""

    after: int  # how many deals had been scored
    missing: tuple[str, ...]
    players: tuple[Player, ...]
    points: tuple[int, ...]  # taken by then


class Hold(Struct, frozen=True, kw_only=True):
    """Why the table is not moving.

    break: `names[0]` called a tea break. absent: a bot stands in for `names` in `seconds_left`,
    or not at all while the table has chosen to keep waiting (None). electing: a new host is being
    chosen, or we are on our way to another table. stuck: nothing can go on without `names`.
    nobody: no person is present, so the bots wait.
    """

    kind: Literal["break", "absent", "electing", "stuck", "nobody"]
    names: tuple[str, ...] = ()
    seconds_left: int | None = None
    stopped_by: str = ""  # who stopped for tonight
    offline: bool = False  # this computer has no network
    cut_off: bool = False  # it reaches none of several others, so the fault is likely its own
    go_on_in_s: int = 0  # while stuck: until going on is offered
    drops_deal: bool = False  # going on would void the deal under way


class OtherTable(Struct, frozen=True, kw_only=True):
    """The same match is being played at another table too."""

    names: tuple[str, ...]  # who is there
    ahead: bool  # we should move there; else they should come here
    deals_lost: int = 0  # of those scored here, by moving
    drops_deal: bool = False  # moving would also end a deal that several laptops are playing
    finished: bool = False


class NextMatch(Struct, frozen=True, kw_only=True):
    """The waiting room behind a result."""

    ready: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()
    you_ready: bool = False
    started: bool = False
    rules: Rules | None = None  # once that room is open


class ChatLine(Struct, frozen=True, kw_only=True):
    serial: int
    name: str
    seat: int | None
    text: str = ""
    emote: Emote | None = None
    nudged: int | None = None  # the seat that was asked to hurry


class TableView(Struct, frozen=True, kw_only=True):
    id: str
    match: str  # stays the same when a match is continued at a new table
    name: str
    rules: Rules
    phase: Phase
    seats: tuple[SeatView | None, ...]  # None is an empty chair, only while waiting
    you: int | None = None
    queued: bool = False  # the viewer watches now and takes a seat at the next deal
    creator: bool = False  # the viewer opened this table
    chair_levels: tuple[Level, ...] = ()  # the bot that each chair gets if it stays empty
    host: str = ""
    address: str = ""
    private: bool = False
    pace: float = 1.0
    wait_for: int | None = None
    spectators: tuple[str, ...] = ()
    deal: DealView | None = None  # None while waiting and dealing; the last one until the next
    results: tuple[DealResult, ...] = ()
    winners: tuple[int, ...] = ()
    must_move: bool = False  # the viewer is asked for a pass or a card now
    hint: Hand = ()  # the expert's move, once asked for and until the viewer has moved
    hold: Hold | None = None
    continued_by: str = ""  # while stuck: who went on with bots at a table we may follow
    rematch: tuple[str, ...] = ()  # when over: who is ready for the next match
    chat: tuple[ChatLine, ...] = ()  # the latest lines
    actions: Actions = Actions()
    hint_reason: Reason | None = None
    turn_id: str = ""  # differs for each pass or card that the viewer is asked for; else empty
    hints: bool = True  # whoever opened the table allows them
    claimed: int | None = None  # the seat that has claimed the remaining tricks
    reading: tuple[int, ...] = ()  # between deals: the seats that have yet to press Continue
    voids: tuple[VoidDeal, ...] = ()
    other_table: OtherTable | None = None
    match_number: int = 1  # tonight
    tally: tuple[TallyRow, ...] = ()  # the best first; this match counts once it is over
    needs_ready: bool = False  # this waiting room starts when all who sit are ready
    next_match: NextMatch | None = None  # when over, if the evening goes on
    news: tuple[Notice, ...] = ()  # the latest arrivals, departures and changes
    unseated: bool = False  # the viewer had a seat, and it was given up for them
    browser_moves: tuple[BrowserMove, ...] = ()  # ConfirmMove answers one
    identity: Identity | None = None  # for a phone
