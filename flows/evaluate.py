"""The flow `evaluate`. Run it with `python -m flows.evaluate [RECIPE]`."""

import logging
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer
from prefect import flow
from prefect.artifacts import create_markdown_artifact

from augment.cli.main import console
from augment.paths import CONFIGS
from augment.recipe import load_recipe
from augment.scoring.bias import evaluation
from augment.scoring.bias.printing import report_text
from augment.scoring.bias.recipe import EvaluationRecipe
from augment.scoring.bias.request_counts import dry_run_report
from flows.runner import open_runner
from flows.session import prefect_session
from flows.stages import stage

logger = logging.getLogger("flows.evaluate")

read_tasks = stage(evaluation.read_tasks)
evaluate_systems = stage(evaluation.evaluate_systems)
write_outputs = stage(evaluation.write_outputs)


@flow(name="evaluate", description="Measure systems' bias against singular they.")
def evaluate(config: Path | None = None, out: Path | None = None) -> str:
    """Evaluate a recipe's systems, write the report, and return its tables.

    Args:
        config: The recipe. By default, the packaged one.
        out: The folder for the report and the predictions, instead of the recipe's.
    """
    recipe = _read_recipe(config, out)
    tasks = read_tasks(recipe)
    with open_runner(recipe):
        results = evaluate_systems(tasks)
    logger.info("Wrote %s", write_outputs(results, recipe))
    tables = report_text(results, recipe.match)
    # Indented, so that Markdown shows every name as text.
    create_markdown_artifact(indent(tables, "    "), key="evaluation", description="Bias figures")
    return tables


def _read_recipe(config: Path | None, out: Path | None) -> EvaluationRecipe:
    return load_recipe(config or (CONFIGS / "evaluate.yaml").resolve(), EvaluationRecipe, out=out)


def main(
    config: Annotated[Path | None, typer.Argument(help="The recipe.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say how many requests would be sent, and stop.")
    ] = False,
) -> None:
    """Evaluate a recipe's systems, and write the report."""
    with console():
        # Bad input need not wait for a server.
        tasks = evaluation.read_tasks(_read_recipe(config, None))
        if dry_run:
            print(dry_run_report(evaluation.planned_requests(tasks)))
            return
        with prefect_session():
            print(evaluate(config))


if __name__ == "__main__":
    typer.run(main)
