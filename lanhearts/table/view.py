"""Builds a table's view for one person, from what that person may see."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from msgspec.structs import asdict

from lanhearts.table.dealing import Stage, hidden_position
from lanhearts.table.knowledge import Knowledge
from lanhearts.table.state import State, person_id
from lanhearts.table.tally import tally
from lanhearts.views import DealView, SeatView, TableView, TallyRow
from lanhearts.views.table import Phase

_PHASES: Mapping[Stage, Phase] = {
    "commit": "dealing",
    "shuffle": "dealing",
    "unmask": "dealing",
    "pass": "pass",
    "play": "play",
    "reveal": "audit",
    "done": "between",
}


def table_view(
    state: State, person: str = "", known: Knowledge | None = None, absent: Collection[str] = ()
) -> TableView:
    """`absent` are people whom the table is waiting for, before the log says so."""
    you = state.seat_of(person)
    deal = _deal_view(state, you, person, known)
    without_cards = you is not None and deal is not None and deal.position.seat is None
    # A phone that came here from a missing laptop gets its cards when the wait for that one ends.
    without_cards &= state.live is not None and person not in absent
    return TableView(
        id=state.id.hex(),
        match=state.match.hex(),
        name=state.opened.name,
        rules=state.rules,
        phase=_phase(state),
        seats=seat_views(state, absent),
        you=you,
        queued=state.claim_of(person) is not None or (without_cards and not _borrows(state, you)),
        creator=person == person_id(state.owner),
        chair_levels=tuple(seat.level for seat in state.seats),
        private=state.opened.private,
        pace=state.opened.pace,
        wait_for=state.opened.wait_for,
        deal=deal,
        results=state.results,
        winners=state.winners if state.closed else (),
        hints=state.opened.hints,
        claimed=state.dealing.claimed if state.dealing else None,
        reading=state.reading,
        voids=state.voids,
        match_number=state.opened.number,
        tally=tuple(TallyRow(**asdict(row)) for row in tally(state)),
        needs_ready=state.needs_ready,
    )


def _borrows(state: State, seat: int | None) -> bool:
    return seat is not None and state.borrower(seat) is not None


def seat_views(state: State, absent: Collection[str] = ()) -> tuple[SeatView | None, ...]:
    return tuple(_seat_view(state, number, absent) for number in range(state.rules.players))


def _seat_view(state: State, number: int, absent: Collection[str]) -> SeatView | None:
    seat, player = state.seats[number], state.player(number)
    if not (seat.person or state.started):
        return None
    keeper = state.live.holder_of(number) if state.live else None
    keeps_own = keeper is None or player.person == person_id(keeper)
    return SeatView(
        name=player.name,
        person=player.person,
        level=player.level,
        portrait=player.portrait,
        ready=seat.ready and not state.started,
        bot=state.bot_plays(number),
        away=state.is_away(seat) or player.person in absent,
        phone=bool(seat.person and seat.person.guest),
        keeper="" if keeper is None or keeps_own else state.names[keeper],
        score=state.scores[number],
        claimed_by=seat.claim.name if seat.claim else "",
    )


def _phase(state: State) -> Phase:
    if state.closed:
        return "over"
    if not state.started:
        return "waiting"
    return _PHASES[state.dealing.stage] if state.dealing else "dealing"


def _deal_view(
    state: State, you: int | None, person: str, known: Knowledge | None
) -> DealView | None:
    dealing = state.dealing
    if dealing is None or dealing.unmasked < len(dealing.keepers):
        return None
    passing = dealing.stage == "pass"
    passed = [seat in dealing.pass_slots for seat in range(state.rules.players)]
    if (
        you is not None
        and known is not None
        and known.attempt == dealing.attempt
        and you in known.dealt
        and dealing.players[you].person == person
    ):
        position, deal = known.position(dealing, you), known.deal(dealing, you)
    else:
        position = replace(hidden_position(dealing), plays=dealing.public.plays)
        deal = dealing.public
    return DealView.of(position, attempt=dealing.attempt, passed=passed, passing=passing, deal=deal)
