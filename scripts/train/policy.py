"""Trains the policy by PPO self-play, with a critic that sees every hand."""

import time
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import pad, relu

from scripts.train import learning
from scripts.train.learning import Input
from scripts.train.selfplay import OFFER, SECRETS, SITUATION, Experience

MOST_CARDS = 17
TABLES, DEALS = 6, 768  # in a round
MINIBATCH = 4096
RATE, CLIP = 1.5e-3, 0.2
ENTROPY_FIRST, ENTROPY_LAST = 0.02, 0.005
SHIPPED = ("situation", "digest", "context", "offer", "judge", "score")


class Model(nn.Module):
    def __init__(self, situation: torch.Tensor, secrets: torch.Tensor, offers: torch.Tensor):
        super().__init__()
        self.situation = Input(situation, 160)
        self.digest = nn.Linear(160, 128)
        self.context = nn.Linear(128, 96, bias=False)
        self.offer = Input(offers, 96)
        self.judge = nn.Linear(96, 32)
        self.score = nn.Linear(32, 1, bias=False)
        self.secrets = Input(secrets, 160)
        self.told = nn.Linear(128, 160, bias=False)
        self.critic = nn.Sequential(nn.ReLU(), nn.Linear(160, 96), nn.ReLU(), nn.Linear(96, 1))

    def appraise(self, situation: torch.Tensor, secrets: torch.Tensor):
        digest = relu(self.digest(relu(self.situation(situation))))
        return digest, self.critic(self.told(digest) + self.secrets(secrets))[:, 0].float()

    def logits(self, digest: torch.Tensor, offers: torch.Tensor, deal: torch.Tensor):
        joint = relu(self.offer(offers) + self.context(digest).index_select(0, deal))
        return self.score(relu(self.judge(joint)))[:, 0].float()


def losses(model: Model, seen: Experience, picked: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """PPO's clipped gain, the policy's entropy and the critic's error, on these choices."""
    sizes = seen.sizes[picked]
    deal = torch.repeat_interleave(sizes)
    column = torch.arange(len(deal)) - (sizes.cumsum(0) - sizes)[deal]
    padding = (0, learning.rounded(len(deal), 512) - len(deal))
    offers = seen.offers.all.index_select(0, pad(seen.starts[picked][deal] + column, padding))
    with learning.precision():
        digest, value = model.appraise(
            seen.situation.all.index_select(0, picked), seen.secrets.all.index_select(0, picked)
        )
        logits = model.logits(digest, offers, pad(deal, padding))[: len(deal)]
    table = torch.full((MOST_CARDS, len(picked)), -60.0).index_put((column, deal), logits)
    logs = table.log_softmax(0)
    ratio = (logs.gather(0, seen.chosen[picked][None])[0] - seen.log_chance[picked]).exp()
    advantage = seen.advantage[picked]
    gain = torch.minimum(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage).mean()
    entropy = -(logs.exp() * logs).sum(0).mean()
    return gain, entropy, (value - seen.target[picked]).square().mean()


def new_model(seed: int, seen: Experience) -> Model:
    """Untrained, with its inputs scaled to what random play shows."""
    torch.manual_seed(seed)
    blank = Model(*(torch.zeros(2, width) for width in (SITUATION, SECRETS, OFFER)))
    seen.gather(blank, np.random.default_rng(seed), tables=48, deals=16)
    return Model(seen.situation.filled(), seen.secrets.filled(), seen.offers.filled())


def train(seed: int, rounds: int, out: Path, checkpoint: Path | None) -> None:
    seen = Experience(TABLES * DEALS)
    model = new_model(seed, seen)
    optimiser, done = learning.Optimiser(model), 0
    parts = [model, *optimiser.parts]
    if checkpoint and checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for number in range(done + 1, rounds + 1):
        rng = np.random.default_rng([seed, number])
        cooling = min(1.0, 2 * (1 - (number - 1) / rounds))
        bonus = ENTROPY_LAST + (ENTROPY_FIRST - ENTROPY_LAST) * cooling
        seen.gather(model, rng, TABLES, DEALS)
        order = torch.from_numpy(rng.permutation(len(seen.sizes)))
        for picked in order.split(MINIBATCH)[:-1]:
            gain, entropy, error = losses(model, seen, picked)
            optimiser.step(0.5 * error - gain - bonus * entropy, RATE * cooling)
        if number % 10 == 0 or number == rounds:
            cpu_s = time.process_time()
            print(
                f"policy {number}/{rounds}: entropy {entropy:.2f}, {cpu_s:.0f} s",
                flush=True,
            )
            learning.save(learning.export(model, SHIPPED), out)
            if checkpoint:
                torch.save([number, *(part.state_dict() for part in parts)], checkpoint)
