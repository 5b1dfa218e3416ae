"""The fold of the events about machines that go away and come back."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from lanhearts.table import events as ev
from lanhearts.table.dealing import Handover, Part, Signed
from lanhearts.table.errors import Stale, require
from lanhearts.table.seating import forget_strangers
from lanhearts.table.settling import give_up, settle_if_all_revealed
from lanhearts.table.state import AbsenceVote, State


def apply(state: State, by: Signed, event: ev.AbsenceEvent) -> State:
    require(state.started, "comes before the match has started")
    require(event.epoch == state.epoch, "was overtaken by a change at the table")
    if isinstance(event, ev.Back):
        return _back(state, by.author)
    if isinstance(event, ev.SeedLost):
        return _seed_lost(state, by.author)
    require(by.author in state.present, "comes from a machine with no part in the match")
    if isinstance(event, ev.Missing):
        return _missing(state, by, event)
    seeds = [(by.author, event.seed)]
    if state.format > 1:
        keepers = entrusted(state, by.author)
        if not isinstance(event, ev.Depart2) or len(event.entrusted) != len(keepers):
            raise Stale("does not hand over all that its author holds")
        seeds += zip(keepers, event.entrusted, strict=True)
    caretaker = caretaker_for(state, by.author)
    handovers = [Handover(k, caretaker, (Part(by, seed, ()),)) for k, seed in seeds if caretaker]
    return go_on_without(state, [by.author], handovers)


def entrusted(state: State, leaver: bytes) -> list[bytes]:
    """The other keepers whose seeds a leaver must pass on with its own."""
    held = state.live.held_by(leaver) if state.live and caretaker_for(state, leaver) else ()
    return [keeper for keeper in held if keeper != leaver]


def released_shares(state: State, voter: bytes) -> tuple[bytes, ...]:
    """Whose escrow shares this machine can open."""
    held = state.live.held_by(voter) if state.live else ()
    return tuple(keeper for keeper in held if keeper == voter or state.format == 1)


def caretaker_for(state: State, leaver: bytes) -> bytes | None:
    """Who plays on with a leaver's cards. None if nobody needs to, or nobody can."""
    dealing = state.live
    if not dealing or dealing.stage == "reveal" or not dealing.held_by(leaver):
        return None
    others = tuple(k for k in dealing.keepers if k != leaver and dealing.has_own_seed(k))
    if not others or not dealing.has_shuffled(leaver):
        return None
    burden = [dealing.holder_of(seat) or b"" for seat in range(state.rules.players)]
    return state.least_burdened(others, burden)


def recoverable(state: State, missing: Collection[bytes]) -> tuple[bytes, bytes] | None:
    """The keeper among the missing whose seed the rest can put together, and its caretaker."""
    dealing = state.live
    gone = [keeper for machine in missing for keeper in dealing.held_by(machine)] if dealing else []
    if not dealing or len(gone) != 1 or not dealing.shareholders(gone[0]):
        return None
    if state.format > 1 and not all(map(dealing.has_own_seed, dealing.shareholders(gone[0]))):
        return None
    caretaker = caretaker_for(state, gone[0])
    return (gone[0], caretaker) if caretaker else None


def enough_remain(state: State, missing: Collection[bytes]) -> bool:
    """A minority never decides that the rest are gone."""
    return 2 * len(missing) <= len(state.present)


def is_doubted(state: State, machine: bytes) -> bool:
    """Whether `Back` would clear this machine. One that owes its seed must reveal it instead."""
    dealing = state.live
    named = state.absence_vote is not None and machine in state.absence_vote.who
    return named and not (dealing and machine in (*owing_seeds(state), *unable(state)))


def unable(state: State) -> list[bytes]:
    """Those who have lost their seed, and wait for the others to put it together."""
    dealing = state.live
    return (
        [k for k in dealing.keepers if k in dealing.seedless and dealing.held_by(k)]
        if dealing
        else []
    )


def owing_seeds(state: State) -> list[bytes]:
    dealing = state.live
    if not dealing or dealing.stage != "reveal":
        return []
    return [k for k in dealing.keepers if dealing.holders.get(k) == k and k not in dealing.seeds]


def go_on_without(
    state: State, gone: Collection[bytes], handovers: Sequence[Handover] = ()
) -> State:
    dealing = state.live
    state = replace(state, away=state.away | set(gone), keep_waiting=False).next_epoch()
    if dealing and any(holder in gone for holder in dealing.holders.values()):
        holders = {k: holder for k, holder in dealing.holders.items() if holder not in gone}
        if handovers:
            holders |= dict.fromkeys(dealing.held_by(handovers[0].keeper), handovers[0].caretaker)
            dealing = replace(dealing, holders=holders, handovers=(*dealing.handovers, *handovers))
            state = replace(state, dealing=dealing)
        elif dealing.stage == "reveal":
            state = settle_if_all_revealed(
                replace(state, dealing=replace(dealing, holders=holders))
            )
        else:
            state = give_up(state, [keeper for keeper in dealing.keepers if keeper in gone])
    return forget_strangers(state)


def _missing(state: State, by: Signed, event: ev.Missing) -> State:
    others = [machine for machine in state.present if machine != by.author]
    require(event.who == tuple(m for m in others if m in event.who), "names the wrong machines")
    require(enough_remain(state, event.who), "names a majority")
    absence_vote = state.absence_vote
    if absence_vote is None or absence_vote.who != event.who:
        state, absence_vote = state.next_epoch(), AbsenceVote(event.who, {})
    require(by.author not in absence_vote.votes, "repeats a vote")
    shares_of = released_shares(state, by.author)
    votes = {**absence_vote.votes, by.author: Part(by, event.share, shares_of)}
    if any(machine not in votes and machine not in event.who for machine in state.present):
        return replace(state, absence_vote=AbsenceVote(event.who, votes))
    recovery = recoverable(state, event.who)
    parts = tuple(part for part in votes.values() if part.shares_of)
    return go_on_without(state, event.who, [Handover(*recovery, parts)] if recovery else [])


def _seed_lost(state: State, author: bytes) -> State:
    dealing = state.live
    if not (dealing and author in dealing.commits) or author in (*dealing.seedless, *dealing.seeds):
        raise Stale("comes from a machine without a seed")
    state = replace(state, dealing=replace(dealing, seedless=dealing.seedless | {author}))
    if not dealing.held_by(author) or recoverable(state, [author]):
        return state.next_epoch()
    return go_on_without(state, [author])


def _back(state: State, author: bytes) -> State:
    require(author in state.away or is_doubted(state, author), "comes from one who is not away")
    dealing = state.live
    if dealing and author in dealing.keepers and author not in dealing.seedless:
        dealing = replace(dealing, holders={**dealing.holders, author: author})
        state = replace(state, dealing=dealing)
    return replace(state, away=state.away - {author}).next_epoch()
