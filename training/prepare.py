"""Write the linker's examples: `python -m training.prepare FOLDER`."""

from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import typer

from augment.edits import apply_edits
from augment.models.loading import ModelOptions, load_tagger
from training.corpus_examples import corpus_examples, read_corpora
from training.examples import Example, write_examples
from training.gap_examples import chain_example, gap_examples, name_example
from training.gold import SHARED, read_gold
from training.swaps import FirstNames

CORPUS_EXAMPLES_AN_EPOCH = 2000


def prepare(folder: Path, shared: Path = SHARED, epochs: int = 8, seed: int = 0) -> None:
    random = Random(seed)
    rows = read_gold(shared, "development")
    parses = list(load_tagger(ModelOptions()).parse(gold.row.text for gold in rows))
    names = FirstNames(shared / "names/yob2013.txt")
    corpora = corpus_examples(read_corpora(shared / "coref"), random)
    training: list[Example] = []
    for epoch in range(epochs):
        examples = list(islice(corpora, CORPUS_EXAMPLES_AN_EPOCH))
        for gold, parse in zip(rows, parses, strict=True):
            examples += gap_examples(gold, parse, names, random)
        training += (replace(example, epoch=epoch) for example in examples if example.labels)
    folder.mkdir(parents=True, exist_ok=True)
    write_examples(folder / "training.jsonl", training)
    # Development rows are here for the runs that hold a fold of them out.
    checks = (
        make(gold, apply_edits(gold.row.text, ()))
        for gold in [*read_gold(shared, "validation"), *rows]
        for make in (chain_example, name_example)
    )
    write_examples(folder / "checks.jsonl", checks)


if __name__ == "__main__":
    typer.run(prepare)
