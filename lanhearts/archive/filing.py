"""Puts a finished match into the history and the statistics, once."""

import sqlite3
from collections.abc import Sequence

import msgspec

from lanhearts.archive.past import Game, PastMatch, record_path
from lanhearts.archive.performance import Performance, meetings, performance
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

    `people` are the ids and names of this machine's player and then of its guests; those who sat
    get statistics. Of several endings of one match, the first to be filed stands.
    """
    if not view.results:
        return
    done = {person: performance(view, person) for person, _ in people}
    past = _summary(view, done[people[0][0]] if people else None, finished_at)
    if store.folder is not None:
        store.keep_file(record_path(store.folder, view.match), record)
    with store.transaction() as db:
        row = view.match, finished_at, past.game.key, msgspec.json.encode(past).decode()
        db.execute(
            "INSERT OR IGNORE INTO matches "
            "SELECT ?, ?, ?, ?, coalesce(max(serial), 0) + 1 FROM matches",
            row,
        )
        for player in dict.fromkeys(p for result in view.results for p in result.players):
            if player.person is not None:
                _note_person(db, player.person, player.name, "other", finished_at)
        for order, (person, name) in enumerate(people):
            tally = done[person]
            if tally or order == 0:
                _note_person(db, person, name, "guest" if order else "own", finished_at)
            if tally:
                _add_result(db, view, person, tally)


def _summary(view: TableView, own: Performance | None, finished_at: float) -> PastMatch:
    last = view.results[-1]
    return PastMatch(
        id=view.match,
        name=plain(view.name, TABLE_NAME_LIMIT),
        finished_at=finished_at,
        rules=view.rules.to_dict(),
        players=tuple(
            Player(name=plain(p.name, NAME_LIMIT), person=p.person, level=p.level)
            for p in last.players
        ),
        scores=last.scores,
        winners=view.winners,
        deals=len(view.results),
        you=own.seat if own else None,
        place=own.place if own else None,
    )


def _note_person(db: sqlite3.Connection, person: str, name: str, role: str, at: float) -> None:
    db.execute(
        "INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (person) DO UPDATE SET "
        "name = excluded.name, seen_at = excluded.seen_at, "
        "role = CASE excluded.role WHEN 'other' THEN role ELSE excluded.role END",
        (person, plain(name, NAME_LIMIT), role, at),
    )


def _add_result(db: sqlite3.Connection, view: TableView, person: str, done: Performance) -> None:
    game = Game.of(view.rules).key
    counts = done.deals, done.points, done.queens, done.moons, done.clean_deals
    # The time is that of the first filing, so a second one meets the same key and adds nothing.
    added = db.execute(
        "INSERT OR IGNORE INTO results "
        "SELECT ?, game, finished_at, match, ?, ?, ?, ?, ?, ?, ? FROM matches WHERE match = ?",
        (person, done.place, done.won, *counts, view.match),
    )
    if added.rowcount:
        db.executemany(
            "INSERT OR IGNORE INTO meetings VALUES (?, ?, ?, ?, ?, ?)",
            (
                (person, game, rival.person or BOT_PREFIX + rival.level, view.match, seat, outcome)
                for seat, rival, outcome in meetings(view, person, done.seat)
            ),
        )
