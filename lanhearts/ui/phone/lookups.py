"""What a guest can ask for that takes time: the review of a deal, and the household's standings."""

import secrets
from dataclasses import dataclass

from lanhearts import coach, paths
from lanhearts.archive import Archive, Standing
from lanhearts.rules import Position, RulesError
from lanhearts.store import StoreError
from lanhearts.ui import archive_words, cast
from lanhearts.ui.phone.parts import Parts, own_seat_in
from lanhearts.ui.words import coach as coach_words
from lanhearts.views import Player, TableView
from lanhearts.views.advice import SHOWN_MISTAKES, ReviewItem


@dataclass
class Review:
    deal: int  # its place on the score sheet, from 0
    position: Position
    seat: int
    items: list[ReviewItem] | None = None  # None while the coach is thinking

    @classmethod
    def of(cls, view: TableView, deal: int) -> "Review | None":
        """Only of a finished deal that the viewer played."""
        if deal not in range(len(view.results)):
            return None
        result = view.results[deal]
        if (seat := own_seat_in(result, view)) is None:
            return None
        return cls(deal, result.position, seat)

    def is_like(self, other: "Review") -> bool:
        return (self.deal, self.position, self.seat) == (other.deal, other.position, other.seat)

    def find(self) -> list[ReviewItem]:
        try:
            return coach.review(self.position, self.seat)[:SHOWN_MISTAKES]
        except RulesError:
            return []

    def found(self, items: list[ReviewItem]) -> None:
        self.items = items

    def practice(self, item: int, player: Player) -> coach.Practice | None:
        if item not in range(len(items := self.items or [])):
            return None
        index, seed = items[item].index, secrets.randbits(32)
        return coach.Practice.from_review(
            self.position, self.seat, index, player, "casual", seed=seed
        )

    def part(self) -> Parts:
        return {"deal": self.deal, "items": self.items and list(map(self._item, self.items))}

    def _item(self, item: ReviewItem) -> Parts:
        players, index = self.position.rules.players, item.index
        lying = () if index is None else self.position.plays[index - index % players : index]
        return {
            "trick": None if index is None else index // players + 1,
            "lying": [play.card for play in lying],
            "played": item.played,
            "better": item.better,
            "cost": coach_words.cost(item),
            "verdict": coach_words.verdict(item),
        }


@dataclass
class Standings:
    rows: list[Standing]
    trouble: str = ""

    @classmethod
    def read(cls, person: str) -> "Standings":
        try:
            return cls(Archive.of(paths.home(), person).standings())
        except StoreError as error:
            return cls([], str(error))

    def part(self) -> Parts:
        rows = [
            {
                "rank": rank,
                "name": row.name,
                "picture": cast.portrait(
                    Player(name=row.name, person=row.person, portrait=row.portrait)
                ),
                "figures": archive_words.standing_figures(row),
                "rivals": archive_words.head_to_head(row.rivals),
            }
            for rank, row in zip(archive_words.ranks(self.rows), self.rows, strict=True)
        ]
        notes = [archive_words.rating_note()]
        notes += [archive_words.provisional_note()] * any(row.provisional for row in self.rows)
        note = self.trouble or " ".join(notes)
        return {"headings": archive_words.standing_headings(), "rows": rows, "note": note}
