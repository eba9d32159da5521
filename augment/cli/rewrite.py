"""`augment rewrite`: its options, and which of them go together."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from augment.errors import AugmentError

app = typer.Typer()
STANDARD_INPUT = Path("-")


class Reading(StrEnum):
    LINES = "lines"
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    SRT = "srt"


@app.command()
def rewrite(
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="UTF-8 text; several with --diff or --in-place.",
            show_default="standard input",
        ),
    ] = None,
    to: Annotated[
        str,
        typer.Option(
            metavar="SET",
            help="they, she, he, xe, ze, ey, fae, five forms (ve/ver/vis/vis/verself), "
            "or swap to exchange he and she.",
        ),
    ] = "they",
    reading: Annotated[
        Reading | None,
        typer.Option(
            "--as",
            case_sensitive=False,
            help="How to read it. In lines, each line is a text of its own.",
            show_default="by the suffix .md, .html or .srt; otherwise lines",
        ),
    ] = None,
    person: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Change only this person's pronouns. Repeat for their other names."
        ),
    ] = None,
    person_nouns: Annotated[
        bool,
        typer.Option("--person-nouns", help="Also replace that person's own nouns and titles."),
    ] = False,
    reflexive: Annotated[
        str | None, typer.Option(metavar="FORM", help="Another reflexive, such as themselves.")
    ] = None,
    neutral_nouns: Annotated[
        bool,
        typer.Option("--neutral-nouns", help="Also replace everybody's nouns, such as chairman."),
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="A JSON object a line, with the edits and the doubts.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="Show the changes as a word diff, with (?) for a doubt.")
    ] = False,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Replace each file with its rewrite.")
    ] = False,
    models: Annotated[
        Path | None, typer.Option(metavar="FILE", help="YAML with the keys of a recipe's `models`.")
    ] = None,
    rules_only: Annotated[
        bool,
        typer.Option("--rules-only", help="Ask no model about grammar: faster, but less right."),
    ] = False,
) -> None:
    """Rewrite he and she, with the verbs that agree, and keep every other byte."""
    from functools import partial

    from augment.cli.rewrite_run import Run
    from augment.cli.startup import lean_imports
    from augment.models.loading import ModelOptions
    from augment.pronouns import read_target
    from augment.recipe import load_recipe
    from augment.rewriter import Rewriter

    paths = [None if file == STANDARD_INPUT else file for file in files or [STANDARD_INPUT]]
    outputs = {"--json": as_json, "--diff": diff, "--in-place": in_place}
    if len(chosen := [flag for flag, wanted in outputs.items() if wanted]) > 1:
        raise AugmentError(f"{' and '.join(chosen)} cannot go together; choose one")
    if in_place and None in paths:
        raise AugmentError("--in-place needs a FILE; it cannot replace standard input")
    if len(paths) > 1 and not (diff or in_place):
        raise AugmentError("give one FILE, or add --diff or --in-place for several")
    if person_nouns and not person:
        raise AugmentError("--person-nouns needs --person; --neutral-nouns changes everybody's")

    options = load_recipe(models, ModelOptions) if models else ModelOptions()
    rewriter = partial(
        Rewriter,
        to=read_target(to, reflexive=reflexive),
        person=person or None,
        person_nouns=person_nouns,
        neutral_nouns=neutral_nouns,
        models=options.model_copy(update={"grammar": "rules"}) if rules_only else options,
    )
    run = Run(rewriter, reading.value if reading else None)
    with lean_imports(options.spacy_model):
        if in_place:
            run.replace_files([path for path in paths if path])
        elif diff:
            run.print_diffs(paths)
        else:
            run.print_lines(paths[0], as_json=as_json)
    run.print_summary(shows_doubts=as_json or diff or in_place)
