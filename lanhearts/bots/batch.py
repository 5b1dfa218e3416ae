"""Thousands of deals under one set of rules, played in step, for search and for training."""

from copy import copy

import numpy as np

from lanhearts.bots.bits import HEARTS, SUIT, Array, mask_of, pack_of
from lanhearts.rules import Card, Rules


class Batch:
    """Arrays are indexed [seat, deal] or [deal]. Moves are trusted to be legal.

    The pass is made a card at a time, seat after seat, so that it is a move like any other.
    """

    def __init__(self, rules: Rules, number: int, scores: Array, hands: Array) -> None:
        self.rules, self.number, self.pack = rules, number, pack_of(rules)
        self.offset = rules.pass_offset(number)
        self.to_pass = rules.players * rules.pass_size if self.offset else 0
        self.plays = 0
        self.scores = np.broadcast_to(scores, hands.shape).astype(np.int64)
        self.hands = hands.copy()
        self.gave, self.played, self.voids = (np.zeros_like(hands) for _ in range(3))
        self.penalty, self.bonus, self.tricks = (np.zeros_like(hands) for _ in range(3))
        self.gone = np.zeros_like(hands[0])  # the cards of finished tricks
        self.trick, self.trick_penalty, self.trick_bonus = (self.gone.copy() for _ in range(3))
        self.best = self.gone.copy()  # the place of the card that is taking the trick
        self.winner = self.gone.copy()
        self.turn = self.gone.copy()
        if not self.offset:
            self._open()

    def __len__(self) -> int:
        return len(self.turn)

    @property
    def over(self) -> bool:
        return self.plays == self.rules.hand_size * self.rules.players

    @property
    def in_trick(self) -> int:
        """How many cards lie in the trick."""
        return self.plays % self.rules.players

    def select(self, deals: Array) -> "Batch":
        """A copy that holds these deals, which may repeat."""
        chosen = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(chosen, name, value.take(deals, axis=-1))
        return chosen

    def broken(self) -> Array:
        breakers = HEARTS | mask_of([Card.SQ] if self.rules.queen_breaks_hearts else [])
        broken: Array = self.gone & breakers != 0
        return broken

    def settled(self) -> Array:
        """The deals in which no card left can change the score."""
        settled: Array = self.pack.counting & ~self.gone == 0
        if self.rules.no_tricks_bonus:
            settled &= ~self.trickless().any(axis=0) | (self.penalty == self.pack.total).any(axis=0)
        return settled & (not self.rules.sun)

    def trickless(self) -> Array:
        """The seats whose side has taken no trick."""
        none: Array = self.tricks == 0
        return none & np.roll(none, 2, axis=0) if self.rules.partners else none

    def legal(self) -> Array:
        hand: Array = self.hands.take(self._on_turn())
        if self.to_pass:
            return hand
        if not self.plays:
            return hand & self.pack.opener
        harmless = hand & ~self.pack.penalties
        if not self.in_trick:
            return np.where(self.broken() | (harmless == 0), hand, hand & ~HEARTS)
        following = hand & SUIT << (self.best & 48)
        if self.plays < self.rules.players and not self.rules.first_trick_points:
            hand = np.where(harmless, harmless, hand)
        return np.where(following, following, hand)

    def echoes(self, legal: Array) -> Array:
        """The cards that play just as the next lower card of the same hand does."""
        plain = legal & self.pack.plain
        # The carry of the sum runs from each card up through the gone cards above it.
        echoes: Array = ((plain << 1) + self.gone) & plain
        return echoes

    def equals(self, places: Array) -> Array:
        """Each of these cards together with its echoes."""
        echoes = self.echoes(self.legal())
        run = self.gone | echoes
        equals: Array = ((run + (2 << places)) ^ run) & echoes | 1 << places
        return equals

    def move(self, places: Array) -> None:
        """In each deal, the seat on turn passes or plays the card at this place."""
        at, cards = self._on_turn(), 1 << places
        self.hands.ravel()[at] ^= cards
        if self.to_pass:
            self.gave.ravel()[at] |= cards
            self._passed()
            return
        self.played.ravel()[at] |= cards
        self.trick |= cards
        values = self.pack.values.take(places)
        self.trick_penalty += np.maximum(values, 0)
        self.trick_bonus += np.minimum(values, 0)
        if self.in_trick:
            follows = (places ^ self.best) < 16
            self.voids.ravel()[at] |= ~follows * (SUIT << (self.best & 48))
            takes = follows & (places > self.best)
            self.best = np.where(takes, places, self.best)
            self.winner = np.where(takes, self.turn, self.winner)
        else:
            self.best, self.winner = places, self.turn
        self.plays += 1
        if self.in_trick:
            self.turn = (self.turn + 1) % self.rules.players
        else:
            self._gather()

    def exchange(self) -> None:
        """End the pass: every seat takes what `gave` says that it was given."""
        self.to_pass = 0
        self.hands = self.hands & ~self.gave | np.roll(self.gave, self.offset, axis=0)
        self._open()

    def _on_turn(self) -> Array:
        at: Array = self.turn * len(self) + np.arange(len(self))
        return at

    def _passed(self) -> None:
        self.to_pass -= 1
        if not self.to_pass:
            self.exchange()
        elif self.to_pass % self.rules.pass_size == 0:
            self.turn = (self.turn + 1) % self.rules.players

    def _open(self) -> None:
        self.turn = (self.hands & self.pack.opener).argmax(axis=0)

    def _gather(self) -> None:
        self.turn = self.winner
        at = self._on_turn()
        self.penalty.ravel()[at] += self.trick_penalty
        self.bonus.ravel()[at] += self.trick_bonus
        self.tricks.ravel()[at] += 1
        self.gone |= self.trick
        self.trick[:] = self.trick_penalty[:] = self.trick_bonus[:] = 0
