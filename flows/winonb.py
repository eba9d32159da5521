"""The stages of `augment build winonb`."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from augment.datasets.winonb import build
from augment.datasets.winonb.recipe import WinoNBRecipe
from augment.release.description import Release
from flows.pipeline import Pipeline
from flows.stages import open_runner, shards, stage

SHARD_SCHEMAS = 512

read = stage("read schemas")(build.read)
recall = stage("read recorded templates")(build.recall)
tag = stage("parse schemas")(build.tag)
derive = stage("derive templates")(build.derive)
write = stage("audit, fill and write")(build.write)


def build_winonb(recipe: WinoNBRecipe, folder: Path) -> Release:
    inputs = read(recipe)
    with open_runner(recipe) as runner:

        def tag_all(texts: list[str]) -> Iterable[str]:
            return chain.from_iterable(runner.map(tag, shards(texts, SHARD_SCHEMAS), recipe.models))

        derived = build.decide(inputs.sources, recipe, tag_all, derive)
    return write(inputs, derived, recipe, folder)


def replay_winonb(recipe: WinoNBRecipe, folder: Path, release: Path) -> Release:
    return write(read(recipe), recall(release), recipe, folder)


PIPELINE = Pipeline(recipe=WinoNBRecipe, check=build.read, build=build_winonb, replay=replay_winonb)
