"""Train one of the linker's adapters: `python -m training.train EXAMPLES small OUT`."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Annotated

import torch
import typer
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import Linear as LoraLinear
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from transformers import get_linear_schedule_with_warmup

from augment.models.linker_network import Architecture, LinkerNetwork, save_adapter
from augment.models.linker_windows import Windows
from augment.models.pretrained import load_tokenizer
from augment.models.runtime import choose_device, choose_precision
from augment.shards import batches
from training.examples import Example, read_examples

DEVICE = choose_device("auto")
HAS_BFLOAT16 = DEVICE == "cuda" or choose_precision("auto", DEVICE) == "bfloat16"
# A processor has time for few examples, and learns more from them in small steps.
BATCH_SIZE = 32 if DEVICE == "cuda" else 8
CENTRING_STEPS = 12
FOLDS = 4
UNLABELLED = -1.0


@dataclass(frozen=True)
class Plan:
    architecture: Architecture
    rank: int
    learning_rate: float


PLANS = {
    "small": Plan(Architecture("FacebookAI/roberta-base", (6, 8, 11)), 8, 8e-4),
    "large": Plan(Architecture("FacebookAI/roberta-large", (14, 18, 22)), 7, 4e-4),
}


@dataclass(frozen=True)
class Encoded:
    example: Example
    ids: Tensor
    roles: Tensor
    labels: Tensor


def encode(examples: list[Example], encoder: str) -> list[Encoded]:
    tokenizer = load_tokenizer(encoder)
    tokens = tokenizer([e.query.text for e in examples], return_offsets_mapping=True)
    encoded = []
    for example, ids, offsets in zip(
        examples, tokens["input_ids"], tokens["offset_mapping"], strict=True
    ):
        for window in Windows(example.query, ids, offsets):
            labels = [UNLABELLED] * len(window.ids)
            for index, position in window.candidates.items():
                labels[position] = float(example.labels[index])
            encoded.append(Encoded(example, *map(torch.tensor, (window.ids, window.roles, labels))))
    return encoded


def low_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=HAS_BFLOAT16)


def pad(network: LinkerNetwork, batch: list[Encoded]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The network's three inputs, and the tokens' labels."""
    filler = network.encoder.config.pad_token_id
    ids = pad_sequence([e.ids for e in batch], True, filler).to(DEVICE)
    roles = pad_sequence([e.roles for e in batch], True).to(DEVICE)
    labels = pad_sequence([e.labels for e in batch], True, UNLABELLED).to(DEVICE)
    return ids, roles, ids != filler, labels


def run(network: LinkerNetwork, batch: list[Encoded]) -> tuple[Tensor, Tensor]:
    """The logits of every token at every exit, and the tokens' labels."""
    *inputs, labels = pad(network, batch)
    with low_precision():
        return torch.stack(list(network(*inputs))).float(), labels


@torch.no_grad()
def centre_cues(network: LinkerNetwork, sample: list[list[Encoded]]) -> None:
    """Cues far from zero would all act as one bias, and learn slowly."""
    seen: dict[int, list[Tensor]] = {}
    for batch in sample:
        *inputs, labels = pad(network, batch)
        with low_precision():
            for depth, _, cues in network.read(*inputs):
                seen.setdefault(depth, []).append(cues[labels != UNLABELLED])
    for depth, rows in seen.items():
        network.get_parameter(f"heads.{depth}.cue_means").copy_(torch.cat(rows).mean(dim=0))


def training_batches(encoded: list[Encoded], random: Random) -> Iterator[list[Encoded]]:
    """Epoch by epoch, in batches of like length."""
    for epoch in sorted({e.example.epoch for e in encoded}):
        members = [e for e in encoded if e.example.epoch == epoch]
        members.sort(key=lambda e: len(e.ids) + random.uniform(0, 30))
        groups = list(batches(members, BATCH_SIZE))
        yield from random.sample(groups, len(groups))


def fit(network: LinkerNetwork, encoded: list[Encoded], learning_rate: float, seed: int) -> None:
    steps = list(training_batches(encoded, Random(seed)))
    centre_cues(network, steps[:CENTRING_STEPS])
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, learning_rate, betas=(0.9, 0.98), fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 12, len(steps))
    network.train(DEVICE == "cuda")  # a short run gains nothing from dropout, which is slow
    for step, batch in enumerate(steps):
        logits, labels = run(network, batch)
        known = labels != UNLABELLED
        # The root keeps a passage with twenty pronouns from outweighing ten with two.
        weight = known / known.sum(dim=1, keepdim=True).sqrt()
        targets = labels.clamp(min=0).expand_as(logits)
        loss = binary_cross_entropy_with_logits(logits, targets, weight, reduction="sum")
        (loss / len(batch) / len(logits)).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 25 == 0:
            print(f"step {step} of {len(steps)}: loss {loss / len(batch) / len(logits):.3f}")
    network.eval()


