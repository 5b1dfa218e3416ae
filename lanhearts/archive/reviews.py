"""What the coach made of a person's latest matches. It is slow to work out, so it is kept."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from lanhearts.archive.past import MATCH_RESULTS, Game
from lanhearts.archive.people import Person
from lanhearts.views.advice import DealMistakes, MistakeKind

REVIEWED_MATCHES = 10


class Mistakes(msgspec.Struct, frozen=True, kw_only=True):
    deals: int  # that have been reviewed
    points_per_deal: float
    commonest: MistakeKind | None
    kinds: dict[MistakeKind, int]  # the commonest first
    unreviewed: int  # of the latest matches


def reviews(
    db: sqlite3.Connection, person: Person, game: Game
) -> Iterator[tuple[str, str, Sequence[DealMistakes] | None]]:
    """The id used, the match and its review if there is one yet, the latest first."""
    rows = db.execute(
        "SELECT person, match, CAST(reviews.summary AS BLOB) "
        f"FROM {MATCH_RESULTS} LEFT JOIN reviews USING (person, match) "
        f"WHERE person IN ({', '.join('?' * len(person.ids))}) AND game = ? "
        "ORDER BY serial DESC LIMIT ?",
        (*person.ids, game.key, REVIEWED_MATCHES),
    )
    for used, match, summary in rows.fetchall():
        deals = None
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            deals = msgspec.json.decode(summary or b"", type=list[DealMistakes])
        yield used, match, deals


def mistakes(db: sqlite3.Connection, person: Person, game: Game) -> Mistakes:
    found = [deals for _, _, deals in reviews(db, person, game)]
    deals = [deal for each in found for deal in each or ()]
    kinds = dict(Counter(kind for deal in deals for kind in deal.kinds).most_common())
    return Mistakes(
        deals=len(deals),
        points_per_deal=round(sum(deal.cost for deal in deals) / len(deals), 2) if deals else 0.0,
        commonest=next(iter(kinds), None),
        kinds=kinds,
        unreviewed=found.count(None),
    )
