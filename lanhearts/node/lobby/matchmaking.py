"""Finding a table: by name, or by agreeing with the others who look on who opens one."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from lanhearts.net import Address
from lanhearts.node.lobby.directory import Directory, Found, seniority
from lanhearts.node.lobby.opening import regrouped
from lanhearts.node.messages import Looking, TableAdvert
from lanhearts.node.people import People
from lanhearts.node.ports import Network
from lanhearts.rules import Malformed, Rules
from lanhearts.table import events as ev
from lanhearts.table.state import State
from lanhearts.views import Notice

SEARCH_S = 10.0
DISCOVERY_S = 0.8  # a machine that has just started has met its neighbours by then
NAMESAKES_S = 1.5  # and even the slower ones, whose table may have the name that it looks for
EXCHANGE_S = 0.25  # adverts cross an existing link in less
DEFER_S = 3.0  # how long another is given to open the table
OWN_SEAT_S = 3.0  # how long Resume, with no match saved, looks for a seat that is kept for us

Verdict = Found | Notice | ev.Open2 | None  # a first event, if we are to open the table


def satisfies(rules: Rules, chosen: Mapping[str, Any]) -> bool:
    """The same variant, and each of the other rules that were chosen."""
    has = asdict(rules) | {"target": rules.goal}
    return all(
        has.get(key) == value for key, value in ({"variant": "classic"} | {**chosen}).items()
    )


@dataclass
class ByName:
    wanted: str  # a name, an id or an address; empty for the only table there is
    password: str
    since: float
    looking = None

    def decide(self, now: float, lobby: Directory, network: Network) -> Verdict:
        address = Address.parse(self.wanted)
        peer = network.at(address) if address else None
        advert = lobby.adverts.get(peer) if peer else None
        there = advert.table.id if advert and advert.table else None
        tables = [each for each in lobby.tables.values() if not each.table.over]
        exact = [each for each in tables if each.table.id == there or self._is_id_of(each.table)]
        wanted = self.wanted.casefold()
        named = [each for each in lobby.open_tables if wanted in ("", each.table.name.casefold())]
        found = exact or named
        if len(found) == 1 and (exact or now >= NAMESAKES_S):
            table = found[0].table
            if not found[0].rules:
                return Notice("other-version", table.name, "newer")
            return (
                Notice("password-needed", table.name)
                if table.private and not self.password
                else found[0]
            )
        if len(found) > 1:
            names = (f"{each.table.name} ({each.address})" for each in found)
            return Notice("several-tables", self.wanted, ", ".join(names))
        if now < self.since + SEARCH_S:
            return None
        return Notice("unreachable" if address and not peer else "no-such-table", self.wanted)

    def _is_id_of(self, table: TableAdvert) -> bool:
        return len(self.wanted) >= 6 and table.id.hex().startswith(self.wanted.casefold())


@dataclass
class OwnSeat(ByName):
    """For a game that died before its match was saved: in the waiting room, or at the Start."""

    person: str

    def decide(self, now: float, lobby: Directory, network: Network) -> Verdict:
        if ours := [each for each in lobby.open_tables if each.seats_person(self.person)]:
            return ByName(ours[0].table.id.hex(), self.password, now).decide(now, lobby, network)
        return Notice("nothing-to-resume") if now >= self.since + OWN_SEAT_S else None


@dataclass
class Gathering:
    """Quick match, or regrouping after a table's creator has gone."""

    opening: ev.Open2  # the table to open, should it fall to us
    chosen: dict[str, Any]
    password: str
    person: str
    since: float
    may_open: bool = True
    after: bytes | None = None  # the table that we come from
    patience_s: float = SEARCH_S  # of one who may not open it

    @property
    def looking(self) -> Looking | None:
        if not self.may_open:
            return None
        first = self.opening
        return Looking(
            match=first.match, rules=self.chosen, private=first.private, format=first.format
        )

    def decide(self, now: float, lobby: Directory, network: Network) -> Verdict:
        moved_to = [
            c.moved[1] for c in lobby.adverts.values() if c.moved and c.moved[0] == self.after
        ]
        suitable = [
            found
            for found in lobby.tables.values()
            if not lobby.is_shunned(now, found)
            and found.rules
            and (found.table.id in moved_to or self.suits(found))
        ]
        if suitable:
            return min(
                suitable, key=lambda f: (not f.seats_person(self.person), seniority(f.table))
            )
        waited_s = now - self.since
        if not self.may_open:
            return Notice("table-closed") if waited_s > self.patience_s else None
        if now < DISCOVERY_S or waited_s < EXCHANGE_S:
            return None
        others = ((key, advert.looking) for key, advert in lobby.adverts.items())
        defers = any(looking and self._defers_to(key, looking) for key, looking in others)
        return None if defers and waited_s < DEFER_S else self.opening

    def senior_room(self, now: float, lobby: Directory, own: TableAdvert) -> Found | None:
        """The table that our waiting room should give way to, if one has room for us all."""
        people = [seat.person for seat in own.seats if seat and seat.person]
        for found in sorted(lobby.tables.values(), key=lambda each: seniority(each.table)):
            newcomers = sum(not found.seats_person(person) for person in people)
            fits = self.suits(found, newcomers) and not found.table.stuck
            if (
                fits
                and seniority(found.table) < seniority(own)
                and not lobby.is_shunned(now, found)
            ):
                return found
        return None

    def suits(self, found: Found, people: int = 1) -> bool:
        table, opening = found.table, self.opening
        if table.over or table.private != opening.private or not found.rules:
            return False
        seated = found.seats_person(self.person)
        if not seated and (table.stuck or (self.may_open and len(found.free_seats) < people)):
            return False
        if table.format == 1 and not seated:  # there, a deal counts even if it cannot be audited
            return False
        tonight = opening.evening and table.evening == opening.evening
        if table.match == opening.match or (tonight and table.number >= opening.number):
            return True
        return opening.quick and satisfies(found.rules, self.chosen)

    def _defers_to(self, key: bytes, other: Looking) -> bool:
        if other.private != self.opening.private or other.match != self.opening.match:
            return False
        try:
            theirs = Rules.from_dict(other.rules)
        except Malformed:
            return False
        if not satisfies(theirs, self.chosen):
            return False
        if not satisfies(Rules.from_dict(self.chosen), other.rules):
            return other.format <= self.opening.format
        # The older version opens, since only the newer can sit at the other's table.
        return (other.format, key.hex()) < (self.opening.format, self.person)


def regathering(
    now: float, people: People, state: State, password: str, asked_for: dict[str, Any] | None
) -> Gathering:
    """How those in a waiting room would meet again. `asked_for` are a quick match's rules."""
    me = people.machine
    # Others sat down for these very rules. Alone, we are held only to what we asked for.
    chosen = state.rules.to_dict() | {"players": state.rules.players}
    alone = all(person.machine == me for person in state.people)
    if asked_for is not None and alone and not state.rule_changes:
        chosen = asked_for
    may_open = me in state.members or bool(people.seat_requests)
    return Gathering(regrouped(state, me), chosen, password, me.hex(), now, may_open, state.id)
