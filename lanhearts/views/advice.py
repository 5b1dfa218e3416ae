"""What the coach has to say, as codes and cards that each UI puts into words."""

from typing import Literal, get_args

from msgspec import Struct

from lanhearts.rules import Hand, Suit

MistakeKind = Literal["pass", "queen", "lead", "follow", "discard", "moon", "jack", "match"]
MISTAKE_KINDS: tuple[MistakeKind, ...] = get_args(MistakeKind)
TRIAL_DEALS = 100  # a reason's counts of trial deals are out of this many
SHOWN_MISTAKES = 5  # in a deal's review


class Reason(Struct, frozen=True, omit_defaults=True):
    """Why a move is good, or a tip. docs/internals/coach.md lists the codes."""

    code: str
    cards: Hand = ()  # of the move
    others: Hand = ()  # what it is set against: a card on the table, one kept, or another move
    suit: Suit | None = None
    seat: int | None = None
    numbers: tuple[int, ...] = ()


class ReviewItem(Struct, frozen=True, kw_only=True):
    index: int | None  # into the position's plays; None is the pass
    played: Hand
    better: Hand
    cost: float  # expected points
    kind: MistakeKind
    reason: Reason  # for the better move, against the one played
    aside: Reason | None = None  # why the cost is not what it looks


class DealMistakes(Struct, frozen=True):
    deal: int
    cost: float
    kinds: tuple[MistakeKind, ...]  # one for each mistake, the costliest first


Action = Literal["next", "skip", "retry", "undo", "play-on", "again", "warnings"]


class Coaching(Struct, frozen=True, kw_only=True):
    """What stands beside the table in a lesson or in practice."""

    lesson: str = ""  # empty in practice
    place: tuple[int, int] = (0, 0)  # which lesson, from 1, of how many
    speech: str = ""  # the code of what the coach says in a lesson
    finished: bool = False  # the last lesson is done
    warnings: bool = False  # whether a costly card is pointed out
    warning: ReviewItem | None = None  # the deal waits until it is taken back or played on
    still_out: Hand = ()  # in practice, the cards that the others hold
    actions: tuple[Action, ...] = ()  # the one to suggest comes first
