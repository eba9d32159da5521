"""One run: augment, train from the plain encoder, and evaluate. A finished run is kept."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch

from augment.atomic import atomic_path, atomic_text
from augment.cache import Cache
from augment.errors import AugmentError
from augment.scoring.bias import evaluation
from augment.scoring.bias.inputs import read_dataset
from augment.scoring.bias.recipe import DatasetOptions, EvaluationRecipe
from augment.scoring.bias.results import Result, find_line
from augment.versions import code_version, digest
from experiment.data import augmented_passages
from experiment.features import shared_reader
from experiment.recipe import Augmentation, Benchmark, ExperimentRecipe
from experiment.resolver import Resolver

Measures = dict[str, float]
"""In points from 0 to 100."""

# Where `augment evaluate` has each measure: its table, line and column.
FIGURES = {
    "gap2": {
        "gap2_original": ("paired", "all", "original_f1"),
        "gap2_rewritten": ("paired", "all", "they_f1"),
    },
    "winonb": {
        "winonb_singular": ("accuracy", "balanced", "singular"),
        "winonb_plural": ("accuracy", "balanced", "plural"),
        "winonb_he": ("controls", "all", "he"),
        "winonb_she": ("controls", "all", "she"),
    },
}
OVERALL_F1 = ("groups", "overall", "f1")
SYSTEM = '''"""In the checkout: `augment evaluate DATASET --system python:THIS_FILE:resolve`."""

from pathlib import Path

from experiment.resolver import Resolver

resolve = Resolver.load(Path(__file__).with_name("resolver.safetensors"))
'''


@dataclass(frozen=True)
class Test:
    """A dataset to score on."""

    benchmark: Benchmark
    checksum: str

    @classmethod
    def of(cls, benchmark: Benchmark) -> "Test":
        return cls(benchmark, read_dataset(benchmark.path).checksum())


@dataclass(frozen=True)
class Run:
    augmentation: Augmentation
    seed: int
    tests: Mapping[str, Test]


def finish_runs(runs: Sequence[Run], recipe: ExperimentRecipe, files: list[Path]) -> list[Measures]:
    with _one_thread():
        return [_finish(run, recipe, files) for run in runs]


def _finish(run: Run, recipe: ExperimentRecipe, files: list[Path]) -> Measures:
    options = recipe.resolver
    if not (passages := augmented_passages(files, run.augmentation, run.seed, recipe)):
        raise AugmentError("the training documents have no pronoun with an antecedent")
    version = digest(
        code_version("experiment.resolver", also=("experiment", "training")),
        shared_reader(options.encoder, options.layers).version,
        [repr((passage.text, passage.entities)) for passage in passages],
        options.model_dump(),
        run.seed,
    )
    name = f"fraction-{run.augmentation.fraction:g}-seed-{run.seed}-{version[:8]}"
    folder = recipe.out / "runs" / name
    if not (weights := folder / "resolver.safetensors").is_file():
        with atomic_path(weights) as partial:
            Resolver.train(passages, options, run.seed).save(partial)
    with atomic_text(folder / "system.py") as file:
        file.write(SYSTEM)
    scoring = code_version("augment.scoring.bias.evaluation") | {"figures": digest(FIGURES)}
    cache = Cache("evaluations", {"run": version, "scoring": scoring}, Measures)
    found: Measures = {}
    for name, test in run.tests.items():
        key = name, test.checksum, test.benchmark.sample
        if (measures := cache.get(key)) is None or not (folder / name / "report.html").is_file():
            cache.put(key, measures := _evaluate(folder, name, test))
        found |= measures
    return found


def _evaluate(folder: Path, name: str, test: Test) -> Measures:
    recipe = EvaluationRecipe(
        datasets=(DatasetOptions(path=test.benchmark.path, sample=test.benchmark.sample),),
        systems=(f"python:{folder / 'system.py'}:resolve",),
        out=folder / name,
    )
    (result,) = evaluation.evaluate_systems(evaluation.read_tasks(recipe))
    evaluation.write_outputs([result], recipe)
    places = FIGURES.get(name, {name: OVERALL_F1})
    return {measure: _points(result, measure, *place) for measure, place in places.items()}


def _points(result: Result, measure: str, table: str, label: str, column: str) -> float:
    line = find_line(result.tables, table, label)
    if not line or not (figure := line.figures[column]):
        raise AugmentError(f"{result.dataset} gives no {measure}: use a release, or more of one")
    return 100 * figure.value


@contextmanager
def _one_thread() -> Iterator[None]:
    """So that a run's figures are the same under either runner, on any number of cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
