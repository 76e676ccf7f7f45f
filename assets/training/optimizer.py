"""Muon for the layers' matrices, and AdamW for the rest."""

from collections import defaultdict
from typing import Any

import torch
from network import Network
from torch import Tensor, nn

MATRIX_RATE, OTHER_RATE = 0.01, 0.005


def orthogonalized(updates: Tensor) -> Tensor:
    """Muon's Newton-Schulz iteration, for a stack of matrices of one shape."""
    rows, columns = updates.shape[1:]
    x = updates.mT if rows > columns else updates
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x.mT * (rows / columns) ** 0.5 if rows > columns else x


class Optimizer:
    def __init__(self, network: Network) -> None:
        in_layers = list(network.registered_layers.parameters())
        by_shape: dict[torch.Size, list[nn.Parameter]] = defaultdict(list)
        for weight in in_layers:
            if weight.ndim == 2:
                by_shape[weight.shape].append(weight)
        self.matrices = list(by_shape.values())
        self.momenta = [torch.zeros(len(each), *each[0].shape) for each in self.matrices]
        small = [p for p in in_layers if p.ndim != 2] + [network.mask_emb, network.bias]
        self.adam = torch.optim.AdamW(
            [
                {"params": [network.embedding], "weight_decay": 0.05},
                {"params": small, "weight_decay": 0.0},
            ],
            betas=(0.9, 0.99),
            fused=True,
        )

    def step(self, rate_scale: float) -> None:
        for group in self.adam.param_groups:
            group["lr"] = OTHER_RATE * rate_scale
        self.adam.step()
        rate = MATRIX_RATE * rate_scale
        for weights, momentum in zip(self.matrices, self.momenta, strict=True):
            gradients = torch.stack([weight.grad for weight in weights])
            momentum.lerp_(gradients, 0.05)
            updates = orthogonalized(gradients.lerp(momentum, 0.95))
            for weight, update in zip(weights, updates, strict=True):
                weight.data.mul_(1 - rate * 0.03).sub_(update, alpha=rate)

    def state_dict(self) -> dict[str, Any]:
        return {"adam": self.adam.state_dict(), "momenta": self.momenta}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.adam.load_state_dict(state["adam"])
        self.momenta = state["momenta"]
