"""`augment rewrite`: a line in, a line out."""

import json
import logging
import sys
from contextlib import nullcontext
from dataclasses import asdict
from io import BufferedIOBase
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

if TYPE_CHECKING:
    from augment.rewriter import Rewrite

app = typer.Typer()
logger = logging.getLogger(__name__)


@app.command()
def rewrite(
    file: Annotated[
        Path | None, typer.Argument(help="UTF-8 text.", show_default="standard input")
    ] = None,
    to: Annotated[
        str,
        typer.Option(
            metavar="SET",
            help="they, she, he, xe, ze, ey, fae, or five forms: ve/ver/vis/vis/verself.",
        ),
    ] = "they",
    person: Annotated[
        str | None, typer.Option(metavar="NAME", help="Change only this person's pronouns.")
    ] = None,
    reflexive: Annotated[
        str | None, typer.Option(metavar="FORM", help="Another reflexive, such as themselves.")
    ] = None,
    neutral_nouns: Annotated[
        bool, typer.Option("--neutral-nouns", help="Also replace nouns such as chairman and wife.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="A JSON object a line, with the edits and their reasons.")
    ] = False,
    models: Annotated[
        Path | None, typer.Option(metavar="FILE", help="YAML with the keys of a recipe's `models`.")
    ] = None,
) -> None:
    """Rewrite he and she, with the verbs that agree. Each line is a text of its own."""
    from augment.formats.lines import read_line_batches
    from augment.models.loading import ModelOptions
    from augment.pronouns import pronoun_set
    from augment.recipe import load_recipe
    from augment.rewrite.names import find_name
    from augment.rewriter import LONGEST_TEXT, Rewriter

    rewriter = Rewriter(
        to=pronoun_set(to, reflexive=reflexive),
        person=person,
        neutral_nouns=neutral_nouns,
        models=load_recipe(models, ModelOptions) if models else None,
    )
    path = None if file == Path("-") else file
    missing = person
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        name = str(path or "standard input")
        for lines in read_line_batches(cast(BufferedIOBase, stream), name, longest=LONGEST_TEXT):
            results = rewriter.rewrite_all(line.text for line in lines)
            for line, result in zip(lines, results, strict=True):
                output = _as_json(result) if as_json else result.text + line.ending
                sys.stdout.buffer.write(output.encode())
                if missing and find_name(line.text, missing):
                    missing = None
            sys.stdout.buffer.flush()
    if missing:
        logger.warning("warning: no line names %s, so nobody's pronouns were changed", missing)


def _as_json(result: "Rewrite") -> str:
    fields = {
        "original": result.original,
        "text": result.text,
        "edits": [asdict(edit) for edit in result.edits],
        "confidence": round(result.confidence, 4),
    }
    return json.dumps(fields, ensure_ascii=False) + "\n"
