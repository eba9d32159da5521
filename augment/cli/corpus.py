"""`augment corpus`: rewrite people in an annotated corpus."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def corpus(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A corpus file, or a folder.")],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="Written in the same format.")],
    to: Annotated[
        list[str] | None,
        typer.Option(
            help="A pronoun set, or a weighted mix such as they:3,xe:1.", show_default="they"
        ),
    ] = None,
    fraction: Annotated[
        float, typer.Option(help="The chance that an entity with he or she pronouns is rewritten.")
    ] = 1.0,
    seed: Annotated[int, typer.Option(help="Decides who is chosen, and their pronouns.")] = 0,
    keep_original: Annotated[
        bool, typer.Option("--keep-original", help="Write both versions of a changed document.")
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
    spacy_model: Annotated[
        str | None, typer.Option(help="The parser for files without trees, by name or folder.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    rules_only: Annotated[
        bool,
        typer.Option("--rules-only", help="Ask no model about grammar: faster, but less right."),
    ] = False,
) -> None:
    """Rewrite people's pronouns in a coreference corpus, keeping every annotation."""
    from augment.corpus.job import augment_corpus
    from augment.corpus.options import CorpusOptions, read_mix
    from augment.models.loading import ModelOptions

    options = CorpusOptions(
        to=read_mix(",".join(to or ["they"]), reflexive=reflexive),
        fraction=fraction,
        seed=seed,
        keep_original=keep_original,
        neutral_nouns=neutral_nouns,
        models=ModelOptions(
            spacy_model=spacy_model or ModelOptions().spacy_model,
            grammar="rules" if rules_only else "judge",
        ),
    )
    report = augment_corpus(source, target, options, log=log)
    print(json.dumps(asdict(report), indent=2) if as_json else report.summary())
