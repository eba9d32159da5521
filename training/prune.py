"""Keep the neurons that an adapter leans on: `python -m training.prune EXAMPLES ADAPTER OUT`.

A neuron counts for as much as the answers would move if it always gave its mean (Molchanov et al.
2019). The result is a start for `training.train`, which mends what was lost.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import torch
import typer
from safetensors.torch import load_file
from torch import Tensor

from augment.models.linker_network import LinkerNetwork, load_network, save_adapter
from augment.models.narrowing import narrowing, narrowings_in
from augment.shards import batches
from training.batching import DEVICE, Encoded, encode
from training.examples import read_examples

WINDOWS_A_PASS = 4
# An answer in doubt counts most, but a sure one can be lost too.
LEAST_DOUBT = 0.01


def passes(
    network: LinkerNetwork, sample: Sequence[Encoded]
) -> Iterator[dict[int, tuple[Tensor, Tensor]]]:
    """For each layer, its neurons' values at each token, and how the answers move with them."""
    seen: dict[int, list[Tensor]] = defaultdict(list)

    def note(depth: int, _: object, inputs: tuple[Tensor]) -> None:
        inputs[0].requires_grad_().retain_grad()
        seen[depth].append(inputs[0])

    for depth, layer in enumerate(network.encoder.encoder.layer):
        layer.output.dense.register_forward_pre_hook(partial(note, depth))
    for batch in batches(sample, WINDOWS_A_PASS):
        seen.clear()
        logits = torch.stack(list(network([each.window for each in batch], apart=True)))
        chances = logits.detach().sigmoid()
        # With random signs, the square of the sum is on average the sum of the squares.
        signs = torch.randn_like(logits[0]).sign()
        (logits * signs * (chances * (1 - chances) + LEAST_DOUBT).sqrt()).sum().backward()
        yield {
            depth: (torch.cat(own).detach(), torch.cat([t.grad for t in own if t.grad is not None]))
            for depth, own in seen.items()
        }


def weigh_neurons(network: LinkerNetwork, sample: Sequence[Encoded]) -> list[tuple[Tensor, Tensor]]:
    """For each layer, its neurons' means and their importance."""
    sums: dict[int, list[Tensor]] = defaultdict(list)
    tokens: dict[int, int] = defaultdict(int)
    for layers in passes(network, sample):
        for depth, (values, slopes) in layers.items():
            sums[depth].append(torch.stack([values, slopes, values * slopes]).sum(dim=1).cpu())
            tokens[depth] += len(values)
    found = []
    for depth, own in sums.items():
        values, slopes, products = torch.stack(own, dim=1)
        means = values.sum(dim=0) / tokens[depth]
        found.append((means, (products - means * slopes).square().sum(dim=0)))
    return found


def prune(
    examples: Path,
    adapter: Path,
    out: Path,
    width: Annotated[int, typer.Option(min=1, help="neurons to keep in each layer")] = 1792,
    sample: Annotated[int, typer.Option(min=1, help="examples to weigh them on")] = 800,
    seed: int = 0,
) -> None:
    tensors = load_file(adapter)
    if narrowings_in(tensors):
        raise typer.BadParameter(f"{adapter} is pruned already")
    torch.manual_seed(seed)
    network = load_network(adapter, device=DEVICE, packed=False)
    training = read_examples(examples / "training.jsonl")
    chosen = Random(seed).sample(training, min(sample, len(training)))
    weighed = weigh_neurons(network, encode(chosen, network.architecture.encoder))
    for depth, (means, importance) in enumerate(weighed):
        kept = importance.argsort(descending=True, stable=True).argsort() < width
        weight = network.encoder.encoder.layer[depth].output.dense.weight.cpu()
        tensors |= narrowing(depth, kept, weight[:, ~kept] @ means[~kept])
        first, second = (
            f"encoder.encoder.layer.{depth}.{part}"
            for part in ("intermediate.dense.weight.up", "output.dense.weight.down")
        )
        tensors |= {first: tensors[first][kept], second: tensors[second][:, kept]}
    save_adapter(out, network.architecture, tensors)


if __name__ == "__main__":
    typer.run(prune)
