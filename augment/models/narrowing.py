"""Feed-forward layers with only the neurons that an adapter needs. `training.prune` picks them."""

from collections.abc import Mapping
from typing import Any

from torch import Tensor

PREFIX = "narrowing."


def narrowing(depth: int, kept: Tensor, offset: Tensor) -> dict[str, Tensor]:
    """An adapter's entries: 1 for each neuron that stays, and the mean output of the rest."""
    return {f"{PREFIX}{depth}.kept": kept, f"{PREFIX}{depth}.offset": offset}


def narrowings_in(adapter: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name: tensor for name, tensor in adapter.items() if name.startswith(PREFIX)}


def narrow(layer: Any, depth: int, narrowings: Mapping[str, Tensor]) -> None:
    if (mask := narrowings.get(f"{PREFIX}{depth}.kept")) is None:
        return
    kept, first, second = mask.bool(), layer.intermediate.dense, layer.output.dense
    first.weight.data, first.bias.data = first.weight.data[kept], first.bias.data[kept]
    second.weight.data = second.weight.data[:, kept].contiguous()
    second.bias.data = second.bias.data + narrowings[f"{PREFIX}{depth}.offset"]
    first.out_features = second.in_features = int(kept.sum())
