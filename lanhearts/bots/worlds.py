"""One seat's turn as a batch: as the seat sees it, or with the hidden cards dealt many ways."""

from dataclasses import replace

import numpy as np

from lanhearts.bots import policy
from lanhearts.bots.batch import Batch
from lanhearts.bots.belief import Unseen
from lanhearts.bots.bits import Array, hand_of, mask_of, members, place
from lanhearts.bots.clues import Clues
from lanhearts.bots.deduction import possible_cards
from lanhearts.bots.features import LOW_SPADES, Sight
from lanhearts.bots.turn import Turn
from lanhearts.rules import Position

ONLY = np.zeros(1, np.int64)


def seen(turn: Turn, clues: Clues | None = None) -> Batch:
    """The deal so far as a batch of one, in which the other seats hold nothing."""
    position = turn.position
    hands = np.zeros((position.rules.players, 1), np.int64)
    hands[turn.seat] = mask_of(turn.hand)
    batch = Batch(position.rules, position.deal, np.array(position.scores)[:, None], hands)
    batch.turn = ONLY + turn.seat
    if turn.deal.passing:
        return batch
    batch.to_pass = 0
    batch.gave[:, 0] = [mask_of(gift or ()) for gift in position.passes]
    for seat, card in position.plays:
        batch.hands[seat] |= 1 << place(card)
        batch.turn = ONLY + seat
        if clues:
            clues.note(batch, ONLY + place(card))
        batch.move(ONLY + place(card))
    return batch


class Worlds:
    """The deals that a seat may be in."""

    def __init__(self, turn: Turn) -> None:
        clues = Clues(turn.position.rules.players, 1)
        self.seat, self.seen = turn.seat, seen(turn, clues)
        sight, possible = Sight(self.seen, ONLY), possible_cards(turn)
        self._others = sight.seats[1:, 0]
        masks = np.array([[mask_of(possible[seat])] for seat in self._others])
        self._unseen = Unseen(sight, clues, masks)

    def deal(self, size: int, rng: np.random.Generator) -> Batch:
        """So many worlds, at the seat's turn. In the pass, the others have chosen theirs."""
        batch = self.seen.select(np.zeros(size, np.int64))
        if batch.to_pass:
            cards = np.tile(1 << self._unseen.places.ravel(), (size, 1))
            hands = rng.permuted(cards, axis=1).reshape(size, len(self._others), -1)
            batch.hands[self._others] = hands.sum(axis=2).T
            batch.turn = (batch.turn + 1) % batch.rules.players
            while batch.to_pass > batch.rules.pass_size:
                batch.move(policy.moves(policy.shipped("policy"), batch))
            return batch
        batch.hands[self._others] = self._unseen.deal(policy.shipped("belief"), size, rng)
        for giver in self._others:
            if batch.offset and not self.seen.gave[giver, 0]:
                receiver = (giver + batch.offset) % batch.rules.players
                started = batch.hands[receiver] | batch.played[receiver]
                batch.gave[giver] = _likely_pass(started, batch.rules.pass_size, rng)
        return batch


def _likely_pass(hands: Array, size: int, rng: np.random.Generator) -> Array:
    """Which cards of each hand were passed to it: high ones mostly, and hardly a low spade."""
    places = members(hands)[1].reshape(len(hands), -1)
    odds = 0.25 * (places & 15) - 3 * (LOW_SPADES >> places & 1) + rng.gumbel(size=places.shape)
    passed: Array = (1 << np.take_along_axis(places, odds.argsort()[:, -size:], 1)).sum(axis=1)
    return passed


def imagined(turn: Turn, seed: int) -> Position:
    """A position with every hand open that the seat cannot tell from its own."""
    world = Worlds(turn).deal(1, np.random.default_rng(seed))
    held, gave = (world.hands | world.played)[:, 0], world.gave[:, 0]
    if world.to_pass:
        return replace(turn.position, hands=tuple(map(hand_of, held | gave)))
    dealt = held & ~np.roll(gave, world.offset) | gave
    passes = tuple(hand_of(gift) or None for gift in gave)
    return replace(turn.position, hands=tuple(map(hand_of, dealt)), passes=passes)
