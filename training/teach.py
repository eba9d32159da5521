"""Add examples that the large adapter labels: `python -m training.teach EXAMPLES`.

GAP's right rewrites follow one person a passage. These ask about one of the others.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
import typer

from augment.models.linker_network import load_network
from augment.models.loading import ADAPTERS
from augment.rewrite.mentions import find_pronouns
from augment.rewriter import pronoun_query
from training.batching import encode, run
from training.examples import Example, read_examples, write_examples
from training.gold import DATA, DataFolder, read_gold

LEAST_LOG_ODDS = 0.5


def unlabelled(data: Path, random: Random) -> Iterator[Example]:
    for gold in read_gold(data, "development"):
        row = gold.row
        if len(rest := [span for span in find_pronouns(row.text) if span not in gold.chain]) > 1:
            query = pronoun_query(row.text, random.choice(rest), others=row.names(coreferent=True))
            yield Example(row.id, "taught", query, ())


@torch.inference_mode()
def teach(examples: Path, data: DataFolder = DATA, seed: int = 0) -> None:
    """They join the first epoch. Those of which the teacher is unsure are left out."""
    teacher = load_network(ADAPTERS / "large.safetensors")
    taught = []
    for each in encode(list(unlabelled(data, Random(seed))), teacher.architecture.encoder):
        asked, logits = each.example, run(teacher, [each])[-1]
        if len(logits) == len(asked.query.candidates) and logits.abs().min() > LEAST_LOG_ODDS:
            taught.append(
                Example(asked.source, asked.task, asked.query, tuple(logits.gt(0).tolist()))
            )
    path = examples / "training.jsonl"
    write_examples(path, read_examples(path) + taught)


if __name__ == "__main__":
    typer.run(teach)
