"""What a finished deal does to the scores, and when the match ends."""

from collections.abc import Sequence
from dataclasses import dataclass

from lanhearts.rules.deal import Deal
from lanhearts.rules.house import NO_TRICKS_POINTS, Rules


@dataclass(frozen=True)
class Outcome:
    scores: tuple[int, ...]  # after the deal
    winners: tuple[int, ...]  # empty while the match goes on
    shooter: int | None = None
    sun: bool = False


def outcome(deal: Deal, number: int, scores: Sequence[int]) -> Outcome:
    """Score a finished deal, the `number`th of its match, onto the scores before it."""
    if deal.phase != "over":
        raise ValueError("only a finished deal has an outcome")
    result = _scored(deal, number, scores, subtract=deal.rules.moon == "subtract")
    if deal.rules.moon == "safe" and result.winners and result.shooter not in result.winners:
        return _scored(deal, number, scores, subtract=True)
    return result


def _scored(deal: Deal, number: int, scores: Sequence[int], subtract: bool) -> Outcome:
    rules, seats = deal.rules, range(deal.rules.players)
    shooter = min(deal.takers) if len(deal.takers) == 1 else None
    sun = rules.sun and all(trick.winner == shooter for trick in deal.tricks)

    counted = [
        sum(v for v in map(rules.value, deal.taken(seat)) if v < 0 or shooter is None)
        for seat in seats
    ]
    gains = [sum(counted[partner] for partner in rules.side(seat)) for seat in seats]
    if shooter is not None:
        moon = rules.moon_points * (2 if sun else 1)
        for seat in seats:
            if not subtract and seat not in rules.side(shooter):
                gains[seat] += moon
            if subtract and seat in rules.side(shooter):
                gains[seat] -= moon
    elif rules.no_tricks_bonus:
        for seat in deal.trickless:
            gains[seat] += NO_TRICKS_POINTS
    after = [score + gain for score, gain in zip(scores, gains, strict=True)]
    if rules.exact_reset:
        after = [score // 2 if score == rules.goal else score for score in after]
    return Outcome(tuple(after), _winners(rules, number, after), shooter, sun)


def forfeit(rules: Rules, number: int, scores: Sequence[int], seats: Sequence[int]) -> Outcome:
    """A deal spoilt by cheating: these seats take a moon's worth, the others nothing."""
    losers = {partner for seat in seats for partner in rules.side(seat)}
    after = [score + rules.moon_points * (seat in losers) for seat, score in enumerate(scores)]
    return Outcome(tuple(after), _winners(rules, number, after))


def _winners(rules: Rules, number: int, scores: Sequence[int]) -> tuple[int, ...]:
    ended = number >= rules.deals if rules.deals else max(scores) >= rules.goal
    lowest = tuple(seat for seat, score in enumerate(scores) if score == min(scores))
    tied = lowest != rules.side(lowest[0])
    return lowest if ended and not (tied and rules.ties == "play-on") else ()
