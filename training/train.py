"""Train one of the linker's adapters: `python -m training.train EXAMPLES small OUT`."""

import json
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Annotated

import torch
import typer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import get_linear_schedule_with_warmup

from augment.models.linker_network import Architecture, LinkerNetwork, save_adapter
from augment.models.runtime import choose_precision
from augment.shards import batches
from training.batching import BATCH_SIZE, DEVICE, Encoded, encode, run, training_batches
from training.examples import Example, read_examples
from training.lora import adapter_tensors, add_updates, resume

CENTRING_STEPS = 12
FOLDS = 4


@dataclass(frozen=True)
class Plan:
    architecture: Architecture
    rank: int
    learning_rate: float


PLANS = {
    "small": Plan(
        Architecture("FacebookAI/roberta-base", (4, 6, 8, 11), ((2, 72), (5, 48), (8, 36))), 8, 8e-4
    ),
    "large": Plan(
        Architecture("FacebookAI/roberta-large", (14, 18, 22), ((8, 88), (14, 60))), 7, 4e-4
    ),
}


@torch.no_grad()
def centre_cues(network: LinkerNetwork, sample: list[list[Encoded]]) -> None:
    """Cues far from zero would all act as one bias, and learn slowly."""
    seen: dict[int, list[Tensor]] = {}
    for batch in sample:
        for depth, [tokens] in network.read([each.window for each in batch]):
            seen.setdefault(depth, []).append(tokens.cues[tokens.asked])
    for depth, rows in seen.items():
        network.get_parameter(f"heads.{depth}.cue_means").copy_(torch.cat(rows).mean(dim=0))


def fit(network: LinkerNetwork, steps: list[list[Encoded]], learning_rate: float) -> None:
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, learning_rate, betas=(0.9, 0.98), fused=True)
    schedule = get_linear_schedule_with_warmup(optimizer, len(steps) // 12, len(steps))
    network.train(DEVICE == "cuda")  # a short run gains nothing from dropout, which is slow
    losses = []
    for step, batch in enumerate(steps, 1):
        logits, labels = run(network, batch).cpu(), [each.labels for each in batch]
        # The root keeps a passage with twenty pronouns from outweighing ten with two.
        weight = torch.cat([torch.full_like(own, len(own) ** -0.5) for own in labels])
        targets = torch.cat(labels).expand_as(logits)
        loss = binary_cross_entropy_with_logits(logits, targets, weight, reduction="none")
        losses.append(loss.detach().sum(dim=1) / len(batch))
        (loss.sum() / len(batch) / len(logits)).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        if step % 25 == 0:
            means = " ".join(f"{mean:.3f}" for mean in torch.stack(losses[-25:]).mean(dim=0))
            print(f"step {step} of {len(steps)}: loss at each exit {means}", flush=True)
    network.eval()


@torch.no_grad()
def predict(network: LinkerNetwork, encoded: list[Encoded]) -> list[Tensor]:
    """For each example, its candidates' logits at every exit."""
    return [
        logits
        for batch in batches(encoded, BATCH_SIZE)
        for logits in run(network, batch).cpu().split([len(each.labels) for each in batch], dim=1)
    ]


def calibrate(network: LinkerNetwork, logits: Tensor, labels: Tensor) -> Tensor:
    """Give each exit the temperature under which held-out labels are likeliest."""
    scales = torch.linspace(0.2, 1.5, 66)
    for row, head in zip(logits, network.heads.values(), strict=True):
        losses = [binary_cross_entropy_with_logits(row * scale, labels) for scale in scales]
        head.get_parameter("scale").fill_(scales[torch.stack(losses).argmin()])
    return torch.stack([head.get_parameter("scale") for head in network.heads.values()]).cpu()


def train(
    examples: Path,
    size: Annotated[str, typer.Argument(help="small or large")],
    out: Path,
    epochs: Annotated[int, typer.Option(help="the most to take of those prepared")] = 6,
    seed: int = 0,
    learning_rate: float | None = None,
    exit_layer: list[int] | None = None,
    without: Annotated[list[str] | None, typer.Option(help="a task to leave out")] = None,
    fold: Annotated[int | None, typer.Option(help="a quarter of development to hold out")] = None,
    weights: Annotated[str | None, typer.Option(help="a folder with the encoder")] = None,
    start: Annotated[Path | None, typer.Option(help="an adapter to go on from")] = None,
    fixed: Annotated[int, typer.Option(help="how many of its lowest layers stay as they are")] = 0,
) -> None:
    """Write the adapter, and beside it the logits of the held-out rows."""
    plan = PLANS[size]
    architecture = replace(plan.architecture, exits=tuple(exit_layer or plan.architecture.exits))
    source = weights or architecture.encoder

    def is_held_out(example: Example) -> bool:
        is_development = example.source.startswith("development-")
        return is_development and zlib.crc32(example.source.encode()) % FOLDS == fold

    training = [e for e in read_examples(examples / "training.jsonl") if not is_held_out(e)]
    training = [e for e in training if e.epoch < epochs and e.task not in (without or ())]
    checks = read_examples(examples / "checks.jsonl")
    checks = [e for e in checks if is_held_out(e) or not e.source.startswith("development-")]
    steps = list(training_batches(encode(training, source), Random(seed)))

    torch.manual_seed(seed)
    network = LinkerNetwork(architecture, weights=weights)
    torch.nn.init.normal_(network.roles.weight[1:], std=0.05)
    precision = "bfloat16" if DEVICE == "cuda" else choose_precision("auto", DEVICE)
    add_updates(network, plan.rank, getattr(torch, precision))
    network.to(DEVICE)
    if start:
        resume(network, start)
    else:
        centre_cues(network, steps[:CENTRING_STEPS])
    for part in [network.roles, *network.encoder.encoder.layer[:fixed]] if fixed else []:
        part.requires_grad_(False)
    fit(network, steps, learning_rate or plan.learning_rate)

    held_out = sorted(encode(checks, source), key=lambda each: len(each.window.ids))
    results = list(zip(held_out, predict(network, held_out), strict=True))
    chains = [
        (logits, e.labels)
        for e, logits in results
        if e.example.task == "chain" and not is_held_out(e.example)
    ]
    scales = calibrate(network, *(torch.cat(parts, -1) for parts in zip(*chains, strict=True)))
    save_adapter(out, architecture, adapter_tensors(network))
    report([(each, logits * scales) for each, logits in results], out.with_suffix(".jsonl"))


def report(results: list[tuple[Encoded, Tensor]], path: Path) -> None:
    right: dict[str, list[Tensor]] = {}
    with path.open("w", encoding="utf-8") as file:
        for each, logits in results:
            source, task, labels = each.example.source, each.example.task, each.labels
            right.setdefault(task, []).append(((logits > 0) == labels.bool()).all(dim=1))
            row = [source, task, len(each.window.ids), labels.tolist(), logits.tolist()]
            print(json.dumps(row), file=file)
    for task, rows in right.items():
        shares = " ".join(f"{share:.1%}" for share in torch.stack(rows).float().mean(dim=0))
        print(f"{path.stem}: {task}, {len(rows)} held-out rows wholly right at each exit: {shares}")


if __name__ == "__main__":
    typer.run(train)
