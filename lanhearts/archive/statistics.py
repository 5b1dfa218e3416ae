"""One person's record in each game, added up from their results."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from msgspec import Struct

from lanhearts.archive.past import MATCH_RESULTS, Game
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
    rows = db.execute(
        "SELECT game, serial, finished_at, place, won, deals, points, queens, moons, clean_deals "
        f"FROM {MATCH_RESULTS} WHERE person IN ({', '.join('?' * len(ids))})",
        ids,
    ).fetchall()
    rows.sort()
    games = [(key, list(run)) for key, run in groupby(_each_once(rows, ids), itemgetter(0))]
    games.sort(key=lambda game: -len(game[1]))
    return {
        Game.from_key(key): _of_game(Game.from_key(key), played, _rivals(db, ids, key, known))
        for key, played in games
    }


def _each_once(rows: list[Any], ids: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """Two ids of one person may have sat in one match; its place is that of who played more."""
    if len(ids) == 1:
        yield from rows
        return
    for _, run in groupby(rows, itemgetter(1)):
        parts = list(run)
        totals = map(sum, zip(*(part[5:] for part in parts), strict=True))
        yield (*max(parts, key=itemgetter(5))[:5], *totals)


def _of_game(game: Game, rows: list[tuple[Any, ...]], rivals: tuple[Rival, ...]) -> Statistics:
    *_, places, wins, deals, points, queens, moons, clean_deals = zip(*rows, strict=True)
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
            for _, _, at, _, won, dealt, cost, *_ in rows[-TREND_MATCHES:]
            if dealt
        ),
        rivals=rivals,
    )


def _average(points: int, deals: int) -> float:
    return round(points / deals, 2) if deals else 0.0


def _rivals(
    db: sqlite3.Connection, ids: Sequence[str], game: str, known: Mapping[str, Person]
) -> tuple[Rival, ...]:
    # Several ids of one rival, or several bots of one level, are one meeting in a match.
    aliases = [(each, person.ids[0]) for each, person in known.items() if each != person.ids[0]]
    who = f"CASE rival {'WHEN ? THEN ? ' * len(aliases)} ELSE rival END" if aliases else "rival"
    rows = db.execute(
        "SELECT who, sum(worst > 0), sum(worst = 0), sum(worst < 0) FROM ("
        f"SELECT {who} AS who, min(outcome) AS worst FROM meetings "
        f"WHERE person IN ({', '.join('?' * len(ids))}) AND game = ? GROUP BY who, match"
        ") GROUP BY who ORDER BY count(*) DESC, who",
        (*chain(*aliases), *ids, game),
    )
    return tuple(
        Rival(
            name=known[other].name if other in known else other.removeprefix(BOT_PREFIX),
            bot=other not in known,
            ahead=ahead,
            level=level,
            behind=behind,
        )
        for other, ahead, level, behind in rows
        if other not in ids and (other in known or other.startswith(BOT_PREFIX))
    )
