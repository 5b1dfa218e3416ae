"""Tonight's tally. Each table inherits it in its first event, so every screen has the same one."""

from lanhearts.table.events import LONGEST_TALLY, Tallied
from lanhearts.table.state import State


def tally(state: State) -> tuple[Tallied, ...]:
    """The best first. A match counts once it is closed, for those who had a seat at its end."""
    rows = {row.person: row for row in state.opened.tally}
    for number, seat in enumerate(state.seats):
        if (person := seat.person) and (state.closed or person.id in rows):
            before = rows.get(person.id, Tallied(person.id, "", "", 0, 0))
            matches = before.matches + state.closed
            wins = before.wins + (state.closed and number in state.winners)
            rows[person.id] = Tallied(person.id, person.name, person.portrait, matches, wins)
    ranked = sorted(rows.values(), key=lambda row: (-row.wins, row.matches, row.name))
    return tuple(ranked[:LONGEST_TALLY])
