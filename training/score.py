"""Score the rewriter against the right rewrites: `python -m training.score validation`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from augment.datasets.gap2.decisions import row_query
from augment.edits import apply_edits
from augment.models.loading import ModelOptions, choose_judge, load_resolver, load_tagger
from augment.pronouns import THEY
from augment.recipe import load_recipe
from augment.rewrite.person import rewrite_pronouns
from augment.rewriter import rewrite_chain
from training.gap_examples import name_example
from training.gold import DATA, DataFolder, GoldRow, Split, read_gold

CONFIDENCE_BANDS = (0, 0.5, 0.7, 0.9, 0.97, 1)


def outcomes(rows: Sequence[GoldRow], options: ModelOptions) -> pd.DataFrame:
    queries = [row_query(gold.row) for gold in rows]
    parses = load_tagger(options).parse(gold.row.text for gold in rows)
    links = load_resolver(options).link(queries)
    judge = choose_judge(options)
    records = []
    for gold, query, parse, link in zip(rows, queries, parses, links, strict=True):
        result = rewrite_chain(parse, query, link, THEY, judge)
        given_chain = apply_edits(
            parse.text, rewrite_pronouns(parse, gold.chain, THEY, judge).edits
        )
        truth = [span in gold.chain for span in query.candidates]
        records.append(
            {
                "id": gold.row.id,
                "row": result.text == gold.text,
                "chain": [probability >= 0.5 for probability in link] == truth,
                "grammar": given_chain.text == gold.text,
                "second_person": not all(truth),
                "confidence": result.confidence,
                "ours": result.text,
                "right": gold.text,
            }
        )
    return pd.DataFrame(records)


def chains_from_names(rows: Sequence[GoldRow], options: ModelOptions) -> "pd.Series[bool]":
    """Whether each chain is found from the true antecedent alone, among all the pronouns."""
    examples = [name_example(gold, apply_edits(gold.row.text, ())) for gold in rows]
    examples = [example for example in examples if example.labels]
    links = load_resolver(options).link([example.query for example in examples])
    return pd.Series(
        tuple(probability >= 0.5 for probability in link) == example.labels
        for example, link in zip(examples, links, strict=True)
    )


def score(
    split: Split,
    data: DataFolder = DATA,
    models: Annotated[Path | None, typer.Option(help="YAML with a recipe's `models`")] = None,
    errors: Annotated[bool, typer.Option(help="print the wrong rows")] = False,
) -> None:
    rows = read_gold(data, split)
    options = load_recipe(models, ModelOptions) if models else ModelOptions()
    table = outcomes(rows, options)
    if errors:
        for row in table[~table.row].itertuples():
            print(f"{row.id} ({row.confidence:.2f})\n  ours:  {row.ours}\n  right: {row.right}")
    shares = {
        "rows wholly right": table.row,
        "  with a second person of that gender": table.row[table.second_person],
        "chains": table.chain,
        "chains from a name alone": chains_from_names(rows, options),
        "grammar, given the right chain": table.grammar,
    }
    for name, right in shares.items():
        print(f"{name}: {right.mean():.1%} ({right.sum()} of {len(right)})")
    confidences = pd.cut(table.confidence, CONFIDENCE_BANDS, include_lowest=True)
    bands = table.groupby(confidences, observed=True)
    print(bands.agg(rows=("row", "size"), expected=("confidence", "mean"), right=("row", "mean")))


if __name__ == "__main__":
    typer.run(score)
