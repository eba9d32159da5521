"""The flow `experiment`: augment, train, evaluate and report."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import indent

from prefect import flow
from prefect.artifacts import create_markdown_artifact

from augment.shards import in_shards
from experiment import data, report
from experiment.choice import choose_trial
from experiment.recipe import Augmentation, Benchmark, ExperimentRecipe, read_recipe
from experiment.runs import Measures, Run, Test, finish_runs
from flows.runner import open_runner
from flows.stages import stage

logger = logging.getLogger("flows.experiment")


def plan_runs(recipe: ExperimentRecipe, documents: data.Documents) -> dict[report.Key, Run]:
    """Trials see only the held-out documents, so that no benchmark has a part in a choice."""

    def tests(paths: Mapping[str, Path]) -> dict[str, Test]:
        return {name: Test.of(Benchmark(path=path)) for name, path in paths.items()}

    benchmarks = {"gap2": Test.of(recipe.gap2), "winonb": Test.of(recipe.winonb)}
    held_out = tests(data.write_held_out(documents, recipe))
    everything = benchmarks | tests(data.write_natural(documents, recipe)) | held_out
    runs: dict[report.Key, Run] = {}
    for seed in recipe.seeds:
        for fraction in recipe.fractions:
            base = recipe.augmentation if fraction else Augmentation()
            augmentation = base.model_copy(update={"fraction": fraction})
            runs[fraction, seed] = Run(augmentation, seed, everything)
    for seed in recipe.seeds:
        for name, augmentation in recipe.trials.items():
            runs[name, seed] = Run(augmentation, seed, held_out)
    return runs


def augment_train_and_evaluate(
    runs: Mapping[report.Key, Run], recipe: ExperimentRecipe, documents: data.Documents
) -> dict[report.Key, Measures]:
    work = partial(finish_runs, recipe=recipe, files=documents.training)
    found = {}
    for key, measures in zip(runs, in_shards(work, runs.values(), 1), strict=True):
        found[key] = measures
        logger.info("Finished run %d of %d: %s, seed %d", len(found), len(runs), *key)
    return found


def plan_best_trial(
    runs: Mapping[report.Key, Run], found: Mapping[report.Key, Measures]
) -> dict[report.Key, Run]:
    """The chosen trial's runs, now with the arms' datasets."""
    best = choose_trial(found)
    everything = next(run.tests for (arm, _), run in runs.items() if not isinstance(arm, str))
    return {key: replace(run, tests=everything) for key, run in runs.items() if key[0] == best}


@flow(name="experiment", description="Train on augmented data, and measure what it does to bias.")
def experiment(config: Path | None = None) -> str:
    """Run every arm and trial with every seed, write the report, and return its tables.

    Args:
        config: The recipe. By default, the packaged one.
    """
    recipe = read_recipe(config)
    documents = stage(data.find_documents)(recipe)
    runs = stage(plan_runs)(recipe, documents)
    with open_runner(recipe):
        found = stage(augment_train_and_evaluate)(runs, recipe, documents)
        found |= stage(augment_train_and_evaluate)(plan_best_trial(runs, found), recipe, documents)
    tables = stage(report.write_report)(found, recipe.out)
    logger.info("Wrote %s", recipe.out / "report.html")
    # Indented, so that Markdown shows every name as text.
    create_markdown_artifact(indent(tables, "    "), key="experiment")
    return tables
