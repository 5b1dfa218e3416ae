"""The cards that win or lose the match for certain, by arithmetic on the score sheet.

Whatever is still unplayed is allowed to go to any seat. So a verdict is never wrong, though a
search may prove more.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from lanhearts.bots.turn import Turn
from lanhearts.rules import Card, Hand
from lanhearts.rules.house import NO_TRICKS_POINTS


@dataclass(frozen=True)
class _Sheet:
    """One way for the deal to end. Scores are by side, with the bot's own first."""

    scores: list[int]  # with what is taken so far
    lowest: list[int]  # if each side also got every bonus that it still may
    left: int  # the penalty points yet to be taken
    moon: bool


def near(turn: Turn) -> bool:
    """Whether this deal may be the last of the match even without a moon."""
    position, rules = turn.position, turn.position.rules
    if rules.deals:
        return position.deal >= rules.deals
    return max(position.scores) + rules.moon_points // len(rules.side(0)) >= rules.goal


def sound(turn: Turn) -> Hand:
    """The cards that win for certain; else those that do not lose for certain; else all."""
    if turn.deal.passing or not near(turn):
        return turn.legal
    verdicts = {card: verdict(turn, card) for card in turn.legal}
    winning = tuple(card for card in turn.legal if verdicts[card] == "won")
    return winning or tuple(card for card in turn.legal if not verdicts[card]) or turn.legal


def verdict(turn: Turn, card: Card) -> Literal["won", "lost"] | None:
    """How the match ends for this seat after this card, if that is certain."""
    sheets = [sheet for taker in _takers(turn, card) for sheet in _sheets(turn, card, taker)]
    if all(_won(turn, sheet) for sheet in sheets):
        return "won"
    return "lost" if all(_lost(turn, sheet) for sheet in sheets) else None


def looks_lost(turn: Turn, card: Card) -> bool:
    """Whether the card loses the match unless a later one takes the trick, someone shoots, or
    most of the points left fall just where they are needed."""
    if not turn.deal.trick or not near(turn):
        return False
    sheets = [each for each in _sheets(turn, card, _takers(turn, card)[0]) if not each.moon]
    return bool(sheets) and all(_lost(turn, replace(s, left=s.left // 2)) for s in sheets)


def _takers(turn: Turn, card: Card) -> list[int]:
    """Who may take the trick once this card is played, beginning with who is taking it then."""
    deal, players = turn.deal, turn.deal.rules.players
    seat, best = deal.taking or (turn.seat, card)
    if card.suit is best.suit and card.rank > best.rank:
        seat, best = turn.seat, card
    if not any(other.suit is best.suit and other.rank > best.rank for other in turn.unseen):
        return [seat]
    behind = ((turn.seat + step) % players for step in range(1, players - len(deal.trick)))
    return [seat, *(other for other in behind if best.suit not in deal.voids(other))]


def _sheets(turn: Turn, card: Card, taker: int) -> Iterator[_Sheet]:
    deal, rules = turn.deal, turn.deal.rules
    sides = list(dict.fromkeys(map(rules.side, (turn.seat, *range(rules.players)))))
    trick = [card, *(played for _, played in deal.trick)]
    taken = [(t.winner, played) for t in deal.tricks for _, played in t.plays]
    taken += [(taker, played) for played in trick]
    left = dict(rules.values)
    counted = [(seat, left.pop(each)) for seat, each in taken if each in left]
    penalty = sum(value for value in left.values() if value > 0)
    bonus = sum(left.values()) - penalty
    takers = {seat for seat, value in counted if value > 0}

    def score(side: tuple[int, ...], moon: bool) -> int:
        values = (value for seat, value in counted if seat in side and (value < 0 or not moon))
        return turn.position.scores[side[0]] + sum(values)

    if penalty or len(takers) > 1:
        scores = [score(side, moon=False) for side in sides]
        spared = [side[0] in deal.trickless and taker not in side for side in sides]
        lowest = [
            points + bonus + NO_TRICKS_POINTS * (rules.no_tricks_bonus and trickless)
            for points, trickless in zip(scores, spared, strict=True)
        ]
        yield _Sheet(scores, lowest, penalty, moon=False)
    ways = {"add": [False], "subtract": [True], "safe": [False, True]}[rules.moon]
    for shooter in (side for side in sides if len(takers) < 2 and takers <= set(side)):
        for size in (rules.moon_points, 2 * rules.moon_points)[: 1 + rules.sun]:
            for subtract in ways:
                scores = [score(s, True) + size * ((s != shooter) - subtract) for s in sides]
                yield _Sheet(scores, [points + bonus for points in scores], 0, moon=True)


def _range(turn: Turn, sheet: _Sheet) -> tuple[list[int], bool]:
    """The least that each side can end on, and whether the match must end."""
    rules = turn.deal.rules
    least = [
        rules.goal // 2 if rules.exact_reset and low <= rules.goal <= now + sheet.left else low
        for low, now in zip(sheet.lowest, sheet.scores, strict=True)
    ]
    least = list(map(min, least, sheet.lowest))
    return least, turn.position.deal >= rules.deals if rules.deals else max(least) >= rules.goal


def _won(turn: Turn, sheet: _Sheet) -> bool:
    least, ends = _range(turn, sheet)
    return ends and sheet.scores[0] + sheet.left < min(least[1:])


def _lost(turn: Turn, sheet: _Sheet) -> bool:
    least, ends = _range(turn, sheet)
    if not ends or sum(max(least[0] - score, 0) for score in sheet.scores[1:]) <= sheet.left:
        return False
    if turn.deal.rules.ties != "play-on":
        return True
    # A tie between the others would keep the match going.
    leader = min(range(len(least)), key=least.__getitem__)
    return sorted(least)[1] > sheet.scores[leader] + sheet.left