@torch.no_grad()
def predict(network: LinkerNetwork, encoded: list[Encoded]) -> list[tuple[Tensor, Tensor]]:
    """For each example, its candidates' logits at every exit, and their labels."""
    results = []
    for batch in batches(encoded, BATCH_SIZE):
        logits, labels = (t.cpu() for t in run(network, batch))
        known = labels != UNLABELLED
        results += [(logits[:, i, known[i]], labels[i, known[i]]) for i in range(len(labels))]
    return results


def calibrate(network: LinkerNetwork, encoded: list[Encoded]) -> None:
    """Give each exit the temperature under which held-out labels are likeliest."""
    logits, labels = (
        torch.cat(parts, -1) for parts in zip(*predict(network, encoded), strict=True)
    )
    scales = torch.linspace(0.2, 1.5, 66)
    for number, head in enumerate(network.heads.values()):
        losses = [binary_cross_entropy_with_logits(logits[number] * s, labels) for s in scales]
        head.get_parameter("scale").fill_(scales[torch.stack(losses).argmin()])


def adapter_tensors(network: LinkerNetwork) -> dict[str, Tensor]:
    return {
        name.replace("lora_A.default.weight", "weight.down").replace(
            "lora_B.default.weight", "weight.up"
        ): weight
        for name, weight in network.named_parameters()
        if "lora_" in name or not name.startswith("encoder.")
    }


def train(
    examples: Path,
    size: Annotated[str, typer.Argument(help="small or large")],
    out: Path,
    epochs: int = 6,
    seed: int = 0,
    learning_rate: float | None = None,
    exit_layer: list[int] | None = None,
    without: Annotated[list[str] | None, typer.Option(help="a task to leave out")] = None,
    fold: Annotated[int | None, typer.Option(help="a quarter of development to hold out")] = None,
    weights: Annotated[str | None, typer.Option(help="a folder with the encoder")] = None,
) -> None:
    """Write the adapter, and beside it the logits of the held-out rows."""
    plan = PLANS[size]
    architecture = Architecture(
        plan.architecture.encoder, tuple(exit_layer or plan.architecture.exits)
    )

    def is_held_out(example: Example) -> bool:
        split = example.source.partition("-")[0]
        in_fold = split == "development" and zlib.crc32(example.source.encode()) % FOLDS == fold
        return split == "validation" or in_fold

    def is_wanted(example: Example) -> bool:
        # The last epochs are GAP's alone, whose text and questions are those of the build.
        late_corpus = example.task == "corpus" and example.epoch >= epochs * 2 / 3
        return example.epoch < epochs and not late_corpus and example.task not in (without or ())

    training = read_examples(examples / "training.jsonl")
    training = [example for example in training if is_wanted(example) and not is_held_out(example)]
    checks = list(filter(is_held_out, read_examples(examples / "checks.jsonl")))

    torch.manual_seed(seed)
    network = LinkerNetwork(architecture, weights=weights)
    torch.nn.init.normal_(network.roles.weight[1:], std=0.05)
    targets = ["query", "key", "value", "dense"]
    lora = LoraConfig(r=plan.rank, lora_alpha=plan.rank, target_modules=targets)
    inject_adapter_in_model(lora, network.encoder)
    if HAS_BFLOAT16:
        for layer in network.encoder.modules():
            if isinstance(layer, LoraLinear):
                layer.base_layer.bfloat16()  # once, rather than at every step
    network.to(DEVICE)
    source = weights or architecture.encoder
    fit(network, encode(training, source), learning_rate or plan.learning_rate, seed)

    held_out = encode(checks, source)
    calibrate(network, [e for e in held_out if e.example.task == "chain"])
    save_adapter(out, architecture, adapter_tensors(network))
    report(network, held_out, out.with_suffix(".jsonl"))


def report(network: LinkerNetwork, held_out: list[Encoded], path: Path) -> None:
    right: dict[str, list[Tensor]] = {}
    with path.open("w", encoding="utf-8") as file:
        for e, (logits, labels) in zip(held_out, predict(network, held_out), strict=True):
            right.setdefault(e.example.task, []).append(((logits > 0) == labels.bool()).all(dim=1))
            row = [e.example.source, e.example.task, len(e.ids), labels.tolist(), logits.tolist()]
            print(json.dumps(row), file=file)
    for task, rows in right.items():
        shares = " ".join(f"{share:.1%}" for share in torch.stack(rows).float().mean(dim=0))
        print(f"{path.stem}: {task}, {len(rows)} held-out rows wholly right at each exit: {shares}")


if __name__ == "__main__":
    typer.run(train)
