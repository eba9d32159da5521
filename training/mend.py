"""Teach a pruned adapter to read as it did: `python -m training.mend EXAMPLES WHOLE PRUNED OUT`.

It copies the whole adapter's vectors and answers, which say far more than a label does.
"""

from itertools import islice
from pathlib import Path
from random import Random

import torch
import typer
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import mse_loss, smooth_l1_loss

from augment.models.linker_network import LinkerNetwork, load_network, save_adapter
from augment.models.narrowing import narrow, narrowings_in
from training.batching import DEVICE, Encoded, encode, training_batches
from training.examples import read_examples
from training.lora import adapter_tensors, add_updates, resume
from training.train import descend

VECTOR_WEIGHT = 20


def readings(network: LinkerNetwork, batch: list[Encoded]) -> list[tuple[Tensor, Tensor]]:
    """At each exit, the vectors of the marked and the asked tokens, and the candidates' logits."""
    found = []
    for depth, groups in network.read([each.window for each in batch], apart=True):
        head = network.heads[str(depth)]
        logits = [head(group.hidden, group.cues, group.roles)[group.asked] for group in groups]
        found.append((torch.cat([group.hidden[0] for group in groups]), torch.cat(logits)))
    return found


def mend(
    examples: Path,
    whole: Path,
    pruned: Path,
    out: Path,
    steps: int = 500,
    learning_rate: float = 5e-4,
    seed: int = 0,
) -> None:
    teacher, stored = load_network(whole, device=DEVICE), load_file(pruned)
    student = LinkerNetwork(teacher.architecture).eval()
    for depth, layer in enumerate(student.encoder.encoder.layer):
        narrow(layer, depth, narrowings_in(stored))
    rank = next(len(weight) for name, weight in stored.items() if name.endswith(".down"))
    add_updates(student, rank, torch.float32)
    resume(student.to(DEVICE), pruned)
    student.heads = teacher.heads  # they are fixed, and keep their calibration

    def losses(batch: list[Encoded]) -> Tensor:
        with torch.no_grad():
            targets = readings(teacher, batch)
        return torch.stack(
            [
                VECTOR_WEIGHT * mse_loss(ours[0], theirs[0]) + smooth_l1_loss(ours[1], theirs[1])
                for ours, theirs in zip(readings(student, batch), targets, strict=True)
            ]
        )

    encoded = encode(read_examples(examples / "training.jsonl"), teacher.architecture.encoder)
    chosen = list(islice(training_batches(encoded, Random(seed)), steps))
    descend(student, chosen, losses, learning_rate)
    save_adapter(out, student.architecture, adapter_tensors(student) | narrowings_in(stored))


if __name__ == "__main__":
    typer.run(mend)
