"""The first event of a table: a new one, a regrouping, the evening's next, or a branch."""

from collections.abc import Collection

from msgspec.structs import replace

from lanhearts.consensus import Saved
from lanhearts.node.people import OWN, People
from lanhearts.node.ports import World
from lanhearts.rules import Rules
from lanhearts.table import events as ev
from lanhearts.table import formats
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.table.tally import tally
from lanhearts.text import TABLE_NAME_LIMIT, plain
from lanhearts.views.intents import Setup

_UNDRAWN = bytes(16)


def from_setup(setup: Setup, creator: str, *, quick: bool, seatless: bool = False) -> ev.Open2:
    """Raises `Malformed` for rules that cannot be played."""
    return ev.Open2(
        nonce=_UNDRAWN,
        name=plain(setup.name, TABLE_NAME_LIMIT) or creator,
        creator_name=creator,
        rules=formats.rule_changes(Rules.from_dict(setup.rules)),
        bots=setup.bots,
        pace=min(max(0.0, float(setup.pace)), ev.LONGEST_PACE),
        grace_s=min(max(0.0, float(setup.grace_s)), ev.LONGEST_GRACE_S),
        wait_for=None if setup.wait_for is None else min(max(0, setup.wait_for), 6),
        private=bool(setup.password),
        quick=quick,
        format=formats.NEWEST,
        seatless=seatless,
        hints=setup.hints,
    )


def regrouped(state: State, me: bytes) -> ev.Open2:
    # A silent creator keeps its seats too, or a blip would start the match without it.
    like = _like(state, me, state.members if state.needs_ready else ())
    return replace(like, match=state.match, generation=state.generation + 1)


def next_room(state: State, me: bytes, staying: Collection[bytes]) -> ev.Open2:
    """Its id is fresh, and so is its match's. The seats of those who stay are kept for them."""
    return replace(
        _like(state, me, staying),
        match=None,
        generation=0,
        quick=False,
        wait_for=0 if state.opened.wait_for == 0 else None,
        previous=state.match,
        evening=state.evening,
        number=state.opened.number + 1,
        tally=tally(state),
    )


def _like(state: State, me: bytes, machines: Collection[bytes]) -> ev.Open2:
    sitters = [(n, s.person or s.claim) for n, s in enumerate(state.seats) if not s.asleep]
    return replace(
        state.opened,
        format=max(state.format, 2),  # not the newest, which an older laptop here may not know
        rules=formats.rule_changes(state.rules),
        seatless=state.seatless_host == me,
        levels=tuple(seat.level for seat in state.seats),
        kept=tuple(
            ev.Kept(number, who.machine, who.guest, who.given, who.portrait)
            for number, who in sitters
            if who and who.machine in machines
        ),
    )


def open_table(world: World, people: People, first: ev.Open2) -> bytes:
    """Store a new table's log and return its id."""
    # `Open` can only give its author the first seat; any other is asked for afterwards.
    seated = OWN in people.seat_requests and not (people.seat_requests[OWN][1] or first.previous)
    nonce = world.rng.randbytes(16)
    first = replace(first, nonce=nonce, creator_name=people.names[OWN], seated=seated)
    return _store(world, Log(), first)


def branch(world: World, parent: Log) -> bytes:
    """Store a log that shares the parent's so far, and return the new table's id."""
    return _store(world, parent, ev.Continue(world.rng.randbytes(16)))


def _store(world: World, log: Log, first: ev.Open | ev.Continue) -> bytes:
    envelope = log.sign(world.signer, first)
    saved = Saved.founding(world.signer.key, [*log.events, envelope.data])
    world.disk.add_table(envelope.table_id, saved)
    return envelope.table_id
