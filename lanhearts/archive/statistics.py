"""One person's record in each game, added up from their results."""

import sqlite3
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from msgspec import Struct

from lanhearts.archive.past import Game
from lanhearts.archive.people import Person

BOT_PREFIX = "bot:"
TREND_MATCHES = 50


class Rival(Struct, frozen=True, kw_only=True):
    """How often we finished ahead of, level with and behind a person, or a level's best bot."""

    name: str  # for bots, their level
    bot: bool
    ahead: int
    level: int
    behind: int

    @property
    def met(self) -> int:
        return self.ahead + self.level + self.behind


class TrendPoint(Struct, frozen=True, kw_only=True):
    finished_at: float
    points_per_deal: float
    won: bool


class Statistics(Struct, frozen=True, kw_only=True):
    matches: int
    wins: int
    places: tuple[int, ...]  # how often first, second, ...
    deals: int
    points_per_deal: float
    queens: int
    moons: int
    clean_deals: int
    streak: int  # wins in a row, up to the latest match
    best_streak: int
    trend: tuple[TrendPoint, ...]  # the latest matches, oldest first
    rivals: tuple[Rival, ...]  # the most often met first


def statistics(
    db: sqlite3.Connection, ids: Sequence[str], people: Sequence[Person]
) -> dict[Game, Statistics]:
    """For each game that the holder of these ids has played, the most played first."""
    known = {each: person for person in people for each in person.ids}
    # Two ids of one person may have sat in one match. Its place is that of the one who played more.
    rows = db.execute(
        "SELECT game, results.finished_at, place, won, sum(deals), sum(points), sum(queens), "
        "sum(moons), sum(clean_deals), max(deals) FROM results JOIN matches USING (match, game) "
        f"WHERE person IN ({', '.join('?' * len(ids))}) GROUP BY match ORDER BY game, serial",
        ids,
    )
    games = [(key, [row[1:-1] for row in run]) for key, run in groupby(rows, lambda row: row[0])]
    games.sort(key=lambda game: -len(game[1]))
    return {
        Game.from_key(key): _of_game(Game.from_key(key), played, _rivals(db, ids, key, known))
        for key, played in games
    }


def _of_game(game: Game, rows: list[tuple[Any, ...]], rivals: tuple[Rival, ...]) -> Statistics:
    _, places, wins, deals, points, queens, moons, clean_deals = zip(*rows, strict=True)
    streaks = [sum(run) for _, run in groupby(wins)]
    return Statistics(
        matches=len(rows),
        wins=sum(wins),
        places=tuple(places.count(place) for place in range(1, game.sides + 1)),
        deals=sum(deals),
        points_per_deal=_average(sum(points), sum(deals)),
        queens=sum(queens),
        moons=sum(moons),
        clean_deals=sum(clean_deals),
        streak=streaks[-1],
        best_streak=max(streaks),
        trend=tuple(
            TrendPoint(finished_at=at, points_per_deal=_average(cost, dealt), won=bool(won))
            for at, _, won, dealt, cost, *_ in rows[-TREND_MATCHES:]
            if dealt
        ),
        rivals=rivals,
    )


def _average(points: int, deals: int) -> float:
    return round(points / deals, 2) if deals else 0.0


def _rivals(
    db: sqlite3.Connection, ids: Sequence[str], game: str, known: Mapping[str, Person]
) -> tuple[Rival, ...]:
    rows = db.execute(
        "SELECT rival, match, outcome FROM meetings "
        f"WHERE person IN ({', '.join('?' * len(ids))}) AND game = ? ORDER BY rival",
        (*ids, game),
    )
    met: dict[tuple[str, bool], dict[str, int]] = {}
    for other, match, outcome in rows:
        bot = other.startswith(BOT_PREFIX)
        if bot or (other in known and other not in ids):
            name = other.removeprefix(BOT_PREFIX) if bot else known[other].name
            outcomes = met.setdefault((name, bot), {})
            outcomes[match] = min(outcome, outcomes.get(match, 1))  # a match counts once
    rivals = (rival(*who, list(outcomes.values())) for who, outcomes in met.items())
    return tuple(sorted(rivals, key=lambda each: -each.met))


def rival(name: str, bot: bool, outcomes: Sequence[int]) -> Rival:
    ahead, level, behind = map(outcomes.count, (1, 0, -1))
    return Rival(name=name, bot=bot, ahead=ahead, level=level, behind=behind)
