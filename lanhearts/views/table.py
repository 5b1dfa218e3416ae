"""A table as one person sees it."""

from typing import Literal

from msgspec import Struct

from lanhearts.rules import Hand, Position, Rules
from lanhearts.views.deal import DealView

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


class Hold(Struct, frozen=True, kw_only=True):
    """Why the table is not moving.

    break: `names[0]` called a tea break. absent: a bot stands in for `names` in `seconds_left`,
    or not at all while the table has chosen to keep waiting (None). electing: a new host is being
    chosen. stuck: nothing can go on without `names`, so "continue with bots" is on offer.
    nobody: no person is present, so the bots wait.
    """

    kind: Literal["break", "absent", "electing", "stuck", "nobody"]
    names: tuple[str, ...] = ()
    seconds_left: int | None = None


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
    rematch: tuple[str, ...] = ()  # when over: who is waiting for a rematch
    chat: tuple[ChatLine, ...] = ()  # the latest lines

    def slow_people(self) -> list[int]:
        """The other people whose move may be awaited. Only its holder knows who has the opener."""
        deal = self.deal
        if deal is None or self.phase not in ("pass", "play") or self.hold:
            return []
        return [
            seat
            for seat, player in enumerate(self.seats)
            if player and not player.bot and seat != self.you
            if (not deal.passed[seat] if deal.passing else deal.turn in (seat, None))
        ]
