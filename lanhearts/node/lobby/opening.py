"""The first event of a table: a new one, a rematch, a regrouping, or a continued match."""

import hashlib

from msgspec.structs import replace

from lanhearts.consensus import Saved
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.rules import Rules
from lanhearts.table import events as ev
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.text import TABLE_NAME_LIMIT, plain
from lanhearts.views.intents import Setup

_UNDRAWN = bytes(16)


def from_setup(setup: Setup, creator: str, quick: bool) -> ev.Open:
    """Raises `Malformed` for rules that cannot be played."""
    return ev.Open(
        nonce=_UNDRAWN,
        name=plain(setup.name, TABLE_NAME_LIMIT) or creator,
        creator_name=creator,
        rules=tuple(Rules.from_dict(setup.rules).to_dict().items()),
        bots=setup.bots,
        pace=min(max(0.0, float(setup.pace)), ev.LONGEST_PACE),
        grace_s=min(max(0.0, float(setup.grace_s)), ev.LONGEST_GRACE_S),
        wait_for=None if setup.wait_for is None else min(max(0, setup.wait_for), 6),
        private=bool(setup.password),
        quick=quick,
    )


def regrouped(state: State) -> ev.Open:
    return replace(state.opened, match=state.match, generation=state.generation + 1)


def rematch_id(state: State) -> bytes:
    """Everyone works out the same one, so they meet again without anybody calling them."""
    return hashlib.sha256(b"lanhearts rematch" + state.match).digest()[:16]


def rematch(state: State) -> ev.Open:
    here = sum(bool(seat.person) and not state.is_away(seat) for seat in state.seats)
    return replace(state.opened, match=rematch_id(state), generation=0, quick=False, wait_for=here)


def open_table(world: World, people: People, opening: ev.Open) -> bytes:
    """Store a new table's log and return its id."""
    # `Open` can only give its author the first seat; any other is asked for afterwards.
    seated = OWN in people.seat_requests and not people.seat_requests[OWN][1]
    nonce = world.rng.randbytes(16)
    opening = replace(opening, nonce=nonce, creator_name=people.names[OWN], seated=seated)
    return _found(world, Log(), opening)


def continue_table(world: World, parent: Log) -> bytes:
    """Store a log that shares the parent's so far, and return the new table's id."""
    return _found(world, parent, ev.Continue(world.rng.randbytes(16)))


def _found(world: World, log: Log, first: ev.Open | ev.Continue) -> bytes:
    envelope = log.sign(world.signer, first)
    saved = Saved.founding(world.signer.key, [*log.events, envelope.data])
    world.disk.add_table(envelope.table_id, saved)
    return envelope.table_id
