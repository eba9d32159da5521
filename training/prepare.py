"""Write the linker's examples: `python -m training.prepare FOLDER`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import Annotated as Option

import typer

from augment.edits import apply_edits
from augment.models.loading import ModelOptions
from augment.models.parses import cached_words
from augment.parse import Parse
from training.document_examples import chain_examples, trail_examples
from training.documents import WRITTEN, Annotated, read_corpora, read_written
from training.examples import Example, write_examples
from training.gap_examples import chain_example, gap_examples, name_example
from training.gold import DATA, DataFolder, read_gold
from training.swaps import FirstNames

Maker = Callable[[Annotated, Random], Iterable[Example]]
CHECKS_A_SOURCE = 200


def prepare(
    folder: Path,
    data: DataFolder = DATA,
    epochs: int = 8,
    seed: int = 0,
    corpus: Option[int, typer.Option(help="examples an epoch from the three corpora")] = 600,
    documents: Option[int, typer.Option(help="from the written documents")] = 650,
    passages: Option[int, typer.Option(help="from the written passages")] = 1500,
    births: Option[
        Path | None,
        typer.Option(
            help="first names from US birth records (name,F,count), in place of GAP's own",
            exists=True,
            dir_okay=False,
        ),
    ] = None,
) -> None:
    """Each epoch has all of GAP's development rows, and so many examples from the other sources."""
    random = Random(seed)
    rows = read_gold(data, "development")
    texts = [gold.row.text for gold in rows]
    parses = list(map(Parse, texts, cached_words(texts, ModelOptions())))
    names = FirstNames(births or [gold.row for gold in rows])
    sources: list[tuple[int, Maker, list[Annotated]]] = [
        (corpus, trail_examples, read_corpora()),
        (documents, trail_examples, list(read_written(WRITTEN / "documents.txt"))),
        (passages, chain_examples, list(read_written(WRITTEN / "passages.txt"))),
    ]
    streams = [
        (count, _shuffled(make, [each for each in pool if each.part == "training"], random))
        for count, make, pool in sources
    ]
    training: list[Example] = []
    for epoch in range(epochs):
        examples = [example for count, stream in streams for example in islice(stream, count)]
        for gold, parse in zip(rows, parses, strict=True):
            examples += gap_examples(gold, parse, names, random)
        training += (replace(example, epoch=epoch) for example in examples if example.labels)
    folder.mkdir(parents=True, exist_ok=True)
    write_examples(folder / "training.jsonl", training)
    # Development rows are here for the runs that hold a fold of them out.
    checks = [
        make(gold, apply_edits(gold.row.text, ()))
        for gold in [*read_gold(data, "validation"), *rows]
        for make in (chain_example, name_example)
    ]
    for _, maker, pool in sources:
        if tuning := [each for each in pool if each.part == "tuning"]:
            checks += islice(_shuffled(maker, tuning, Random(0)), CHECKS_A_SOURCE)
    write_examples(folder / "checks.jsonl", checks)


def _shuffled(make: Maker, texts: Sequence[Annotated], random: Random) -> Iterator[Example]:
    """All the texts' examples in a random order, and then again, drawn anew."""
    while examples := [each for text in texts for each in make(text, random) if each.labels]:
        yield from random.sample(examples, len(examples))


if __name__ == "__main__":
    typer.run(prepare)
