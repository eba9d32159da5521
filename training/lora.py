"""Low-rank updates of linear layers (Hu et al. 2022), and their place in an adapter."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from augment.models.linker_network import LinkerNetwork


class LowRank(nn.Module):
    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        self.linear = linear
        bound = linear.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, linear.in_features).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        down, up = self.down.to(rows.dtype), self.up.to(rows.dtype)
        outputs: Tensor = self.linear(rows).addmm_(rows @ down.T, up.T)
        return outputs.reshape(*inputs.shape[:-1], -1)


def add_updates(network: LinkerNetwork, rank: int, dtype: torch.dtype) -> None:
    """Fix the encoder's own weights, in `dtype`. What is trained stays in float32."""
    encoder = network.encoder.requires_grad_(False).to(dtype)
    for name in [name for name, part in encoder.named_modules() if isinstance(part, nn.Linear)]:
        encoder.set_submodule(name, LowRank(encoder.get_submodule(name), rank))


def adapter_tensors(network: LinkerNetwork) -> dict[str, Tensor]:
    return {
        name.replace(".down", ".weight.down").replace(".up", ".weight.up"): weight
        for name, weight in network.named_parameters()
        if name.endswith((".down", ".up")) or not name.startswith("encoder.")
    }


@torch.no_grad()
def resume(network: LinkerNetwork, adapter: Path) -> None:
    """Take up an earlier adapter's weights, without its calibration."""
    stored = load_file(adapter)
    for name, weight in adapter_tensors(network).items():
        if name in stored and not name.endswith(".scale"):
            weight.copy_(stored[name])
