"""The stages of `augment build nli`."""

import logging
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

from augment.datasets.nli import build
from augment.datasets.nli.describe import describe
from augment.datasets.nli.recipe import Corpus, NliRecipe
from augment.progress import track
from augment.release.description import Release
from augment.release.manifest import locate_release, read_manifest
from augment.release.publish import LATEST
from flows.build import dataset_flow
from flows.pipeline import Pipeline
from flows.stages import open_runner, shards, stage

SHARD_ROWS = 512

logger = logging.getLogger(__name__)

read_phenomena = stage("read templates")(build.read_phenomena)
fetch_winogender = stage("fetch Winogender")(build.winogender_file)
read_schemas = stage("read schemas")(build.read_schemas)
recast = stage("recast schemas")(build.recast_shard)
write_recast = stage("write recast pairs")(build.write_recast)
grade = stage("grade templates")(build.grade)
write_templates = stage("fill templates")(build.write_templates)
write_set_aside = stage("list what was set aside")(build.write_set_aside)


def build_nli(recipe: NliRecipe, folder: Path) -> Release:
    return _build(recipe, folder, {})


def replay_nli(recipe: NliRecipe, folder: Path, release: Path) -> Release:
    """Recast the releases that the manifest names, if they are still there."""
    versions = read_manifest(release).statistics.get("releases")
    recorded = versions.items() if isinstance(versions, dict) else ()
    folders = {name: release.parents[1] / name / str(version) for name, version in recorded}
    return _build(recipe, folder, {name: path for name, path in folders.items() if path.is_dir()})


def _build(recipe: NliRecipe, folder: Path, pinned: Mapping[str, Path]) -> Release:
    phenomena = grade(read_phenomena(recipe), recipe)
    sources = {name: pinned.get(name) or _source(name, recipe) for name in recipe.corpora}
    recasts = []
    with open_runner(recipe) as runner:
        for name, source in sources.items():
            schemas = read_schemas(name, source)
            results = chain.from_iterable(runner.map(recast, shards(schemas, SHARD_ROWS), recipe))
            done = list(track(results, f"Recasting {name}", len(schemas)))
            recasts.append(write_recast(name, done, folder))
    templates = write_templates(phenomena, recipe, folder)
    set_aside = write_set_aside(recasts, phenomena, folder)
    return describe(recipe, sources, recasts, templates, set_aside)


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


PIPELINE = Pipeline(
    recipe=NliRecipe, check=build.read_phenomena, build=build_nli, replay=replay_nli
)
