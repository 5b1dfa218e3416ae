"""Picks the reason for a move: what sets it apart from its rivals, and pays in the trial deals."""

from collections.abc import Iterator, Sequence

from lanhearts.bots import endings
from lanhearts.bots.turn import Turn
from lanhearts.bots.worlds import Worlds
from lanhearts.coach import pass_facts, play_facts
from lanhearts.coach.facts import Fact
from lanhearts.coach.situation import Situation
from lanhearts.coach.trials import Measure, Trials, likely_moves
from lanhearts.rules import Hand, cards
from lanhearts.rules.claim import holds_only_winners
from lanhearts.views.advice import Reason

MOST_RIVALS = 4
MOON_IN_SIGHT = 25  # trial deals; with so many moons, ducking is not what a move is for
NOTICEABLE, STRIKING = 0.04, 0.1  # as shares of the trial deals
CLEAR_ERRORS, SURE_ERRORS = 2.0, 3.5
_CODES: dict[Measure, str] = {
    "lost": "save-match",
    "won": "win-match",
    "their-moon": "guard-moon",
    "moon": "moon-chance",
    "queen": "queen-risk",
    "jack": "jack-chance",
}


def reason_for(turn: Turn, move: Hand, seed: int) -> Reason:
    situation = Situation(turn)
    if reason := _no_choice(situation, move):
        return reason
    worlds = Worlds(turn)
    rivals = list(_rivals(situation, move, likely_moves(turn, worlds)))
    return Comparison(situation, worlds, move, rivals, seed).reason()


class Comparison:
    """A move against a few of its rivals, which are given with the likeliest first."""

    def __init__(
        self, situation: Situation, worlds: Worlds, move: Hand, rivals: Sequence[Hand], seed: int
    ) -> None:
        self._situation, self._move = situation, move
        self._decided = decided(situation, move, rivals)
        moves = [move, rivals[0]]
        # Each fact is weighed against the likeliest move of which it is not true.
        self._facts: list[tuple[Fact, Reason, int]] = []
        for fact in pass_facts.FACTS if situation.deal.passing else play_facts.FACTS:
            if reason := fact.find(situation, move):
                rival = next((each for each in rivals if not fact.find(situation, each)), None)
                if rival and rival not in moves and len(moves) <= MOST_RIVALS:
                    moves.append(rival)
                if rival and rival in moves:
                    self._facts.append((fact, reason, moves.index(rival)))
        moves += [each for each in rivals if each not in moves][: MOST_RIVALS + 1 - len(moves)]
        self.trials = Trials(situation.turn, worlds, moves, seed)
        self._rivals = range(1, len(moves))

    def reason(self) -> Reason:
        return (
            self._decided
            or self._outdone()
            or self._for_the_moon()
            or self._counted("lost", "won", "their-moon", "moon", despite_points=True)
            or self._fact(doubt=0)
            or self._fact(doubt=1)
            or self._counted(*_CODES)
            or self._fact(doubt=0, minor=True)
            or self._fact(doubt=CLEAR_ERRORS, minor=True)
            or self._general()
        )

    def for_the_match(self) -> Reason | None:
        return self._counted("lost", "won")

    def _outdone(self) -> Reason | None:
        """A weaker bot's move may have nothing to be said for it."""
        point = self._situation.rules.moon_points / 26
        for rival in self._rivals:
            if self.trials.gain("worth", rival, -SURE_ERRORS) < -point:
                return Reason("outdone", self._move, self.trials.moves[rival])
        return None

    def _for_the_moon(self) -> Reason | None:
        s, moons = self._situation, self.trials.count("moon")
        helps = any(self.trials.gain("moon", rival) > 0 for rival in self._rivals)
        if moons >= MOON_IN_SIGHT and helps and s.takers <= {s.seat}:
            return Reason("pass-moon" if s.deal.passing else "moon", self._move, numbers=(moons,))
        return None

    def _counted(self, *measures: Measure, despite_points: bool = False) -> Reason | None:
        """Something that clearly happens more, or less, often than after a worse move."""
        trials, least = self.trials, STRIKING if despite_points else NOTICEABLE
        for rival in self._rivals:
            if trials.gain("worth", rival) <= 0:
                continue
            if despite_points and trials.gain("points", rival) > 0:
                continue
            for measure in measures:
                clear = trials.gain(measure, rival, CLEAR_ERRORS) > 0
                if clear and trials.gain(measure, rival) >= least:
                    counts = trials.count(measure), trials.count(measure, rival)
                    sure = self._stops_the_moon() if measure == "their-moon" else None
                    other = trials.moves[rival]
                    return sure or Reason(_CODES[measure], self._move, other, numbers=counts)
        return None

    def _stops_the_moon(self) -> Reason | None:
        s, card = self._situation, self._move[0]
        if len(s.takers) != 1 or s.seat in s.takers or s.top is None:
            return None
        (shooter,) = s.takers
        if not (s.has_penalty or s.rules.is_penalty(card)):
            return None
        if s.wins(card):
            return Reason("stop-moon", self._move, seat=shooter)
        beaten = shooter not in s.still_to_play and (s.tops(card) or s.top.seat != shooter)
        return Reason("spoil-moon", self._move, seat=shooter) if beaten else None

    def _fact(self, doubt: float, minor: bool = False) -> Reason | None:
        """The weightiest fact that pays, given the benefit of so many standard errors."""
        trials = self.trials
        for fact, reason, rival in self._facts:
            gain = min(trials.gain(each, rival, -doubt) for each in (fact.helps, "worth"))
            pays = gain >= 0 if doubt else gain > 0
            if pays and (minor or not fact.minor) and fact.borne_out(trials, rival):
                return reason
        return None

    def _general(self) -> Reason:
        if all(map(self.trials.alike, self._rivals)):
            return Reason("no-difference", self._move, self.trials.moves[1])
        if all(self.trials.gain("worth", rival) > 0 for rival in self._rivals):
            return Reason("did-best", self._move, self.trials.moves[1])
        nearest = min(self._rivals, key=lambda rival: self.trials.gain("worth", rival))
        return Reason("close", self._move, self.trials.moves[nearest])


