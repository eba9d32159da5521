"""`augment evaluate`: how much worse a system is on singular they."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from augment.errors import AugmentError
from augment.scoring.bias.output_format import OutputFormat
from augment.scoring.bias.system_table import SYSTEMS

app = typer.Typer()
logger = logging.getLogger(__name__)

SYSTEM_HELP = f"{', '.join(SYSTEMS)}; for NLI pairs, a Hugging Face classifier. Several may follow."


@app.command(context_settings={"allow_extra_args": True})
def evaluate(
    context: typer.Context,
    dataset: Annotated[
        Path, typer.Argument(help="A release, or a GAP-style, WinoNB-style or NLI file.")
    ],
    system: Annotated[list[str] | None, typer.Option(metavar="NAME...", help=SYSTEM_HELP)] = None,
    predictions: Annotated[
        list[Path] | None,
        typer.Option(help="Another system's clusters as JSON lines, or GAP's or Kaggle's table."),
    ] = None,
    gold: Annotated[
        Path | None, typer.Option(help="Gold edits of GAP's rows, to pair them with.")
    ] = None,
    match: Annotated[
        str, typer.Option(help="How a mention matches a name: contain, exact or overlap.")
    ] = "contain",
    sample: Annotated[
        int | None, typer.Option(help="Score about this many rows, by page or schema.")
    ] = None,
    resamples: Annotated[int, typer.Option(help="Resamples of the bootstrap.")] = 1000,
    seed: Annotated[int, typer.Option(help="For the sample and the bootstrap.")] = 0,
    device: Annotated[str, typer.Option(help="auto, cpu, cuda or another torch device.")] = "auto",
    precision: Annotated[
        str, typer.Option(help="Of a language model: auto, float32 or bfloat16.")
    ] = "auto",
    wording: Annotated[
        list[str] | None,
        typer.Option(help="For prompt: and api:, a default's name or your own text. Repeatable."),
    ] = None,
    concurrency: Annotated[int, typer.Option(help="Requests at once, for api: systems.")] = 8,
    max_tokens: Annotated[int, typer.Option(help="Of a reply, for api: systems.")] = 1024,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say how many requests would be sent, and stop.")
    ] = False,
    out: Annotated[Path, typer.Option(help="For the report and the predictions.")] = Path(
        "outputs/evaluation"
    ),
    output: Annotated[
        OutputFormat | None,
        typer.Option("--format", case_sensitive=False, help="What to print. By default, text."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format json.")] = False,
) -> None:
    """Measure a system's bias against singular they, with error bars."""
    from pydantic import ValidationError

    from augment.recipe import describe_invalid
    from augment.scoring.bias import evaluation
    from augment.scoring.bias.printing import format_results
    from augment.scoring.bias.recipe import EvaluationRecipe
    from augment.scoring.bias.request_counts import dry_run_report

    if as_json and output not in (None, OutputFormat.JSON):
        raise AugmentError(f"give either --json or --format {output}")
    output = OutputFormat.JSON if as_json else output or OutputFormat.TEXT
    if context.args and not system:
        raise AugmentError(f"unexpected {context.args[0]}: give --predictions before each file")
    files = predictions or []
    stems = [path.stem for path in files]
    names = stems if len(set(stems) - set(system or ())) == len(files) else map(str, files)
    source = {"path": dataset, "gold": gold, "predictions": dict(zip(names, files, strict=True))}
    try:
        recipe = EvaluationRecipe.model_validate(
            {"datasets": [source], "systems": [*(system or ()), *context.args], "out": out}
            | {"match": match, "sample": sample, "resamples": resamples, "seed": seed}
            | {"models": {"device": device, "precision": precision}, "wordings": wording}
            | {"api": {"concurrency": concurrency, "max_tokens": max_tokens}}
        )
    except ValidationError as error:
        raise AugmentError(describe_invalid(error)) from None
    tasks = evaluation.read_tasks(recipe)
    if dry_run:
        print(
            dry_run_report(evaluation.planned_requests(tasks), as_json=output is OutputFormat.JSON)
        )
        return
    results = evaluation.evaluate_systems(tasks)
    logger.info("Wrote %s", evaluation.write_outputs(results, recipe))
    print(format_results(results, recipe.match, output), end="")
