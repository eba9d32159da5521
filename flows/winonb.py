"""WinoNB's method, a task a stage."""

from pathlib import Path

from augment.datasets.winonb import stages
from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.release.description import Release
from augment.release.provenance import StoredRelease
from flows.pipeline import Pipeline
from flows.stages import stage

read_schemas = stage(stages.read_schemas)
tag_schemas = stage(stages.tag_schemas)
derive_templates = stage(stages.derive_templates)
fill_and_write = stage(stages.fill_and_write)
read_recorded = stage(stages.read_recorded)


def build(recipe: WinoNBRecipe, folder: Path) -> Release:
    sources, provenance = read_schemas(recipe)
    tagged = tag_schemas(sources, recipe)
    selection = derive_templates(sources, tagged, recipe)
    return fill_and_write(selection, provenance, recipe, folder)


def replay(recipe: WinoNBRecipe, folder: Path, stored: StoredRelease) -> Release:
    return fill_and_write(read_recorded(stored), stored.provenance, recipe, folder)


PIPELINE = Pipeline(
    recipe=WinoNBRecipe,
    check=stages.check_inputs,
    inputs=stages.read_schemas,
    build=build,
    replay=replay,
)
