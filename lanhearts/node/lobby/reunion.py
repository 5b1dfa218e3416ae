"""Brings the branches of one match back to one table."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from msgspec.structs import replace

from lanhearts.node.lobby.directory import Directory, are_branches
from lanhearts.node.messages import LONGEST_LINEAGE, Finished, Lineage, TableAdvert
from lanhearts.table.log import Log
from lanhearts.table.state import State
from lanhearts.views import OtherTable


@dataclass(frozen=True)
class Destination:
    table_id: bytes
    via: frozenset[bytes]
    finished: Log | None = None  # its whole log, if the match is over
    at_any_cost: bool = False  # deals that were scored here may be given up


def lineage(state: State) -> Lineage:
    tables = [*((each.id, each.scored) for each in state.ancestors), (state.id, len(state.results))]
    return (tables[0], *tables[1:][1 - LONGEST_LINEAGE :])


def deals_lost(ours: Lineage, theirs: Lineage) -> int:
    """How many of our scored deals the other table lacks."""
    scored = dict(theirs)
    shared = [min(deals, scored[table]) for table, deals in ours if table in scored]
    return ours[-1][1] - max(shared, default=0)


def carries_on(theirs: State, ours: State, at_any_cost: bool) -> bool:
    """Anyone can write an advert, so the log must bear it out before we give up our table."""
    same_match = lineage(theirs)[0][0] == lineage(ours)[0][0]
    by_one_of_us = not theirs.founders.isdisjoint(ours.names)
    holds_our_deals = theirs.results[: len(ours.results)] == ours.results
    return same_match and by_one_of_us and (at_any_cost or holds_our_deals)


def _rank(table: TableAdvert, other: TableAdvert) -> tuple[bool, int, bool, bytes]:
    """Each part changes seldom, so that a question on a screen stays the same question."""
    return not table.stuck, table.laptops, deals_lost(table.lineage, other.lineage) > 0, table.id


def _plays_in_company(own: TableAdvert) -> bool:
    """One laptop that went on alone must not end the deal of several without their say."""
    return not own.stuck and own.laptops > 1


def _is_heeded(machine: bytes, state: State, own: TableAdvert) -> bool:
    """A stranger's advert must not draw anyone from a table that runs."""
    return own.stuck or machine in state.names


