"""`augment corpus`: rewrite people in a corpus or a table, and keep its labels."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def corpus(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A corpus or table, or a folder.")],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="Written in the same format.")],
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A table's text to rewrite. Repeat for texts that change together."
        ),
    ] = None,
    spans: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN", help="Character spans to move. With several texts, write COLUMN:TEXT."
        ),
    ] = None,
    person_column: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Names the one person to change in each row."),
    ] = None,
    merge_people: Annotated[
        bool,
        typer.Option(
            "--merge-people", help="Also change rows whose label may rest on who is he or she."
        ),
    ] = False,
    to: Annotated[
        list[str] | None,
        typer.Option(
            help="A pronoun set, swap, or a weighted mix such as they:3,xe:1.", show_default="they"
        ),
    ] = None,
    fraction: Annotated[
        float, typer.Option(help="The chance that a row, or a person in a chain, is rewritten.")
    ] = 1.0,
    seed: Annotated[int, typer.Option(help="Decides who is chosen, and their pronouns.")] = 0,
    keep_original: Annotated[
        bool, typer.Option("--keep-original", help="Write both versions of what changes.")
    ] = False,
    neutral_nouns: Annotated[
        bool, typer.Option("--neutral-nouns", help="Also replace the nouns for chosen people.")
    ] = False,
    reflexive: Annotated[
        str | None, typer.Option(help="Another reflexive form, such as themselves.")
    ] = None,
    log: Annotated[
        Path | None, typer.Option(help="Write each changed word to this JSON Lines file.")
    ] = None,
    log_left: Annotated[
        Path | None, typer.Option(help="Write each row that was left, and why, to this file.")
    ] = None,
    spacy_model: Annotated[
        str | None, typer.Option(help="The parser for files without trees, by name or folder.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    rules_only: Annotated[
        bool,
        typer.Option("--rules-only", help="Ask no model about grammar: faster, but less right."),
    ] = False,
) -> None:
    """Rewrite pronouns in a table, NER or QA data or a coreference corpus, keeping every label."""
    import gc

    from augment.cli.rewrite_run import OBJECTS_BETWEEN_COLLECTIONS
    from augment.corpus.job import augment_corpus
    from augment.corpus.options import CorpusOptions, read_mix
    from augment.formats.rows.columns import Request
    from augment.models.loading import ModelOptions

    options = CorpusOptions(
        to=read_mix(",".join(to or ["they"]), reflexive=reflexive),
        fraction=fraction,
        seed=seed,
        keep_original=keep_original,
        neutral_nouns=neutral_nouns,
        merge_people=merge_people,
        models=ModelOptions(
            spacy_model=spacy_model or ModelOptions().spacy_model,
            grammar="rules" if rules_only else "judge",
        ),
    )
    request = Request(tuple(column or ()), tuple(spans or ()), person_column)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    report = augment_corpus(source, target, options, log=log, request=request, left_log=log_left)
    print(json.dumps(asdict(report), indent=2) if as_json else report.summary())
