"""Tells a table who came, went or was replaced."""

from collections.abc import Iterator

from lanhearts.table.state import State
from lanhearts.views import Notice


def between(before: State, after: State) -> Iterator[Notice]:
    was = {seat.person.id: seat for seat in before.seats if seat.person}
    yield from (Notice("left-seat", p.name) for p in before.people if after.seat_of(p.id) is None)
    for number, seat in enumerate(after.seats):
        if (person := seat.person) is None:
            continue
        old = was.get(person.id)
        if old is None or old.person is None:
            replaced = before.player(number).name if before.started else ""
            yield Notice("sat-down", person.name, replaced)
            continue
        if old.person.name != person.name:
            yield Notice("renamed", person.name, old.person.name)
        if old.person.browsers < person.browsers:
            yield Notice("new-browser", person.name)
        if after.started and before.is_away(old) != after.is_away(seat):
            yield Notice("bot-stands-in" if after.is_away(seat) else "came-back", person.name)
    if before.rules != after.rules:
        yield Notice("rules-changed")
