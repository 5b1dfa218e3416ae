"""Whether another table carries on the match of one that is stuck."""

from lanhearts.node.lobby.directory import Directory, Found
from lanhearts.table.state import State


def successor(now: float, lobby: Directory, state: State) -> Found | None:
    """The latest table of this match that, by its advert, has every deal that we have scored."""
    later = {
        (table.generation, table.id): found
        for found in lobby.tables.values()
        if (table := found.table).match == state.match
        and table.private == state.opened.private
        and table.inherited >= len(state.results)
        and not lobby.is_shunned(now, found)
    }
    rank = max(later, default=(0, b""))
    return later[rank] if rank > (state.generation, state.id) else None


def carries_on(child: State, parent: State) -> bool:
    """Anyone can write an advert, so the log must bear it out before we give up the parent."""
    ours = [result.scores for result in parent.results]
    theirs = [result.scores for result in child.results[: len(ours)]]
    by_one_of_us = not child.founders.isdisjoint(parent.names)
    return theirs == ours and child.match == parent.match and by_one_of_us