class Reunion:
    """One machine's part, while it is at one table. Its adverts say where it wants to go."""

    def __init__(
        self,
        me: bytes,
        directory: Directory,
        stored: Collection[bytes],
        fetch: Callable[[float, bytes, Finished], Log | None],
        distrusted: Collection[bytes],
    ) -> None:
        self._me, self._directory, self._fetch = me, directory, fetch
        self._stored, self._distrusted = stored, distrusted  # ids of tables
        self.other_table: OtherTable | None = None
        self._agreed = False  # a person has pressed for it
        self._moving_to: bytes | None = None
        self._expecting: tuple[bytes, ...] = ()

    def agree(self) -> None:
        self._agreed = True

    def announce(self, state: State, own: TableAdvert) -> TableAdvert:
        parent = state.ancestors[-1].id if self._may_return(state) else None
        return replace(
            own, may_return_to=parent, moving_to=self._moving_to, expecting=self._expecting
        )

    def has_news(self, now: float, state: State, own: TableAdvert) -> bool:
        return bool(self._branches(now, own) or self._finisher(state, own))

    def _branches(self, now: float, own: TableAdvert) -> dict[bytes, TableAdvert]:
        """By machine: the other tables of our match, as their players show them."""
        directory = self._directory
        return {
            key: table
            for key, advert in directory.adverts.items()
            if (table := advert.table) and table.id != own.id and table.started and table.plays
            if are_branches(table, own) and table.private == own.private and not table.over
            if not directory.is_shunned(now, directory.tables[table.id])
        }

    def consider(
        self, now: float, state: State, own: TableAdvert, asks: bool
    ) -> Destination | None:
        """Where to go now, if anywhere. `asks` is false where nobody would answer a question."""
        self.other_table, self._moving_to, self._expecting = None, None, ()
        others = self._branches(now, own)
        finisher = self._finisher(state, own)
        log = self._fetch(now, *finisher) if finisher else None
        if finisher and log and log.state and carries_on(log.state, state, at_any_cost=True):
            return self._take_the_ending(own, finisher[0], log, log.state, asks)
        if back := self._keepers_who_are_back(state, own, others):
            return self._return(state.ancestors[-1].id, own, back)
        if others:
            return self._rank_against(state, own, others, asks)
        self._agreed = False
        return None

    def _may_move(self, other: OtherTable, asks: bool, table: bytes) -> bool:
        costs = other.deals_lost or other.drops_deal
        return self._agreed or (table not in self._distrusted and not (costs and asks))

    def _finisher(self, state: State, own: TableAdvert) -> tuple[bytes, Finished] | None:
        """A neighbour that says that our match is over. One at our own table brings us the end."""
        for key, advert in self._directory.adverts.items():
            done, here = advert.finished, advert.table and advert.table.id == own.id
            ours = done and done.lineage and done.lineage[0][0] == own.lineage[0][0]
            if done and ours and not here and _is_heeded(key, state, own):
                return key, done
        return None

    def _take_the_ending(
        self, own: TableAdvert, via: bytes, log: Log, theirs: State, asks: bool
    ) -> Destination | None:
        self.other_table = OtherTable(
            names=self._names([via]),
            ahead=True,
            deals_lost=deals_lost(own.lineage, lineage(theirs)),
            drops_deal=_plays_in_company(own),
            finished=True,
        )
        if not self._may_move(self.other_table, asks, theirs.id):
            return None
        return Destination(theirs.id, frozenset([via]), log, self._agreed or not asks)

    def _keepers_who_are_back(
        self, state: State, own: TableAdvert, others: dict[bytes, TableAdvert]
    ) -> dict[bytes, TableAdvert]:
        """Empty unless all of the dropped deal's keepers can take it up again.

        So a blip costs nothing, and going offline buys no new cards.
        """
        if not self._may_return(state):
            return {}
        parent, adverts = state.ancestors[-1], self._directory.adverts
        here = {key: a.table for key, a in adverts.items() if a.table and a.table.id == own.id}
        back = {
            key: table
            for key, table in (here | others).items()
            if key in parent.keepers and parent.id in (table.id, table.may_return_to)
        }
        return back if {self._me, *back} == set(parent.keepers) else {}

    def _may_return(self, state: State) -> bool:
        if not state.ancestors or len(state.results) > state.ancestors[-1].scored:
            return False
        parent = state.ancestors[-1]
        known = parent.id in self._stored and parent.id not in self._distrusted
        return known and self._me in parent.keepers

    def _return(
        self, parent: bytes, own: TableAdvert, back: dict[bytes, TableAdvert]
    ) -> Destination | None:
        self._moving_to = parent
        self.other_table = OtherTable(names=self._names(back), ahead=True)
        agreed = (
            own.id in table.expecting if table.id == parent else table.moving_to == parent
            for table in back.values()
        )
        return Destination(parent, frozenset(back)) if all(agreed) else None

    def _rank_against(
        self, state: State, own: TableAdvert, others: dict[bytes, TableAdvert], asks: bool
    ) -> Destination | None:
        tables = self._directory.tables
        if own.id in tables and not tables[own.id].table.stuck and tables[own.id].table.host:
            own = replace(own, stuck=False)  # our table runs, and we are about to be linked to it
        returning = {
            t.id for t in others.values() if t.moving_to and t.moving_to == t.may_return_to
        }
        heeded = {table.id for key, table in others.items() if _is_heeded(key, state, own)}
        best = own
        # A spectator stays for as long as there is something to watch.
        for table_id in sorted(heeded - returning) if own.plays or own.stuck else ():
            in_sight = sum(table.id == table_id for table in others.values())
            table = tables[table_id].table
            table = replace(table, laptops=min(table.laptops, in_sight))
            if not table.stuck and _rank(table, best) > _rank(best, table):
                best = table
        if best is own:
            coming = {table.id for table in others.values() if table.moving_to == own.id}
            self._expecting = tuple(sorted(coming))[:8] if own.plays else ()
            self.other_table = OtherTable(names=self._names(others), ahead=False)
            return None
        there = [key for key, table in others.items() if table.id == best.id]
        lost = deals_lost(own.lineage, best.lineage)
        self.other_table = OtherTable(
            names=self._names(there), ahead=True, deals_lost=lost, drops_deal=_plays_in_company(own)
        )
        if not self._may_move(self.other_table, asks, best.id):
            return None
        self._moving_to = best.id
        # Waiting for the other side's word keeps two tables from swapping places.
        if own.plays and not any(own.id in others[key].expecting for key in there):
            return None
        return Destination(best.id, frozenset(there), at_any_cost=self._agreed or not asks)

    def _names(self, machines: Collection[bytes]) -> tuple[str, ...]:
        return tuple(self._directory.adverts[key].name for key in machines)
