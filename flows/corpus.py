"""Corpus augmentation as a flow, whose shards of documents or rows can run on Dask."""

from pathlib import Path
from typing import Literal

from prefect import flow
from prefect.artifacts import create_markdown_artifact

from augment.corpus.job import plan_job, run_job
from augment.corpus.options import CorpusOptions, read_mix
from augment.corpus.report import Report
from augment.formats.rows.columns import Request
from augment.models.loading import ModelOptions
from augment.recipe import DaskOptions, RunOptions
from flows.runner import open_runner
from flows.stages import stage

DOCUMENTS_A_SHARD = 16

plan = stage(plan_job)
rewrite = stage(run_job)


@flow(name="augment-corpus")
def augment_corpus(
    source: Path,
    target: Path,
    to: str = "they",
    fraction: float = 1.0,
    seed: int = 0,
    keep_original: bool = False,
    neutral_nouns: bool = False,
    reflexive: str | None = None,
    log: Path | None = None,
    models: ModelOptions | None = None,
    runner: Literal["local", "dask"] = "local",
    dask: DaskOptions | None = None,
    columns: list[str] | None = None,
    spans: list[str] | None = None,
    person_column: str | None = None,
    merge_people: bool = False,
    log_left: Path | None = None,
) -> Report:
    """Rewrite people's pronouns in a corpus or a table, keeping every label."""
    mix = read_mix(to, reflexive=reflexive)
    options = CorpusOptions(
        mix, fraction, seed, keep_original, neutral_nouns, models or ModelOptions(), merge_people
    )
    request = Request(tuple(columns or ()), tuple(spans or ()), person_column)
    job = plan(source, target, log, request, log_left)
    with open_runner(RunOptions(runner=runner, dask=dask or DaskOptions())):
        report = rewrite(job, options, DOCUMENTS_A_SHARD)
    lines = (f"- {line}" for line in report.summary().splitlines())
    create_markdown_artifact("\n".join(lines), key="augment-corpus")
    return report
