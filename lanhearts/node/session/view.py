"""A table as this machine shows it: to each of its people, and to its neighbours."""

from msgspec.structs import asdict, replace

from lanhearts.node.lobby.reunion import lineage
from lanhearts.node.messages import SeatAdvert, TableAdvert
from lanhearts.node.session.session import TableSession
from lanhearts.table import formats
from lanhearts.table.state import State
from lanhearts.table.view import seat_views, table_view
from lanhearts.text import all_apart
from lanhearts.views import SeatView, TableView


class TableViews:
    """Builds the parts that change only with the log once for each state."""

    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._basis: tuple[State, tuple[str, ...]] | None = None
        self._views: dict[bytes, TableView] = {}
        self._advert: tuple[object, TableAdvert] | None = None

    def from_log(self, state: State, guest: bytes) -> TableView:
        session = self._session
        if not self._basis or self._basis[0] is not state or self._basis[1] != session.absent:
            self._basis, self._views = (state, session.absent), {}
        if guest not in self._views:
            person = session.people.id(guest)
            self._views[guest] = table_view(state, person, session.keeper.known, session.absent)
        return self._views[guest]

    def view(self, state: State, guest: bytes) -> TableView:
        session, view = self._session, self.from_log(state, guest)
        person = None if view.you is None else state.seats[view.you].person
        plays_here = person is not None and person.machine == session.me
        turn, deal = session.keeper.turn(state, view.you if plays_here else None), view.deal
        if deal and deal.legal and not turn:
            deal = replace(deal, legal=(), refusals={})
        seated = (person.name for person in state.people)
        return replace(
            view,
            host=session.name_of(session.host or state.creator),
            spectators=all_apart(session.absence.spectators(state), seated),
            deal=deal,
            must_move=turn is not None,
            turn_id=turn.id if turn else "",
            hint=turn.hint if turn else (),
            hint_reason=turn.reason if turn else None,
            hold=session.hold,
            unseated=guest in session.people.unseated,
        )

    def advert(self, state: State) -> TableAdvert:
        session, raft = self._session, self._session.replica.raft
        linked = {session.me, *session.replica.peers}
        no_majority = raft.host is None and 2 * len(raft.voters & linked) <= len(raft.voters)
        stuck = session.stuck or (state.started and no_majority and not state.closed)
        laptops = len(linked.intersection(state.present))
        # The epoch moves with every deal and every change of keepers.
        basis = state.seats, state.epoch, state.started, state.rules, session.absent, raft.host
        if self._advert is None or self._advert[0] != (basis, stuck, laptops):
            self._advert = (basis, stuck, laptops), self._draw_advert(state, stuck, laptops)
        return self._advert[1]

    def _draw_advert(self, state: State, stuck: bool, laptops: int) -> TableAdvert:
        session = self._session
        return TableAdvert(
            id=state.id,
            match=state.opened.match or state.match,
            format=state.format,
            generation=state.generation,
            evening=state.opened.evening,
            number=state.opened.number,
            name=state.opened.name,
            rules=dict(formats.rule_changes(state.rules)),
            seats=tuple(
                _seat_advert(seat) if seat else None for seat in seat_views(state, session.absent)
            ),
            host=session.replica.raft.host,
            started=state.started,
            stuck=stuck,
            over=bool(state.winners),
            private=state.opened.private,
            quick=state.opened.quick,
            lineage=lineage(state),
            laptops=laptops,
            plays=state.involves(session.me),
        )


def _seat_advert(seat: SeatView) -> SeatAdvert:
    shown = SeatAdvert.__struct_fields__
    return SeatAdvert(**{key: value for key, value in asdict(seat).items() if key in shown})
