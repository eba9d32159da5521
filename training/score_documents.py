"""Score `--person` on annotated documents: `python -m training.score_documents test`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated as Option

import pandas as pd
import typer

from augment.following import follow
from augment.models.loading import ModelOptions, load_resolver
from augment.models.protocols import Resolver
from augment.recipe import load_recipe
from training.document_examples import trail_of
from training.documents import WRITTEN, Annotated, Part, read_corpora, read_written

CONTEXT = 150


def outcomes(documents: Sequence[Annotated], resolver: Resolver) -> pd.DataFrame:
    """A row for each person and each pronoun that is theirs, or was taken for theirs."""
    people = [(each, *person) for each in documents for person in each.people().items()]
    trails = [trail_of(document, name) for document, _, name in people]
    follow(trails, resolver.link)
    records = []
    for (document, entity, name), trail in zip(people, trails, strict=True):
        chances, true, text = trail.chances, set(document.pronouns(entity)), document.text
        found = {span for span, chance in chances.items() if chance >= 0.5}
        records += [
            {
                "collection": document.collection,
                "person": f"{name} in {document.name}",
                "true": span in true,
                "found": span in found,
                "chance": chances.get(span, 0),
                "text": f"{text[max(0, span.start - CONTEXT) : span.start]}[{span.of(text)}]",
            }
            for span in sorted(true | found)
        ]
    return pd.DataFrame(records)


def summary(table: pd.DataFrame) -> pd.DataFrame:
    totals = (
        table.assign(right=table.true & table.found)
        .groupby("collection")
        .agg(
            people=("person", "nunique"),
            pronouns=("true", "sum"),
            found=("found", "sum"),
            right=("right", "sum"),
        )
    )
    return totals.assign(
        precision=100 * totals.right / totals.found, recall=100 * totals.right / totals.pronouns
    ).round(1)


def score(
    part: Part,
    models: Option[Path | None, typer.Option(help="YAML with a recipe's `models`")] = None,
    errors: Option[bool, typer.Option(help="print the wrong pronouns")] = False,
) -> None:
    documents = read_corpora()
    for name in ("documents", "test-articles", "test-stories"):
        documents += read_written(WRITTEN / f"{name}.txt")
    options = load_recipe(models, ModelOptions) if models else ModelOptions()
    table = outcomes([each for each in documents if each.part == part], load_resolver(options))
    if errors:
        for row in table[table.true != table.found].itertuples():
            print(f"{row.person} ({row.chance:.2f}): {row.text!r}")
    print(summary(table))


if __name__ == "__main__":
    typer.run(score)
