"""One person's record in each game, added up from their results."""

import sqlite3
from itertools import groupby

from msgspec import Struct

from lanhearts.archive.past import Game
from lanhearts.rules import VARIANTS

BOT_PREFIX = "bot:"
TREND_MATCHES = 50


class Rival(Struct, frozen=True, kw_only=True):
    """How often we finished ahead of, level with and behind a person or a level of bot."""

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


def statistics(db: sqlite3.Connection, person: str) -> dict[Game, Statistics]:
    """For each game that this person has played, the most played first."""
    keys = db.execute(
        "SELECT game FROM results WHERE person = ? GROUP BY game ORDER BY count(*) DESC, game",
        (person,),
    )
    games = [Game.from_key(key) for (key,) in keys.fetchall()]
    return {game: _of_game(db, person, game) for game in games}


def _of_game(db: sqlite3.Connection, person: str, game: Game) -> Statistics:
    rows = db.execute(
        "SELECT finished_at, place, won, deals, points, queens, moons, clean_deals FROM results "
        "WHERE person = ? AND game = ? ORDER BY finished_at",
        (person, game.key),
    ).fetchall()
    _, places, wins, deals, points, queens, moons, clean_deals = zip(*rows, strict=True)
    streaks = [sum(run) for _, run in groupby(wins)]
    partners = game.variant in VARIANTS and VARIANTS[game.variant].partners
    sides = 2 if partners else game.players
    return Statistics(
        matches=len(rows),
        wins=sum(wins),
        places=tuple(places.count(place) for place in range(1, sides + 1)),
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
        rivals=_rivals(db, person, game),
    )


def _average(points: int, deals: int) -> float:
    return round(points / deals, 2) if deals else 0.0


def _rivals(db: sqlite3.Connection, person: str, game: Game) -> tuple[Rival, ...]:
    rows = db.execute(
        "SELECT rival, (SELECT name FROM people WHERE people.person = rival), "
        "sum(outcome > 0), sum(outcome = 0), sum(outcome < 0) FROM meetings "
        "WHERE person = ? AND game = ? GROUP BY rival ORDER BY count(*) DESC, rival",
        (person, game.key),
    )
    return tuple(
        Rival(
            name=name or rival.removeprefix(BOT_PREFIX),
            bot=rival.startswith(BOT_PREFIX),
            ahead=ahead,
            level=level,
            behind=behind,
        )
        for rival, name, ahead, level, behind in rows
    )
