"""The neighbourhood as the cards of the machines nearby describe it."""

import re
from dataclasses import dataclass
from math import inf

from lanhearts.net import BadFrame, unpack
from lanhearts.node.ports import World
from lanhearts.node.wire import Card, Invite, TableCard
from lanhearts.text import NAME_LIMIT, TABLE_NAME_LIMIT, is_plain
from lanhearts.views import Invitation, Listing, Nearby

_ID = re.compile("[0-9a-f]{1,64}")


def seniority(table: TableCard) -> tuple[bool, bool, int, bytes]:
    """Of two tables that should be one, the lower stays. Nothing in this goes back and forth."""
    return not table.started, table.quick, table.generation, table.id


@dataclass(frozen=True)
class Found:
    table: TableCard
    via: bytes
    address: str

    def seats_person(self, person: str) -> bool:
        return any(seat and seat.person == person for seat in self.table.seats)

    @property
    def free_seats(self) -> int:
        return sum(not (seat and (seat.person or seat.claimed_by)) for seat in self.table.seats)

    @property
    def listing(self) -> Listing:
        table = self.table
        return Listing(
            id=table.id.hex(),
            name=table.name,
            address=self.address,
            rules=table.rules,
            seats=table.seats,
            started=table.started,
            private=table.private,
        )


class Lobby:
    def __init__(self, world: World) -> None:
        self._world = world
        self.cards: dict[bytes, Card] = {}
        self.tables: dict[bytes, Found] = {}
        self.open_tables: list[Found] = []
        self.people: tuple[Nearby, ...] = ()
        self.listings: tuple[Listing, ...] = ()
        self._invited: dict[bytes, bytes] = {}  # by whom, to which table
        self._shunned: dict[bytes, tuple[float, TableCard]] = {}
        self._read: dict[bytes, Card | None] = {}

    def refresh(self) -> None:
        neighbours, before = self._world.network.neighbours, self._read
        self._read = {n.card: before.get(n.card) or _read(n.card) for n in neighbours.values()}
        read = ((key, self._read[neighbours[key].card]) for key in sorted(neighbours))
        self.cards = {key: card for key, card in read if card and card.name}
        self._invited = {key: table for key, table in self._invited.items() if key in self.cards}
        self.tables = {}
        shown = [(key, card.table) for key, card in self.cards.items() if card.table]
        # The host's word comes last and so counts; before the start, nobody else's does.
        for key, table in sorted(shown, key=lambda each: (each[1].host == each[0], each[1].over)):
            if (table.started or table.host == key) and not self._world.disk.is_retired(table.id):
                address = next(map(str, neighbours[key].addresses), "")
                self.tables[table.id] = Found(table, key, address)
        self._shunned = {
            table: (until, card)
            for table, (until, card) in self._shunned.items()
            if table in self.tables and (until == inf or card == self.tables[table].table)
        }
        self.open_tables = [found for found in self.tables.values() if self._is_open(found.table)]
        self.listings = tuple(found.listing for found in self.open_tables)
        self.people = tuple(
            Nearby(id=key.hex(), name=card.name, table=card.table.name if card.table else "")
            for key, card in self.cards.items()
        )

    def _is_open(self, table: TableCard) -> bool:
        """Not over, and not about to give way to another table of the same match."""
        twins = [f.table for f in self.tables.values() if f.table.match == table.match]
        running = [twin for twin in twins if not twin.stuck]
        if table.over or (table.stuck and running):
            return False
        return table.started or table == min(running, key=seniority, default=table)

    def shun(self, table_id: bytes, until: float) -> None:
        """Pass a table by. Unless it is for good, any news of that table ends this."""
        if found := self.tables.get(table_id):
            self._shunned[table_id] = until, found.table

    def is_shunned(self, now: float, found: Found) -> bool:
        return found.table.id in self._shunned and now < self._shunned[found.table.id][0]

    def note(self, peer: bytes, data: bytes) -> None:
        try:
            if peer in self._world.network.neighbours:
                self._invited[peer] = unpack(data, Invite).table
        except BadFrame:
            pass

    def decline(self, table: str) -> None:
        self._invited = {key: to for key, to in self._invited.items() if to.hex() != table}

    @property
    def invitations(self) -> tuple[Invitation, ...]:
        return tuple(
            Invitation(name=self.cards[key].name, table=self.tables[table].listing)
            for key, table in self._invited.items()
            if key in self.cards and table in self.tables and not self.tables[table].table.over
        )


def _read(data: bytes) -> Card | None:
    """A card with any text that is not plain is no card."""
    try:
        card = unpack(data, Card)
    except BadFrame:
        return None
    names, table = [card.name], card.table
    if table:
        if len(table.seats) != table.rules.players or not is_plain(table.name, TABLE_NAME_LIMIT):
            return None
        if not all(_ID.fullmatch(seat.person) for seat in table.seats if seat and seat.person):
            return None
        names += [n for s in table.seats if s for n in (s.name, s.keeper, s.claimed_by)]
    return card if all(is_plain(name, NAME_LIMIT) for name in names if name) else None