def _no_choice(s: Situation, move: Hand) -> Reason | None:
    if s.deal.passing:
        return None
    if not s.deal.plays:
        return Reason("opens", move)
    if len(s.legal) == 1:
        must_follow = s.following and len(s.hand) > 1
        return Reason("only-of-suit", move, suit=s.led) if must_follow else Reason("only", move)
    if s.deal.settled:
        return Reason("settled", move)
    if all(s.equal(card, move[0]) for card in s.legal):
        return Reason("equal", move)
    if holds_only_winners(s.deal, s.seat):
        return Reason("all-win", move)
    return None


def decided(s: Situation, move: Hand, rivals: Sequence[Hand]) -> Reason | None:
    """The score sheet alone may show that this card wins the match, or that a rival loses it."""
    if s.deal.passing or not endings.near(s.turn):
        return None
    ours, *theirs = (endings.verdict(s.turn, card) for (card,) in (move, *rivals))
    if ours == "won" and set(theirs) != {"won"}:
        return Reason("sure-win", move)
    if ours is None and "lost" in theirs:
        return Reason("sure-loss", move, rivals[theirs.index("lost")])
    return None


def _rivals(s: Situation, move: Hand, likely: list[Hand]) -> Iterator[Hand]:
    """The moves that differ from this one and from each other, the likeliest first."""
    if s.deal.passing:
        kept = sorted(set(s.hand) - set(move), key=lambda card: (-card.rank, card.number))
        swaps = (cards({*move, card} - {out}) for card in kept for out in move)
        yield from (each for each in dict.fromkeys([*likely, *swaps]) if each != move)
        return
    named = list(move)
    for card in [*(each[0] for each in likely), *s.legal]:
        if not any(s.equal(card, other) for other in named):
            named.append(card)
            yield (card,)
