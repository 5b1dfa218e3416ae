"""Finding a table: by name, or by agreeing with the others who look on who opens one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from lanhearts.net import Address
from lanhearts.node.lobby.directory import Directory, Found, seniority
from lanhearts.node.messages import Looking, TableAdvert
from lanhearts.node.ports import Network
from lanhearts.rules import Malformed, Rules
from lanhearts.table import events as ev
from lanhearts.views import Notice

SEARCH_S = 10.0
DISCOVERY_S = 0.8  # a machine that has just started has met its neighbours by then
EXCHANGE_S = 0.25  # adverts cross an existing link in less
DEFER_S = 3.0  # how long another is given to open the table

Verdict = Found | Notice | Literal["open"] | None


def satisfies(rules: Rules, chosen: Mapping[str, Any]) -> bool:
    """The same variant, and each of the other rules that were chosen."""
    has = rules.to_dict() | {"players": rules.players}
    return all(
        has.get(key) == value for key, value in ({"variant": "classic"} | {**chosen}).items()
    )


@dataclass
class ByName:
    wanted: str  # a name, an id or an address; empty for the only table there is
    password: str
    since: float
    looking = None

    def decide(self, now: float, lobby: Directory, network: Network, settled: bool) -> Verdict:
        found = lobby.open_tables
        address = Address.parse(self.wanted)
        peer = network.at(address) if address else None
        if self.wanted:
            advert = lobby.adverts.get(peer) if peer else None
            there = lobby.tables.get(advert.table.id) if advert and advert.table else None
            named = [each for each in found if self._names(each.table)]
            found = [there] if there and not there.table.over else named
        if len(found) == 1 and (self.wanted or settled):
            needs_password = found[0].table.private and not self.password
            return Notice("password-needed", found[0].table.name) if needs_password else found[0]
        if len(found) > 1:
            tables = (f"{each.table.name} ({each.address})" for each in found)
            return Notice("several-tables", self.wanted, ", ".join(tables))
        if now < self.since + SEARCH_S:
            return None
        return Notice("unreachable" if address and not peer else "no-such-table", self.wanted)

    def _names(self, table: TableAdvert) -> bool:
        wanted = self.wanted.casefold()
        by_id = len(wanted) >= 6 and table.id.hex().startswith(wanted)
        return by_id or table.name.casefold() == wanted


@dataclass
class Gathering:
    """Quick match, a rematch, or regrouping after a table's creator has gone."""

    opening: ev.Open  # the table to open, should it fall to us
    chosen: dict[str, Any]
    password: str
    person: str
    since: float
    may_open: bool = True
    after: bytes | None = None  # the table that we come from

    @property
    def looking(self) -> Looking | None:
        if not self.may_open:
            return None
        return Looking(match=self.opening.match, rules=self.chosen, private=self.opening.private)

    def decide(self, now: float, lobby: Directory, network: Network, settled: bool) -> Verdict:
        moved_to = [
            c.moved[1] for c in lobby.adverts.values() if c.moved and c.moved[0] == self.after
        ]
        suitable = [
            found
            for found in lobby.tables.values()
            if not lobby.is_shunned(now, found)
            and (found.table.id in moved_to or self.suits(found))
        ]
        if suitable:
            return min(
                suitable, key=lambda f: (not f.seats_person(self.person), seniority(f.table))
            )
        waited_s = now - self.since
        if not self.may_open:
            return Notice("table-closed") if waited_s > SEARCH_S else None
        if not settled or waited_s < EXCHANGE_S:
            return None
        others = ((key, advert.looking) for key, advert in lobby.adverts.items())
        defers = any(looking and self._defers_to(key, looking) for key, looking in others)
        return None if defers and waited_s < DEFER_S else "open"

    def suits(self, found: Found, people: int = 1) -> bool:
        table, opening = found.table, self.opening
        if table.over or table.private != opening.private:
            return False
        seated = found.seats_person(self.person)
        if not seated and (table.stuck or (self.may_open and found.free_seats < people)):
            return False
        if table.match == opening.match:
            return True
        return opening.quick and satisfies(table.rules, self.chosen)

    def _defers_to(self, key: bytes, other: Looking) -> bool:
        if other.private != self.opening.private or other.match != self.opening.match:
            return False
        try:
            theirs = Rules.from_dict(other.rules)
        except Malformed:
            return False
        if not satisfies(theirs, self.chosen):
            return False
        return key.hex() < self.person or not satisfies(Rules.from_dict(self.chosen), other.rules)
