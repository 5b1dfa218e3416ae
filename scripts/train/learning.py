"""What both networks' training shares: scaled inputs, the optimiser, and the weights file."""

from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import nn

from lanhearts.bots.policy import FORMAT

# Half precision doubles the speed where the processor has it, and is very slow elsewhere.
DTYPE = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=DTYPE is torch.bfloat16)


def rounded(length: int, step: int) -> int:
    """PyTorch compiles a kernel for each new shape, so lengths come in few sizes."""
    return -(-length // step) * step


class Rows:
    """A table of [item, feature] that is filled again and again without new memory."""

    def __init__(self, width: int, most: int) -> None:
        self.all, self.length = torch.empty(most, width, dtype=DTYPE), 0

    def add(self, block: np.ndarray, step: int = 128) -> torch.Tensor:
        """Append a block of [feature, item]. Returns it, padded with zeros both ways."""
        width, items = block.shape
        added = self.all[self.length : self.length + rounded(items, step)].zero_()
        added[:items, :width] = torch.from_numpy(block).to(DTYPE).T.contiguous()
        self.length += items
        return added

    def filled(self) -> torch.Tensor:
        return self.all[: self.length]


class Input(nn.Linear):
    """A first layer that standardises its inputs, by folding their scale into its weights."""

    def __init__(self, sample: torch.Tensor, outputs: int) -> None:
        super().__init__(sample.shape[1], outputs)
        sample = sample.float()
        spread = torch.maximum(sample.std(0), 0.25 * sample.abs().amax(0))
        self.register_buffer("mean", sample.mean(0))
        self.register_buffer("scale", 1 / torch.where(spread > 0, spread, 0.5))

    def folded(self) -> tuple[torch.Tensor, torch.Tensor]:
        weight = self.weight * self.scale
        return weight, self.bias - (weight * self.mean).sum(1)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return nn.functional.linear(inputs, *self.folded())


def frozen(model: nn.Module) -> nn.Module:
    """A fast copy that cannot learn."""
    copy = deepcopy(model)
    for name, layer in model.named_children():
        if isinstance(layer, Input):
            plain = nn.Linear(layer.in_features, layer.out_features)
            plain.weight.data, plain.bias.data = (part.detach() for part in layer.folded())
            setattr(copy, name, plain)
    return copy.requires_grad_(False).to(DTYPE)


class Muon(torch.optim.Optimizer):
    """Nesterov momentum, with each matrix's step made nearly orthogonal.

    `torch.optim.Muon` always works in half precision, which doubles the time of the whole training
    on a processor that lacks it.
    """

    MOMENTUM, WEIGHT_DECAY = 0.9, 0.02

    def __init__(self, matrices: list[nn.Parameter]) -> None:
        super().__init__(matrices, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        [group] = self.param_groups
        for matrix in group["params"]:
            drift = self.state[matrix].setdefault("drift", torch.zeros_like(matrix))
            drift.lerp_(matrix.grad, 1 - self.MOMENTUM)
            direction = orthogonal(matrix.grad.lerp(drift, self.MOMENTUM).to(DTYPE))
            like_adam = 0.2 * max(matrix.shape) ** 0.5  # so that one rate serves both
            matrix.mul_(1 - group["lr"] * self.WEIGHT_DECAY)
            matrix.sub_(direction, alpha=group["lr"] * like_adam)


def orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Pushes every singular value towards 1, by five Newton-Schulz steps."""
    if len(matrix) > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        higher = square.addmm(square, square, beta=-4.775, alpha=2.0315)
        matrix = matrix.addmm(higher, matrix, beta=3.4445)
    return matrix


class Optimiser:
    """Muon for the matrices, Adam for the rest."""

    def __init__(self, model: nn.Module) -> None:
        self.model = model
        matrices = [p for p in model.parameters() if p.ndim == 2 and min(p.shape) > 1]
        rest = [p for p in model.parameters() if p.ndim < 2 or min(p.shape) == 1]
        self.parts = [Muon(matrices), torch.optim.Adam(rest, fused=True)]

    def step(self, loss: torch.Tensor, rate: float) -> None:
        self.model.zero_grad()
        loss.backward()
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def export(model: nn.Module, names: tuple[str, ...]) -> dict[str, np.ndarray]:
    weights = {}
    for name in names:
        layer = getattr(model, name)
        weight, bias = layer.folded() if isinstance(layer, Input) else (layer.weight, layer.bias)
        weights[name] = weight.detach().T.numpy().copy()
        if bias is not None:
            weights[name + "_bias"] = bias.detach().numpy().copy()
    return weights


def save(weights: dict[str, np.ndarray], path: Path) -> None:
    fresh = path.with_suffix(".new.npz")
    np.savez_compressed(fresh, format=FORMAT, **weights)
    fresh.replace(path)
