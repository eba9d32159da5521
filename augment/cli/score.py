"""`augment score`: cluster metrics of a response against a key."""

import gc
import json
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def score(
    key: Annotated[Path, typer.Argument(help="The gold file, or a folder of them.")],
    response: Annotated[Path, typer.Argument(help="The system's file or folder.")],
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WORD]...",
            help="Metrics (muc, bcub, ceafe, ceafm, blanc, lea, mentions, all) and options "
            "(remove_singletons, remove_split_antecedent, only_split_antecedent, min, "
            "keep_non_referring, keep_bridging, evaluate_discourse_deixis).",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print scores from 0 to 1.")] = False,
) -> None:
    """Score coreference as the Universal Anaphora scorer does."""
    from augment.scoring.coref.files import score_files
    from augment.scoring.coref.layout import lay_out

    gc.freeze()  # or every collection, and the exit, walks through all of SciPy's objects
    result = score_files(key, response, words or ())
    print(json.dumps(result.scores.as_json(), indent=2) if as_json else lay_out(result))
