"""Trains the belief network to guess the hidden hands in the policy's own deals."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import relu

from lanhearts.bots import policy
from lanhearts.bots.batch import Batch
from lanhearts.bots.belief import Unseen
from lanhearts.bots.bits import lowest, members
from lanhearts.bots.clues import Clues, others
from lanhearts.bots.features import Sight
from scripts.train import learning
from scripts.train.learning import Input
from scripts.train.tables import random_batch

TABLES, DEALS, GLIMPSES = 6, 512, 64  # in a round; a glimpse is one seat's view of one deal
RATE = 2e-3
SHIPPED = ("read", "reread", "hint", "foresight", "progress", "weigh", "odds")

Lesson = tuple[torch.Tensor, ...]


class Model(nn.Module):
    def __init__(self, clues: torch.Tensor, progress: torch.Tensor) -> None:
        super().__init__()
        self.read = Input(clues, 128)
        self.reread = nn.Linear(128, 64)
        self.hint = nn.Linear(64, 48, bias=False)
        self.foresight = nn.Linear(64, 48, bias=False)
        self.progress = Input(progress, 48)
        self.weigh = nn.Linear(48, 16)
        self.odds = nn.Linear(16, 1, bias=False)

    def forward(self, clues: torch.Tensor, progress: torch.Tensor, allowed: torch.Tensor):
        read = relu(self.reread(relu(self.read(clues)))) * allowed[..., None]
        cards = read.shape[1]
        later = (torch.ones(cards, cards).triu(1) / 8 @ read.flatten(2)).view_as(read)
        mixed = relu(self.hint(read) + self.foresight(later) + self.progress(progress))
        return self.odds(relu(self.weigh(mixed)))[..., 0].float()


def varied_moves(weights: policy.Weights, batch: Batch, heat: np.ndarray, rng) -> np.ndarray:
    """The policy's moves, blurred by each seat's heat: people and other bots play otherwise."""
    distinct, deals = policy.choices(batch)
    places = lowest(distinct)
    if len(deals):
        menu = policy.Menu.of(batch, distinct, deals)
        noise = rng.gumbel(size=len(menu.deal)) * heat.take(menu.sight.at[0]).take(menu.deal)
        places[deals] = menu.places[menu.best(menu.scores(weights) + noise)]
    deal, equal = members(batch.equals(places))
    shuffled = rng.permutation(len(deal))
    places[deal[shuffled]] = equal[shuffled]
    return places


def lesson(batch: Batch, clues: Clues, deals: np.ndarray) -> Lesson:
    sight = Sight(batch, deals)
    receiver = sight.steps[1:] == batch.offset % batch.rules.players
    unseen = Unseen(sight, clues, sight.unseen & ~sight.voids[1:] & ~(sight.gave * ~receiver))
    hands = others(sight, batch.hands)
    progress, odds = unseen.progress(hands & -(2 << unseen.places), slice(None))
    inputs = [torch.from_numpy(part) for part in (unseen.clues, progress, unseen.allowed)]
    holders = (hands >> unseen.places & 1).argmax(axis=2)[..., None]
    halved = (part.to(learning.DTYPE).contiguous() for part in inputs)
    return *halved, torch.from_numpy(odds), torch.from_numpy(holders)


def lessons(weights: policy.Weights, rng, tables: int, deals: int) -> Iterator[Lesson]:
    for table in range(tables):
        batch = random_batch(rng, deals, classic=table % 2 == 0)
        clues = Clues(batch.rules.players, deals)
        heat = rng.choice([0.5, 0.5, 1, 1, 2, 4], batch.hands.shape)
        while batch.plays < (batch.rules.hand_size - 1) * batch.rules.players:
            if batch.plays and rng.random() < 0.5:
                yield lesson(batch, clues, rng.choice(deals, min(deals, GLIMPSES), replace=False))
            places = varied_moves(weights, batch, heat, rng)
            clues.note(batch, places)
            batch.move(places)


def surprise(odds: torch.Tensor, holders: torch.Tensor) -> torch.Tensor:
    """Nats for each glimpse."""
    by_seat = odds.movedim(2, 0).contiguous().log_softmax(0)
    return -by_seat.gather(0, holders.movedim(2, 0)).sum() / len(odds)


def train(seed: int, rounds: int, weights: policy.Weights, out: Path) -> None:
    torch.manual_seed(seed)
    sample = list(lessons(weights, np.random.default_rng(seed), 24, 2))
    model = Model(*(torch.cat([each[part].flatten(0, 2) for each in sample]) for part in (0, 1)))
    optimiser = learning.Optimiser(model)
    for number in range(1, rounds + 1):
        rng = np.random.default_rng([seed, number, 1])
        taught, gained = list(lessons(weights, rng, TABLES, DEALS)), []
        for group in np.array_split(rng.permutation(len(taught)), len(taught) // 4):
            loss = torch.zeros(())
            for *inputs, odds, holders in (taught[index] for index in group):
                with learning.precision():
                    learned = model(*inputs)
                left = surprise(odds + learned, holders)
                gained.append((surprise(odds, holders) - left).item())
                loss = loss + left
            optimiser.step(loss, RATE * min(1.0, 1.5 * (1 - (number - 1) / rounds)))
        if number % 5 == 0 or number == rounds:
            gain, cpu_s = np.mean(gained), time.process_time()
            print(f"belief {number}/{rounds}: {gain:.2f} nats gained, {cpu_s:.0f} s", flush=True)
    learning.save(learning.export(model, SHIPPED), out)
