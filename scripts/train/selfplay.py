"""Lets the policy play itself, and keeps what PPO needs to learn from each choice."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn.functional import pad

from lanhearts.bots import policy, utility
from lanhearts.bots.batch import Batch
from lanhearts.bots.bits import by_suit, count, lowest
from lanhearts.bots.features import NOTABLE, Sight, shape, stack
from scripts.train.learning import Rows, frozen
from scripts.train.tables import random_batch

SITUATION, SECRETS, OFFER = 224, 176, 40  # widths at the largest table, rounded up
DECAY = 0.7


@dataclass
class Step:
    """One move in each deal of a batch that had a choice."""

    at: np.ndarray  # into arrays of [seat, deal], flattened
    sizes: np.ndarray  # how many cards each deal had on offer
    chosen: np.ndarray  # which of them
    log_chance: np.ndarray
    value: np.ndarray
    advantage: np.ndarray | None = None


def secrets(sight: Sight) -> np.ndarray:
    """The other seats' hands. Only the critic reads them, and the critic is not shipped."""
    batch = sight.batch
    hands = batch.hands.take(sight.at[1:])
    if batch.to_pass:
        givers = (sight.seats[1:] - batch.offset) % batch.rules.players
        hands |= batch.gave.take(givers * len(batch) + sight.deals)
    led = (0x1FFF << (sight.best & 48)) * bool(batch.in_trick)
    over = led & -(2 << sight.best)
    rows = []
    for hand in hands:
        held = by_suit(hand)
        rows += [shape(held, by_suit((sight.unseen | sight.hand) & ~hand))[[0, 1, 2, 4, 5]]]
        rows += [count(held), held == 0, hand >> NOTABLE & 1]
        rows += [hand & over != 0, hand & led & ~over != 0]
    return stack(rows, sight.width)


def rewards(batch: Batch) -> np.ndarray:
    """Of about one size at every table, or the ends of matches would drown out all other deals."""
    urgency = utility.urgency(batch.rules, batch.number, batch.scores)
    return 3 * utility.worth(batch) / batch.rules.moon_points / (1 + urgency)


class Experience:
    """The choices of one round of self-play."""

    def __init__(self, most_deals: int) -> None:
        self.situation = Rows(SITUATION, 66 * most_deals)
        self.secrets = Rows(SECRETS, 66 * most_deals)
        self.offers = Rows(OFFER, 500 * most_deals)

    def gather(self, model: nn.Module, rng: np.random.Generator, tables: int, deals: int) -> None:
        """Forget the last round and play another; half of its tables play four-seat Classic."""
        self.situation.length = self.secrets.length = self.offers.length = 0
        actor, steps = frozen(model), []
        for table in range(tables):
            steps += self._play(actor, random_batch(rng, deals, classic=table % 2 == 0), rng)

        def joined(field: str) -> torch.Tensor:
            return torch.from_numpy(np.concatenate([getattr(step, field) for step in steps]))

        self.sizes, self.chosen = joined("sizes").long(), joined("chosen")
        self.starts = self.sizes.cumsum(0) - self.sizes
        self.log_chance, self.advantage = joined("log_chance"), joined("advantage")
        self.target = joined("value") + self.advantage

    def _play(self, actor: nn.Module, batch: Batch, rng: np.random.Generator) -> list[Step]:
        steps = []
        while not batch.over:
            distinct, deals = policy.choices(batch)
            places = lowest(distinct)
            if len(deals):
                menu = policy.Menu.of(batch, distinct, deals)
                steps.append(self._choose(actor, menu, rng))
                places[deals] = menu.places[menu.starts + steps[-1].chosen]
            batch.move(places)
        # Generalised advantage estimates, back along each seat's own choices.
        ahead = rewards(batch).astype(np.float32).ravel()
        for step in reversed(steps):
            step.advantage = ahead[step.at] - step.value
            ahead[step.at] = step.value + DECAY * step.advantage
        return steps

    def _choose(self, actor: nn.Module, menu: policy.Menu, rng: np.random.Generator) -> Step:
        sight, cards = menu.sight, len(menu.deal)
        digest, value = actor.appraise(
            self.situation.add(sight.situation()), self.secrets.add(secrets(sight))
        )
        offers = self.offers.add(sight.offers(menu.deal, menu.places), 512)
        deal = pad(torch.from_numpy(menu.deal), (0, len(offers) - cards))
        scores = actor.logits(digest, offers, deal).numpy()[:cards]
        best = menu.best(scores - np.log(rng.standard_exponential(cards)))
        sizes, chance = np.diff(menu.starts, append=cards), menu.log_chances(scores)[best]
        return Step(sight.at[0], sizes, best - menu.starts, chance, value.numpy()[: sight.width])
