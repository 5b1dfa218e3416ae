"""The network that scores each card on offer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import Array, lowest, members
from lanhearts.bots.features import Sight
from lanhearts.paths import ASSETS

Weights = Mapping[str, Array]
FORMAT = 1
# Taken off a card's score: while points are out, and once only the bonus is left to play for.
FIRST_TRICK_COST, LAST_CHANCE_COST = 3.0, 30.0


@cache
def shipped(name: str) -> Weights:
    return load(ASSETS / "bots" / f"{name}.npz")


def load(path: Path) -> Weights:
    with np.load(path, allow_pickle=False) as stored:
        if stored["format"] != FORMAT:
            raise ValueError(f"{path} was trained for another version of the bots")
        return {key: stored[key].astype(np.float32) for key in stored.files}


def layer(weights: Weights, name: str, inputs: Array, extra: Array | None = None) -> Array:
    """One rectified layer. Inputs that are missing at the end count as zeros."""
    outputs: Array = inputs @ weights[name][: inputs.shape[1]]
    outputs += weights[name + "_bias"] if extra is None else extra
    return rectified(outputs)


def rectified(outputs: Array) -> Array:
    # numpy compares with a row of zeros three times as fast as with a plain 0.
    np.maximum(outputs, np.zeros(outputs.shape[-1], np.float32), out=outputs)
    return outputs


def logits(weights: Weights, situation: Array, offers: Array, deal: Array) -> Array:
    """The situation is digested once, and then set beside each of its cards."""
    digest = layer(weights, "digest", layer(weights, "situation", situation.T))
    context = digest @ weights["context"] + weights["offer_bias"]
    joint = layer(weights, "offer", offers.T, context.take(deal, axis=0))
    scores: Array = layer(weights, "judge", joint) @ weights["score"][:, 0]
    return scores


@dataclass(frozen=True)
class Menu:
    """The distinct cards on offer in those deals of a batch that have a choice."""

    sight: Sight
    deal: Array  # for each card, its deal within the sight
    places: Array
    starts: Array  # for each deal, its first card

    @classmethod
    def of(cls, batch: Batch, distinct: Array, deals: Array) -> "Menu":
        deal, places = members(distinct.take(deals))
        sizes = np.bitwise_count(distinct.take(deals)).astype(np.int64)
        return cls(Sight(batch, deals), deal, places, sizes.cumsum() - sizes)

    def scores(self, weights: Weights) -> Array:
        offers = self.sight.offers(self.deal, self.places)
        scores = logits(weights, self.sight.situation(), offers, self.deal)
        return scores - self._reluctance() if self.sight.batch.rules.no_tricks_bonus else scores

    def _reluctance(self) -> Array:
        """The network was not trained on the bonus, so a side's first trick is held against it."""
        sight, batch = self.sight, self.sight.batch
        best = sight.best.take(self.deal)
        overtakes = ((self.places ^ best) < 16) & (self.places > best) & bool(batch.in_trick)
        only_bonus = batch.pack.counting & ~batch.gone.take(sight.deals) == 0
        cost = np.where(only_bonus, LAST_CHANCE_COST, FIRST_TRICK_COST)
        reluctance: Array = overtakes * (batch.trickless().take(sight.at[0]) * cost).take(self.deal)
        return reluctance

    def log_chances(self, scores: Array) -> Array:
        scores = scores - np.maximum.reduceat(scores, self.starts).take(self.deal)
        logs: Array = scores - np.log(np.add.reduceat(np.exp(scores), self.starts)).take(self.deal)
        return logs

    def best(self, scores: Array) -> Array:
        """For each deal, the index of its best card."""
        keys = (scores * 4096).astype(np.int64) << 32 | np.arange(len(scores))
        indices: Array = np.maximum.reduceat(keys, self.starts) & 0xFFFFFFFF
        return indices


def choices(batch: Batch) -> tuple[Array, Array]:
    """Each deal's distinct legal cards, and the deals in which the choice among them matters."""
    legal = batch.legal()
    distinct = legal & ~batch.echoes(legal)
    return distinct, np.flatnonzero((distinct & (distinct - 1) != 0) & ~batch.settled())


def moves(weights: Weights, batch: Batch, rng: np.random.Generator | None = None) -> Array:
    """The network's best card in each deal or, given `rng`, one drawn by its chances."""
    distinct, deals = choices(batch)
    places = lowest(distinct)
    if len(deals):
        menu = Menu.of(batch, distinct, deals)
        scores = menu.scores(weights)
        if rng is not None:
            scores = scores + rng.gumbel(size=len(scores))
        places[deals] = menu.places.take(menu.best(scores))
    return places
