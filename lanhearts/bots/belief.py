"""Deals the unseen cards to the other seats, likely hands more often than unlikely ones.

The cards go out one by one, from the ace of spades down. A network says how likely each seat is to
hold the next, given the clues and what it has been dealt so far. A seat is offered a card only if
the rest can still be placed, so dealing never fails.
"""

import numpy as np

from lanhearts.bots.bits import HEARTS, SUIT, Array, count, members
from lanhearts.bots.clues import Clues, others
from lanhearts.bots.features import COURT, NOTABLE, Sight
from lanhearts.bots.policy import Weights, layer, rectified

NEVER = np.float32(-1e4)


class Unseen:
    """The cards hidden from the seats of a sight. Arrays are indexed [deal, card, other seat]."""

    def __init__(self, sight: Sight, clues: Clues, possible: Array) -> None:
        """`possible[other seat, deal]` holds the cards that the seat may have."""
        batch, seats = sight.batch, len(possible)
        places = members(sight.unseen)[1].reshape(sight.width, -1)[:, ::-1]
        self.places = places[:, :, None]
        self.clues = clues.features(sight, places)
        self.allowed = possible.T[:, None] >> self.places & 1
        self.played = others(sight, batch.played)
        self.sizes = batch.rules.hand_size - count(self.played).astype(np.int64)
        certain = self.allowed * (self.allowed.sum(axis=2, keepdims=True) == 1)
        self.certain = (certain << self.places).sum(axis=1, keepdims=True)
        self.doubtful = later(self.allowed - certain) + 1
        # groups[seat, group] says whether a seat belongs to a group of seats.
        self.groups = (np.arange(1, 2**seats) >> np.arange(seats)[:, None] & 1).astype(np.float32)
        self.confined = later(self.allowed @ (1 - self.groups) == 0)

    def progress(self, held: Array, cards: slice) -> tuple[Array, Array]:
        """With `held` dealt before each of these cards: more features, and odds by room alone."""
        place, known = self.places[:, cards], held | self.certain
        suit = SUIT << (place & 48)
        # By Hall's condition, a group whose room is all needed for later cards takes no other.
        room = (self.sizes - count(held)).astype(np.float32)
        full = room @ self.groups <= self.confined[:, cards]
        offered = (full @ self.groups.T == 0) & (self.allowed[:, cards] == 1)
        free = self.sizes - count(known)
        share = np.maximum(free, 0.5) / self.doubtful[:, cards]
        started = known | self.played
        rows = [
            free,
            np.minimum(share, 1),
            count(known & suit),
            known & suit == 0,
            count(known & suit & COURT),
            count(known & COURT),
            started >> NOTABLE[1, 0] & 1,
            count(started >> NOTABLE[2, 0]),
            count(started >> 48),
            count(started & HEARTS),
        ]
        odds = np.where(offered, np.log(share), NEVER).astype(np.float32)
        return np.stack(rows, axis=-1, dtype=np.float32), odds

    def deal(self, weights: Weights, worlds: int, rng: np.random.Generator) -> Array:
        """Hands of [other seat, world], for a sight of one deal."""
        _, cards, seats, width = self.clues.shape
        read = layer(weights, "reread", layer(weights, "read", self.clues.reshape(-1, width)))
        read = read.reshape(1, cards, seats, read.shape[1])
        read *= self.allowed[..., None].astype(np.float32)
        hints = read @ weights["hint"] + later(read) / 8 @ weights["foresight"]
        hints = hints[0] + weights["progress_bias"]
        held = np.zeros((worlds, 1, seats), np.int64)
        for card in range(cards):
            features, odds = self.progress(held, slice(card, card + 1))
            mixed = features.reshape(worlds * seats, -1) @ weights["progress"]
            mixed = rectified(mixed.reshape(worlds, -1) + hints[card].ravel())
            weighed = layer(weights, "weigh", mixed.reshape(worlds * seats, -1))
            odds = odds[:, 0] + (weighed @ weights["odds"]).reshape(worlds, seats)
            takers = (odds + rng.gumbel(size=odds.shape)).argmax(axis=1)
            held[np.arange(worlds), 0, takers] |= 1 << self.places[0, card, 0]
        return held[:, 0].T


def later(by_card: Array) -> Array:
    """For each card, the sum over the cards that are dealt after it."""
    sums: Array = by_card.sum(axis=1, keepdims=True) - by_card.cumsum(axis=1)
    return sums
