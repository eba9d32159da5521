"""The NLI sets' method, a task a stage."""

import logging
from pathlib import Path

from augment.datasets.nli import stages
from augment.datasets.nli.recipe import NliRecipe
from augment.release.description import Release
from augment.release.provenance import StoredRelease
from flows.build import dataset_flow
from flows.pipeline import Pipeline
from flows.stages import stage

logger = logging.getLogger(__name__)

read_templates = stage(stages.read_templates)
grade_templates = stage(stages.grade_templates)
read_schemas = stage(stages.read_schemas)
tag_schemas = stage(stages.tag_schemas)
recast_schemas = stage(stages.recast_schemas)
fill_templates = stage(stages.fill_templates)
audit_pairs = stage(stages.audit_pairs)
write_pairs = stage(stages.write_pairs)
read_recorded = stage(stages.read_recorded)


def build(recipe: NliRecipe, folder: Path) -> Release:
    phenomena = read_templates(recipe)
    graded = grade_templates(phenomena, recipe)
    _build_missing_sources(recipe)
    schemas, provenance = read_schemas(recipe)
    tagged = tag_schemas(schemas, recipe)
    recasts = recast_schemas(tagged, recipe)
    templates = fill_templates(graded, recipe, folder)
    audit = audit_pairs(recasts, templates)
    return write_pairs(recasts, templates, provenance, audit, recipe, folder)


def replay(recipe: NliRecipe, folder: Path, stored: StoredRelease) -> Release:
    recasts, graded = read_recorded(recipe, stored)
    templates = fill_templates(graded, recipe, folder)
    return write_pairs(recasts, templates, stored.provenance, {}, recipe, folder)


def _build_missing_sources(recipe: NliRecipe) -> None:
    for name, release in stages.source_releases(recipe).items():
        if name not in recipe.releases and not release.exists():
            source, out = recipe.source_build(name)
            logger.info("%s is missing, so %s is built first", release, source)
            dataset_flow(source)(out=out)


PIPELINE = Pipeline(recipe=NliRecipe, check=stages.read_templates, build=build, replay=replay)
