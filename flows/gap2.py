"""GAP-2's method, a task a stage."""

from pathlib import Path

from augment.datasets.gap2 import stages
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.release.description import Release
from augment.release.provenance import StoredRelease
from flows.pipeline import Pipeline
from flows.stages import stage

read_gap = stage(stages.read_gap)
tag_pronouns = stage(stages.tag_pronouns)
propagate_chains = stage(stages.propagate_chains)
inflect_verbs = stage(stages.inflect_verbs)
recompute_offsets = stage(stages.recompute_offsets)
stratified_split = stage(stages.stratified_split)
audit_and_write = stage(stages.audit_and_write)
read_recorded = stage(stages.read_recorded)


def build(recipe: Gap2Recipe, folder: Path) -> Release:
    inputs = read_gap(recipe)
    tagged = tag_pronouns(inputs, recipe)
    chains = propagate_chains(tagged, recipe)
    decisions = inflect_verbs(chains, recipe)
    rewritten = recompute_offsets(inputs, decisions, recipe)
    dataset = stratified_split(inputs, rewritten, recipe)
    return audit_and_write(inputs, dataset, recipe, folder)


def replay(recipe: Gap2Recipe, folder: Path, stored: StoredRelease) -> Release:
    inputs, decisions = read_recorded(recipe, stored)
    rewritten = recompute_offsets(inputs, decisions, recipe)
    dataset = stratified_split(inputs, rewritten, recipe)
    return audit_and_write(inputs, dataset, recipe, folder)


PIPELINE = Pipeline(recipe=Gap2Recipe, check=stages.check_inputs, build=build, replay=replay)
