"""`augment parity`: NLI accuracy and gender parity."""

import json
from pathlib import Path
from typing import Annotated

import typer

from augment.formats.dnc import read_predictions
from augment.formats.nli import read_nli
from augment.messages import printable
from augment.scoring.parity import find_twins, score_nli

app = typer.Typer()


@app.command()
def parity(
    predictions: Annotated[
        Path, typer.Argument(help="A DNC data file in which each object has a pred_label.")
    ],
    gold: Annotated[
        Path | None,
        typer.Option(help="The set's own data file. Predictions then need only id and pred_label."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Give NLI accuracy, and the share of predictions that a swap of pronoun leaves unchanged."""
    given = read_predictions(predictions, read_nli(gold) if gold else None)
    scores = score_nli(given, find_twins([each.pair for each in given], predictions))
    lines = [json.dumps(scores.as_json(), indent=2)] if as_json else map(printable, scores.lines())
    typer.echo("\n".join(lines))
