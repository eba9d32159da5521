"""Examples as batches of tensors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import torch
from torch import Tensor

from augment.models.linker_network import LinkerNetwork
from augment.models.linker_windows import Window, Windows
from augment.models.pretrained import load_tokenizer
from augment.models.runtime import choose_device
from augment.shards import batches
from training.examples import Example

DEVICE = choose_device("auto")
# A processor has time for few examples, and learns more from them in small steps.
BATCH_SIZE = 32 if DEVICE == "cuda" else 8
LENGTH_JITTER = 12


@dataclass(frozen=True)
class Encoded:
    example: Example
    window: Window

    @property
    def labels(self) -> Tensor:
        return torch.tensor([float(self.example.labels[index]) for index in self.window.candidates])


def encode(examples: Sequence[Example], encoder: str) -> list[Encoded]:
    tokens = load_tokenizer(encoder)([e.query.text for e in examples], return_offsets_mapping=True)
    return [
        Encoded(example, window)
        for example, ids, offsets in zip(
            examples, tokens["input_ids"], tokens["offset_mapping"], strict=True
        )
        for window in Windows(example.query, ids, offsets)
    ]


def run(network: LinkerNetwork, batch: Sequence[Encoded]) -> Tensor:
    """A row for each exit, with the logits of all the batch's candidates."""
    return torch.stack(list(network([each.window for each in batch])))


def training_batches(encoded: Sequence[Encoded], random: Random) -> Iterator[list[Encoded]]:
    """Epoch by epoch, in batches of like length."""
    for epoch in sorted({e.example.epoch for e in encoded}):
        members = [e for e in encoded if e.example.epoch == epoch]
        members.sort(key=lambda e: len(e.window.ids) + random.uniform(0, LENGTH_JITTER))
        groups = list(batches(members, BATCH_SIZE))
        yield from random.sample(groups, len(groups))
