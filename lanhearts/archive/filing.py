"""Puts a finished match into the history and the statistics, once."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

import msgspec

from lanhearts.archive.past import Game, PastMatch, record_path
from lanhearts.archive.performance import meetings, performance
from lanhearts.archive.statistics import BOT_PREFIX
from lanhearts.store import Store
from lanhearts.text import NAME_LIMIT, TABLE_NAME_LIMIT, plain
from lanhearts.views import Player, TableView


def file_match(
    store: Store,
    view: TableView,
    record: bytes,
    people: Sequence[tuple[str, str]],
    finished_at: float,
) -> None:
    """File a match that is over. Raises `StoreError`, and may then simply be called again.

    `people` are the ids and names of this machine's player and then of its guests. Everyone who
    sat for a deal gets statistics. Of several endings of one match, the first to be filed stands.
    """
    if not view.results:
        return
    if store.folder is not None:
        store.keep_file(record_path(store.folder, view.match), record)
    with store.transaction() as db:
        if db.execute("SELECT 1 FROM matches WHERE match = ?", (view.match,)).fetchall():
            return
        (serial,) = db.execute("SELECT coalesce(max(serial), 0) + 1 FROM matches").fetchone()
        add_match(db, view, people[0][0] if people else "", finished_at, serial)
        for person, name in sitters(view).items():
            note_person(db, person, name, "other", finished_at)
        for order, (person, name) in enumerate(people):
            if order == 0 or person in sitters(view):
                note_person(db, person, name, "guest" if order else "own", finished_at)


def sitters(view: TableView) -> dict[str, str]:
    """The id and last name of each person who sat for a deal."""
    return {p.person: p.name for result in view.results for p in result.players if p.person}


def add_match(db: sqlite3.Connection, view: TableView, own: str, at: float, serial: int) -> None:
    game, summary = Game.of(view.rules).key, msgspec.json.encode(_summary(view, own, at)).decode()
    row = view.match, at, game, summary, serial
    db.execute("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?)", row)
    file = record_path(Path(), view.match).name
    db.execute("INSERT OR REPLACE INTO read_records VALUES (?, '')", (file,))
    for person in sitters(view):
        done = performance(view, person)
        counts = done.deals, done.points, done.queens, done.moons, done.clean_deals
        db.execute(
            "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (person, game, at, view.match, done.place, done.won, *counts),
        )
        db.executemany(
            "INSERT OR REPLACE INTO meetings VALUES (?, ?, ?, ?, ?, ?)",
            (
                (person, game, rival.person or BOT_PREFIX + rival.level, view.match, seat, outcome)
                for seat, rival, outcome in meetings(view, person, done.seat)
            ),
        )


def note_person(db: sqlite3.Connection, person: str, name: str, role: str, at: float) -> None:
    db.execute(
        "INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (person) DO UPDATE SET "
        "name = excluded.name, seen_at = excluded.seen_at, "
        "role = CASE excluded.role WHEN 'other' THEN role ELSE excluded.role END",
        (person, plain(name, NAME_LIMIT), role, at),
    )


def _summary(view: TableView, own: str, finished_at: float) -> PastMatch:
    last = view.results[-1]
    done = performance(view, own) if own in sitters(view) else None
    sat = [(seat, p) for result in view.results for seat, p in enumerate(result.players)]
    stayed = {None, *(player.person for player in last.players)}
    left = {p.person: (seat, _plain(p)) for seat, p in sat if p.person not in stayed}
    return PastMatch(
        id=view.match,
        name=plain(view.name, TABLE_NAME_LIMIT),
        finished_at=finished_at,
        rules=view.rules.to_dict(),
        players=tuple(map(_plain, last.players)),
        left=tuple(left.values()),
        scores=last.scores,
        winners=view.winners,
        deals=len(view.results),
        you=done.seat if done else None,
        place=done.place if done else None,
        tally=view.tally if len(view.tally) > 1 else (),
    )


def _plain(player: Player) -> Player:
    return msgspec.structs.replace(player, name=plain(player.name, NAME_LIMIT))
