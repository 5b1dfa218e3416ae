"""What machines say to each other to agree on one log."""

from itertools import pairwise

from msgspec import Struct

from lanhearts.consensus.limits import MAX_INDEX, MAX_TERM_STEP, MAX_VOTERS
from lanhearts.consensus.log import Entry, voters_in


class _Message(Struct, frozen=True, array_like=True):
    term: int


class Append(_Message, frozen=True, tag="ra"):
    """From the host. Without entries it is a heartbeat, a probe or news of a commit."""

    after: int
    after_term: int
    entries: tuple[Entry, ...]
    commit: int
    answer: bool  # whether `Appended` is wanted; `AppendRejected` always is


class Appended(_Message, frozen=True, tag="rk"):
    through: int
    commit: int


class AppendRejected(_Message, frozen=True, tag="rn"):
    after: int  # of the `Append` that did not fit
    try_after: int


class AskVote(_Message, frozen=True, tag="rq"):
    last: int
    last_term: int
    pre: bool = False  # only asks whether a vote would be given; nobody's term moves
    invited: bool = False  # the host asked for this election
    voters: tuple[bytes, ...] = ()  # as its sender has them, for a voter that has lost its log


class Vote(_Message, frozen=True, tag="rv"):
    granted: bool
    pre: bool = False


class TakeOver(_Message, frozen=True, tag="rt"):
    """From a host that steps down to the voter that should follow it."""


Message = Append | Appended | AppendRejected | AskVote | Vote | TakeOver
Outbox = list[tuple[bytes, Message]]


def is_sane(message: Message, our_term: int) -> bool:
    """Whether a machine that follows the protocol could have sent this."""
    if not 0 <= message.term <= our_term + MAX_TERM_STEP:
        return False
    match message:
        case Append(term, after, after_term, entries, commit):
            terms = (0, after_term, *(entry.term for entry in entries), term)
            return (
                _are_indexes(after, commit)
                and all(earlier <= later for earlier, later in pairwise(terms))
                and all(entry.term > 0 for entry in entries)
                and all(voters_in(entry) for entry in entries if entry.kind == "voters")
            )
        case Appended(_, first, second) | AppendRejected(_, first, second):
            return _are_indexes(first, second)
        case AskVote(term, last, last_term):
            few = len(message.voters) <= MAX_VOTERS
            return few and _are_indexes(last) and 0 <= last_term < term
    return True


def _are_indexes(*numbers: int) -> bool:
    return all(0 <= number <= MAX_INDEX for number in numbers)
