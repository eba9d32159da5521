"""From a recipe to its tasks, one for each dataset, and from their results to files."""

import logging
from collections.abc import Sequence
from pathlib import Path

from augment.atomic import atomic_text
from augment.errors import AugmentError, InputError
from augment.formats.pages.dots import dots_svg
from augment.scoring.bias.answer_file import answers_csv
from augment.scoring.bias.coreference import PASSAGES, CoreferenceTask
from augment.scoring.bias.entailment import EntailmentTask, nli_file
from augment.scoring.bias.output_format import OutputFormat
from augment.scoring.bias.printing import format_results
from augment.scoring.bias.recipe import DatasetOptions, EvaluationRecipe, file_stem
from augment.scoring.bias.report import headline_chart, report_html
from augment.scoring.bias.request_counts import RequestCount, count_requests
from augment.scoring.bias.results import Result

logger = logging.getLogger(__name__)

RESULT_FILES = {
    "results.json": OutputFormat.JSON,
    "results.csv": OutputFormat.CSV,
    "results.md": OutputFormat.MARKDOWN,
    "results.tex": OutputFormat.LATEX,
}

Task = CoreferenceTask | EntailmentTask


def read_tasks(recipe: EvaluationRecipe) -> list[Task]:
    """Read and check every input. No model runs."""
    tasks: list[Task] = []
    for name, given in _named_datasets(recipe).items():
        if not given.path.exists():
            cause = "no such file or release (`make gap2 gap2-reviewed winonb` builds the releases)"
            raise InputError(given.path, cause)
        kind = EntailmentTask if nli_file(given.path) else CoreferenceTask
        sampled = recipe.model_copy(update={"sample": given.sample or recipe.sample})
        tasks.append(kind(name, _with_systems(given, recipe), sampled))
    return tasks


def planned_requests(tasks: Sequence[Task]) -> list[RequestCount]:
    asking = (task for task in tasks if isinstance(task, CoreferenceTask))
    return count_requests(each for task in asking for each in task.requests())


def evaluate_systems(tasks: Sequence[Task]) -> list[Result]:
    """One result for each system on each dataset."""
    for count in planned_requests(tasks):
        logger.info("%s", count)
    return [result for task in tasks for result in task.evaluate()]


def _named_datasets(recipe: EvaluationRecipe) -> dict[str, DatasetOptions]:
    """A release is called after its dataset, and a file of one after both."""
    named: dict[str, DatasetOptions] = {}
    for number, given in enumerate(recipe.datasets, 1):
        path = given.path
        folder = path if path.is_dir() else path.parent
        parts = [folder.parent.name] if (folder / "manifest.json").is_file() else []
        name = file_stem("-".join(parts if path.is_dir() and parts else [*parts, path.stem]))
        named[f"{name}-{number}" if name in named else name] = given
    return named


def _with_systems(given: DatasetOptions, recipe: EvaluationRecipe) -> DatasetOptions:
    systems = tuple(dict.fromkeys(recipe.systems if given.systems is None else given.systems))
    predictions = {
        system: path
        for system, path in given.predictions.items()
        if path.exists() or not recipe.skip_absent_predictions
    }
    for system, path in predictions.items():
        if system in systems:
            raise InputError(path, f"{system} is also a system to run; give the file another name")
    if not (systems or predictions):
        raise AugmentError(f"nothing to evaluate on {given.path}: name a system or predictions")
    return given.model_copy(update={"systems": systems, "predictions": predictions})


def write_outputs(results: Sequence[Result], recipe: EvaluationRecipe) -> Path:
    """Save the predictions, figures, chart and report; return the report's path."""
    files = {Path(r.dataset, name): text for r in results for name, text in r.files.items()}
    for name, output in RESULT_FILES.items():
        files[Path(name)] = format_results(results, recipe.match, output)
    files[Path("answers.csv")] = answers_csv(results)
    files[Path("chart.svg")] = dots_svg(headline_chart(results))
    files[Path("report.html")] = report_html(results, recipe.match)
    for path, text in files.items():
        with atomic_text(recipe.out / path) as file:
            file.write(text)
    for dataset, given in _named_datasets(recipe).items():
        passages = recipe.out / dataset / PASSAGES
        for system, path in given.predictions.items():
            if not path.exists():
                logger.warning("Left out %s: run it on %s, and save to %s", system, passages, path)
    return recipe.out / "report.html"
