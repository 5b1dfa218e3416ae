"""The household's table: matches, wins, a rating that allows for the opposition, head to head."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from msgspec import Struct

from lanhearts.archive.past import PastMatch
from lanhearts.archive.people import Person
from lanhearts.archive.statistics import Rival

FIRST_RATING = 1000
# Bots do not learn, so their ratings are fixed, and hold everyone else's to one scale.
BOT_RATINGS = {"easy": 800, "casual": 1000, "normal": 1400, "expert": 1550}
SETTLED_AFTER = 5  # matches
_POINTS_PER_MU = 20
_BOT_SIGMA = 1.0


class Standing(Struct, frozen=True, kw_only=True):
    name: str
    person: str
    own: bool
    portrait: str
    matches: int
    wins: int
    rating: int
    provisional: bool  # too few matches for the rating to say much
    rivals: tuple[Rival, ...]  # people only, the most often met first


def standings(matches: Iterable[PastMatch], people: Sequence[Person]) -> list[Standing]:
    """From matches, the oldest first. The highest rating comes first."""
    known = {each: person for person in people for each in person.ids}
    ratings, portraits = _Ratings(), {}
    played, wins = Counter[Person](), Counter[Person]()
    met: dict[Person, dict[Person, list[int]]] = {}
    for match in matches:
        seats = {}
        for seat, player in (*match.left, *enumerate(match.players)):
            if person := known.get(player.person or ""):
                seats[person], portraits[person] = seat, player.portrait
        played.update(list(seats))
        wins.update(person for person, seat in seats.items() if seat in match.winners)
        for (one, ours), (other, theirs) in permutations(seats.items(), 2):
            if match.side(ours) != match.side(theirs):
                lead = match.scores[theirs] - match.scores[ours]
                met.setdefault(one, {}).setdefault(other, []).append((lead > 0) - (lead < 0))
        # A seat counts for the last person in it, so that leaving does not spare a rating.
        ratings.rate(match, {seat: person for person, seat in seats.items()})
    rows = (
        Standing(
            name=person.name,
            person=person.ids[0],
            own=person.own,
            portrait=portraits[person],
            matches=count,
            wins=wins[person],
            rating=ratings.of(person),
            provisional=count < SETTLED_AFTER,
            rivals=_rivals(met.get(person, {})),
        )
        for person, count in played.items()
    )
    return sorted(rows, key=lambda row: (-row.rating, -row.wins, row.name))


def _rivals(met: Mapping[Person, list[int]]) -> tuple[Rival, ...]:
    rivals = (
        Rival(name=other.name, bot=False, ahead=n.count(1), level=n.count(0), behind=n.count(-1))
        for other, n in met.items()
    )
    return tuple(sorted(rivals, key=lambda each: (-each.met, each.name)))


class _Ratings:
    """Plackett-Luce, which takes a whole finishing order, ties and partners."""

    def __init__(self) -> None:
        from openskill.models import PlackettLuce, PlackettLuceRating  # only this page needs it

        self._model = PlackettLuce()
        self._people: dict[Person, PlackettLuceRating] = {}

    def of(self, person: Person) -> int:
        mu = self._people[person].mu if person in self._people else self._model.mu
        return round(FIRST_RATING + _POINTS_PER_MU * (mu - self._model.mu))

    def rate(self, match: PastMatch, people: Mapping[int, Person]) -> None:
        model, before = self._model, []
        for seat, player in enumerate(match.players):
            if seat in people:
                before.append(self._people.get(people[seat]) or model.rating())
            else:
                above = BOT_RATINGS.get(player.level, FIRST_RATING) - FIRST_RATING
                before.append(model.rating(model.mu + above / _POINTS_PER_MU, _BOT_SIGMA))
        sides = sorted({match.side(seat) for seat in range(len(before))})
        teams = [[before[seat] for seat in side] for side in sides]
        after = model.rate(teams, scores=[-match.scores[side[0]] for side in sides])
        for side, team in zip(sides, after, strict=True):
            for seat, rating in zip(side, team, strict=True):
                if seat in people:
                    self._people[people[seat]] = rating
