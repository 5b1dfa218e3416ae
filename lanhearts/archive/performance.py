"""How one person did in one finished match."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from lanhearts.rules import Card, Deal, Rules, outcome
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
        deal, before = replace(result.position, rules=rules).replay(), result.position.scores
        self.deals += 1
        self.points += outcome(deal, result.position.deal, before).scores[seat] - before[seat]
        self.queens += Card.SQ in deal.taken(seat)
        self.moons += result.shooter == seat
        self.clean_deals += is_clean(result, deal, seat)


def played_out(result: DealResult) -> bool:
    position = result.position
    return result.cheat is None and len(position.plays) == len(position.rules.deck)


def is_clean(result: DealResult, deal: Deal, seat: int) -> bool:
    return result.shooter is None and not any(map(deal.rules.is_penalty, deal.taken(seat)))


def performance(view: TableView, person: str) -> Performance:
    """Of someone who sat. A deal spoilt by cheating counts only through the final score."""
    sat = [
        (result, seat)
        for result in view.results
        for seat, player in enumerate(result.players)
        if player.person == person
    ]
    last_seat = sat[-1][1]
    place = place_of(view.rules, view.results[-1].scores, last_seat)
    tally = Performance(last_seat, place, last_seat in view.winners)
    for result, seat in sat:
        if played_out(result):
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
