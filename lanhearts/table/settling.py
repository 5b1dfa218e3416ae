"""How a deal ends: scored, forfeited by a cheat, or given up to be dealt again."""

from collections.abc import Iterable
from dataclasses import replace

from lanhearts.rules import outcome
from lanhearts.rules.scoring import forfeit
from lanhearts.table.audit import Finding, audit
from lanhearts.table.dealing import Dealing, hidden_position
from lanhearts.table.events import Claim, PlayCard
from lanhearts.table.seating import seat_claimants
from lanhearts.table.state import Fault, State, person_id
from lanhearts.views import DealResult, VoidDeal

_Move = PlayCard | Claim


def settle_if_all_revealed(state: State) -> State:
    dealing = state.live
    if not dealing or any(holder not in dealing.seeds for holder in dealing.holders.values()):
        return state
    return settle(state, dealing)


def settle(state: State, dealing: Dealing, fault: Fault | None = None) -> State:
    finding = Finding(hidden_position(dealing), fault) if fault else audit(dealing)
    if finding.fault:
        cheat = finding.fault.by.author
        result = forfeit(state.rules, dealing.number, state.scores, _answering(dealing, cheat))
        state = replace(state, faults=(*state.faults, finding.fault), disagreeing=None)
        named: tuple[bytes, ...] = (cheat,)
    elif dealing.public.phase == "over" and (state.format == 1 or not finding.unknown):
        result, named = outcome(dealing.public, dealing.number, state.scores), finding.unknown
    else:
        return give_up(state, finding.unknown)
    entry = DealResult(
        position=finding.position,
        players=dealing.players,
        points=(0,) * state.rules.players if finding.fault else dealing.public.points,
        scores=result.scores,
        shooter=result.shooter,
        sun=result.sun,
        verified=not named,
        cheat=finding.fault.cheat if finding.fault else None,
        named=tuple(state.names[machine] for machine in named),
        shufflers=tuple(state.names[keeper] for keeper in dealing.keepers),
        kept_by=tuple(
            "" if player.person == person_id(keeper) else state.names[keeper]
            for player, keeper in zip(dealing.players, dealing.seat_keepers, strict=True)
        ),
    )
    state = replace(
        state,
        dealing=replace(dealing, stage="done"),
        attempt=state.attempt + 1,
        results=(*state.results, entry),
        proceeded=frozenset(),
        scores=result.scores,
        winners=result.winners,
    ).next_epoch()
    return state if result.winners else seat_claimants(state)


def give_up(state: State, without: Iterable[bytes]) -> State:
    """Deal again, blaming nobody."""
    names, dealing = tuple(state.names[machine] for machine in without), state.live
    # Once all have shuffled, a keeper may have seen its cards.
    if dealing and len(dealing.shuffles) == len(dealing.keepers):
        after, points = len(state.results), dealing.public.points
        void = VoidDeal(after=after, missing=names, players=dealing.players, points=points)
        state = replace(state, voids=(*state.voids, void))
    state = replace(state, dealing=None, attempt=state.attempt + 1, dropped=(state.attempt, names))
    return seat_claimants(state.next_epoch())


def _answering(dealing: Dealing, machine: bytes) -> list[int]:
    """The seats that pay for a machine's cheating: its own, or else those it kept."""
    own = [n for n, player in enumerate(dealing.players) if player.person == person_id(machine)]
    kept = [n for n, keeper in enumerate(dealing.seat_keepers) if keeper == machine]
    moved = {e.seat for by, e in dealing.steps if by.author == machine and isinstance(e, _Move)}
    return own or kept or sorted(moved)
