"""How a deal ends: scored, forfeited by a cheat, or given up to be dealt again."""

from collections.abc import Iterable
from dataclasses import replace

from lanhearts.rules import outcome
from lanhearts.rules.scoring import forfeit
from lanhearts.table.audit import Finding, audit, hidden_position
from lanhearts.table.dealing import Dealing
from lanhearts.table.seating import seat_claimants
from lanhearts.table.state import Fault, State, person_id
from lanhearts.views import DealResult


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
    elif dealing.public.phase == "over":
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
    )
    state = replace(
        state,
        dealing=replace(dealing, stage="done"),
        attempt=state.attempt + 1,
        results=(*state.results, entry),
        scores=result.scores,
        winners=result.winners,
    ).next_epoch()
    return state if result.winners else seat_claimants(state)


def give_up(state: State, without: Iterable[bytes]) -> State:
    """Deal again, blaming nobody."""
    dropped = (state.attempt, tuple(state.names[machine] for machine in without))
    state = replace(state, dealing=None, attempt=state.attempt + 1, dropped=dropped)
    return seat_claimants(state.next_epoch())


def _answering(dealing: Dealing, machine: bytes) -> list[int]:
    """The seats that pay for a machine's cheating: its own, or else those it kept."""
    own = [n for n, player in enumerate(dealing.players) if player.person == person_id(machine)]
    return own or [n for n, keeper in enumerate(dealing.seat_keepers) if keeper == machine]
