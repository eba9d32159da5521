"""The stages of `augment build nli`."""

import logging
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from augment.datasets.nli import build, recall, recast_set
from augment.datasets.nli.describe import describe
from augment.datasets.nli.recipe import Corpus, NliRecipe
from augment.datasets.nli.templates import Phenomenon
from augment.formats.manifest import locate_release
from augment.progress import track
from augment.release.description import Release
from augment.release.publish import LATEST
from flows.build import dataset_flow
from flows.pipeline import Pipeline
from flows.stages import open_runner, shards, stage

SHARD_SCHEMAS = 256

logger = logging.getLogger(__name__)

read_phenomena = stage("read templates")(build.read_phenomena)
grade = stage("grade templates")(build.grade)
fetch_winogender = stage("fetch Winogender")(build.winogender_file)
trace = stage("check sources")(build.trace)
read_schemas = stage("read schemas")(build.read_schemas)
recast = stage("recast schemas")(build.recast_shard)
read_decisions = stage("read recorded decisions")(recall.recall)
write_recast = stage("write recast pairs")(recast_set.write_recast)
write_templates = stage("fill templates")(build.write_templates)
write_set_aside = stage("list what was set aside")(build.write_set_aside)


def build_nli(recipe: NliRecipe, folder: Path) -> Release:
    phenomena = grade(read_phenomena(recipe), recipe)
    sources = {name: _source(name, recipe) for name in recipe.corpora}
    provenance = trace(recipe, sources)
    recasts = []
    with open_runner(recipe) as runner:
        for name, source in sources.items():
            schemas = read_schemas(name, source)
            done = chain.from_iterable(runner.map(recast, shards(schemas, SHARD_SCHEMAS), recipe))
            outcomes = list(chain.from_iterable(track(done, f"Recasting {name}", len(schemas))))
            recasts.append(write_recast(name, outcomes, folder))
    return _finish(recipe, provenance, recasts, phenomena, folder)


def replay_nli(recipe: NliRecipe, folder: Path, release: Path) -> Release:
    recalled = read_decisions(read_phenomena(recipe), recipe, release)
    recasts = [write_recast(name, outcomes, folder) for name, outcomes in recalled.outcomes.items()]
    return _finish(recipe, recalled.provenance, recasts, recalled.phenomena, folder)


def _source(name: Corpus, recipe: NliRecipe) -> Path:
    if name == "winogender":
        return fetch_winogender()
    if name in recipe.releases:
        return locate_release(recipe.releases[name])
    latest = recipe.out / name / LATEST
    if not latest.exists():
        logger.info("%s is missing, so %s is built first", latest, name)
        dataset_flow(name)(out=recipe.out)
    return locate_release(latest)


def _finish(
    recipe: NliRecipe,
    provenance: build.Provenance,
    recasts: Sequence[recast_set.RecastSet],
    phenomena: Sequence[Phenomenon],
    folder: Path,
) -> Release:
    templates = write_templates(phenomena, recipe, folder)
    set_aside = write_set_aside(recasts, phenomena, folder)
    return describe(recipe, provenance, recasts, templates, set_aside)


PIPELINE = Pipeline(
    recipe=NliRecipe, check=build.read_phenomena, build=build_nli, replay=replay_nli
)
