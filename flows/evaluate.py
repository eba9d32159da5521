"""The flow `evaluate`. Run it with `python -m flows.evaluate [RECIPE]`."""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer
from prefect import flow
from prefect.artifacts import create_markdown_artifact

from augment.cli.main import console
from augment.formats.predictions import Prediction
from augment.models.loading import ModelOptions
from augment.paths import CONFIGS
from augment.recipe import load_recipe
from augment.scoring.bias import evaluation, systems
from augment.scoring.bias.cases import Question
from augment.scoring.bias.recipe import EvaluationRecipe
from augment.scoring.bias.report import report_text
from augment.shards import RUNNER
from flows.runner import open_runner
from flows.session import prefect_session
from flows.stages import stage

logger = logging.getLogger("flows.evaluate")

read_tasks = stage(evaluation.read_tasks)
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

        def run(
            shards: list[list[Question]], system: str, models: ModelOptions
        ) -> Iterator[list[Prediction]]:
            return iter(RUNNER.get()(partial(systems.predict, s, system, models) for s in shards))

        results = [result for task in tasks for result in task.evaluate(run)]
    logger.info("Wrote %s", write_outputs(results, recipe))
    tables = report_text(results, recipe.match)
    # Indented, so that Markdown shows every name as text.
    create_markdown_artifact(indent(tables, "    "), key="evaluation", description="Bias figures")
    return tables


def _read_recipe(config: Path | None, out: Path | None) -> EvaluationRecipe:
    return load_recipe(config or (CONFIGS / "evaluate.yaml").resolve(), EvaluationRecipe, out=out)


def main(config: Annotated[Path | None, typer.Argument(help="The recipe.")] = None) -> None:
    """Evaluate a recipe's systems, and write the report."""
    with console():
        evaluation.read_tasks(_read_recipe(config, None))  # bad input need not wait for a server
        with prefect_session():
            print(evaluate(config))


if __name__ == "__main__":
    typer.run(main)
