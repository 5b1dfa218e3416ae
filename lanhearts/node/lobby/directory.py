"""The neighbourhood as the adverts of the machines nearby describe it."""

import re
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any, get_args

from msgspec.structs import asdict

from lanhearts.net import BadFrame, unpack
from lanhearts.node.messages import Advert, Invite, SeatAdvert, TableAdvert
from lanhearts.node.ports import World
from lanhearts.rules import Rules
from lanhearts.table import formats
from lanhearts.table.errors import Unknown
from lanhearts.text import NAME_LIMIT, TABLE_NAME_LIMIT, all_apart, is_plain
from lanhearts.views import Invitation, Listing, Nearby, SeatView
from lanhearts.views.table import Level

_ID = re.compile("[0-9a-f]{1,64}")


def seniority(table: TableAdvert) -> tuple[bool, int, bool, int, int, bytes]:
    """Of two rooms that should be one, the lower stays. Nothing in this goes back and forth."""
    return not table.started, -table.number, table.quick, table.format, table.generation, table.id


@dataclass(frozen=True)
class Found:
    table: TableAdvert
    via: bytes
    address: str

    @cached_property
    def rules(self) -> Rules | None:
        """None if it takes a newer version to sit there."""
        table = self.table
        levels = all(seat.level in get_args(Level) for seat in table.seats if seat)
        try:
            rules = formats.rules_from(tuple(table.rules.items()))
        except Unknown:
            return None
        known = levels and table.format <= formats.NEWEST and len(table.seats) == rules.players
        return rules if known else None

    def seats_person(self, person: str) -> bool:
        return any(seat and seat.person == person for seat in self.table.seats)

    @property
    def free_seats(self) -> tuple[int, ...]:
        seats = enumerate(self.table.seats)
        return tuple(n for n, seat in seats if not (seat and (seat.person or seat.claimed_by)))

    def listing(self, person: str) -> Listing:
        table, known = self.table, self.rules is not None
        return Listing(
            id=table.id.hex(),
            name=table.name,
            address=self.address,
            rules=self.rules or Rules(),
            seats=tuple(_seat_view(seat) if seat else None for seat in table.seats),
            started=table.started,
            private=table.private,
            has_room=known and bool(self.free_seats),
            free_seats=self.free_seats if known else (),
            yours=known and self.seats_person(person),
            needs_newer=not known,
        )


def _seat_view(seat: SeatAdvert) -> SeatView:
    level = seat.level if seat.level in get_args(Level) else "normal"
    fields: dict[str, Any] = asdict(seat) | {"level": level}
    return SeatView(**fields)


class Directory:
    def __init__(self, world: World) -> None:
        self._world, self._person = world, world.signer.key.hex()
        self.adverts: dict[bytes, Advert] = {}
        self.tables: dict[bytes, Found] = {}
        self.open_tables: list[Found] = []
        self.people: tuple[Nearby, ...] = ()
        self.listings: tuple[Listing, ...] = ()
        self._invited: dict[bytes, bytes] = {}  # by whom, to which table
        self._shunned: dict[bytes, tuple[float, TableAdvert]] = {}
        self._read: dict[bytes, Advert | None] = {}

    def refresh(self) -> None:
        neighbours, before = self._world.network.neighbours, self._read
        self._read = {
            n.advert: before.get(n.advert) or _read(n.advert) for n in neighbours.values()
        }
        read = ((key, self._read[neighbours[key].advert]) for key in sorted(neighbours))
        self.adverts = {key: advert for key, advert in read if advert and advert.name}
        self._invited = {key: table for key, table in self._invited.items() if key in self.adverts}
        self.tables = {}
        shown = [(key, advert.table) for key, advert in self.adverts.items() if advert.table]
        # The host's word comes last and so counts; before the start, nobody else's does.
        shown.sort(key=lambda each: (each[1].host == each[0], each[1].over, each[1].plays))
        for key, table in shown:
            if table.started or table.host == key:
                address = next(map(str, neighbours[key].addresses), "")
                self.tables[table.id] = Found(table, key, address)
        self._shunned = {
            table: (until, advert)
            for table, (until, advert) in self._shunned.items()
            if table in self.tables and (until == inf or advert == self.tables[table].table)
        }
        self.open_tables = [found for found in self.tables.values() if self._is_open(found.table)]
        self.listings = tuple(found.listing(self._person) for found in self.open_tables)
        names = all_apart(advert.name for advert in self.adverts.values())
        self.people = tuple(
            Nearby(
                id=key.hex(),
                name=name,
                portrait=advert.portrait,
                table=advert.table.name if advert.table else "",
                table_id=advert.table.id.hex() if advert.table else "",
            )
            for name, (key, advert) in zip(names, self.adverts.items(), strict=True)
        )

    def _is_open(self, table: TableAdvert) -> bool:
        """Not over, and not about to give way to another table of the same match."""
        twins = [f.table for f in self.tables.values() if f.table.match == table.match]
        if table.over:
            return False
        if not table.started:
            return table == min(
                (twin for twin in twins if not twin.stuck), key=seniority, default=table
            )
        branches = [twin for twin in twins if twin.started and are_branches(twin, table)]
        return table == max(branches, key=lambda t: (not t.stuck, t.laptops, t.id), default=table)

    def shun(self, table_id: bytes, until: float) -> None:
        """Pass a table by. Unless it is for good, any news of that table ends this."""
        if found := self.tables.get(table_id):
            self._shunned[table_id] = until, found.table

    def is_shunned(self, now: float, found: Found) -> bool:
        return found.table.id in self._shunned and now < self._shunned[found.table.id][0]

    def invited(self, peer: bytes, invite: Invite) -> None:
        if peer in self._world.network.neighbours:
            self._invited[peer] = invite.table

    def decline(self, table: str) -> None:
        self._invited = {key: to for key, to in self._invited.items() if to.hex() != table}

    @property
    def invitations(self) -> tuple[Invitation, ...]:
        return tuple(
            Invitation(name=self.adverts[key].name, table=self.tables[table].listing(self._person))
            for key, table in self._invited.items()
            if key in self.adverts and table in self.tables and not self.tables[table].table.over
        )


def are_branches(first: TableAdvert, second: TableAdvert) -> bool:
    """Whether their logs begin alike. Rooms that regrouped share a match id, but no log."""
    return [id for id, _ in first.lineage[:1]] == [id for id, _ in second.lineage[:1]] != []


def _read(data: bytes) -> Advert | None:
    """An advert with any text that is not plain is no advert."""
    try:
        advert = unpack(data, Advert)
    except BadFrame:
        return None
    names, table = [advert.name, advert.portrait], advert.table
    if table:
        if not is_plain(table.name, TABLE_NAME_LIMIT):
            return None
        if not all(_ID.fullmatch(seat.person) for seat in table.seats if seat and seat.person):
            return None
        names += [n for s in table.seats if s for n in (s.name, s.portrait, s.claimed_by)]
    return advert if all(is_plain(name, NAME_LIMIT) for name in names if name) else None
