"""How one person did in one finished match."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lanhearts.rules import Card, Rules, outcome
from lanhearts.views import DealResult, Player, TableView


@dataclass
class Performance:
    seat: int  # the last one they held
    place: int
    won: bool
    deals: int = 0
    points: int = 0
    queens: int = 0
    moons: int = 0
    clean_deals: int = 0

    def add(self, result: DealResult, seat: int) -> None:
        # An exact reset is luck of the score sheet, not of this deal's play.
        rules = replace(result.position.rules, exact_reset=False)
        deal = replace(result.position, rules=rules).replay()
        scored, taken = outcome(deal, 1, [0] * rules.players), deal.taken(seat)
        self.deals += 1
        self.points += scored.scores[seat]
        self.queens += Card.SQ in taken
        self.moons += scored.shooter == seat
        self.clean_deals += scored.shooter is None and not any(map(rules.is_penalty, taken))


def performance(view: TableView, person: str) -> Performance | None:
    """None if they never sat. A deal spoilt by cheating counts only through the final score."""
    sat = [
        (result, seat)
        for result in view.results
        for seat, player in enumerate(result.players)
        if player.person == person
    ]
    if not sat:
        return None
    last_seat = sat[-1][1]
    place = place_of(view.rules, view.results[-1].scores, last_seat)
    tally = Performance(last_seat, place, last_seat in view.winners)
    for result, seat in sat:
        if result.cheat is None and len(result.position.plays) == len(view.rules.deck):
            tally.add(result, seat)
    return tally


def place_of(rules: Rules, scores: tuple[int, ...], seat: int) -> int:
    """Equal scores share a place, and partners take up one between them."""
    return 1 + len(
        {rules.side(other) for other, score in enumerate(scores) if score < scores[seat]}
    )


def meetings(view: TableView, person: str, seat: int) -> Iterator[tuple[int, Player, int]]:
    """Each opponent's seat, who they were, and 1, 0 or -1 for ending ahead, level or behind."""
    scores = view.results[-1].scores
    last_sat = next(r for r in reversed(view.results) if r.players[seat].person == person)
    for other, player in enumerate(last_sat.players):
        if other not in view.rules.side(seat):
            yield other, player, (scores[seat] < scores[other]) - (scores[seat] > scores[other])
