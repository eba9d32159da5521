"""The stages of `augment build gap2`."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from augment.datasets.gap2 import annotate, assembly, build
from augment.datasets.gap2.decisions import Decided
from augment.datasets.gap2.passages import Passages
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.release.description import Release
from flows.pipeline import Pipeline
from flows.stages import Runner, Stage, open_runner, shards, stage

SHARD_ROWS = 128

read = stage("read GAP")(build.read)
recall = stage("read recorded decisions")(build.recall)
verify = stage("apply edits and verify")(build.verify)
select = stage("select and split")(assembly.assemble)
write = stage("audit and write")(build.write)
SHARDED: dict[annotate.Step, Stage[[list[Any], Gap2Recipe], list[str]]] = {
    annotate.tag: stage("tag pronouns")(annotate.tag),
    annotate.link: stage("link chains")(annotate.link),
    annotate.rewrite: stage("rewrite pronouns and verbs")(annotate.rewrite),
}


def build_gap2(recipe: Gap2Recipe, folder: Path) -> Release:
    source = read(recipe)
    with open_runner(recipe) as runner:
        decided = build.decide(source, recipe, partial(_in_shards, runner))
    return _finish(source, decided, recipe, folder)


def replay_gap2(recipe: Gap2Recipe, folder: Path, release: Path) -> Release:
    source = read(recipe)
    return _finish(source, recall(source, release), recipe, folder)


def _in_shards(
    runner: Runner, step: annotate.Step, items: list[Any], recipe: Gap2Recipe
) -> Iterable[str]:
    return chain.from_iterable(runner.map(SHARDED[step], shards(items, SHARD_ROWS), recipe))


def _finish(source: Passages, decided: Decided, recipe: Gap2Recipe, folder: Path) -> Release:
    dataset = select(source, verify(source, decided, recipe), recipe)
    return write(dataset, decided, recipe, folder)


PIPELINE = Pipeline(recipe=Gap2Recipe, check=build.read, build=build_gap2, replay=replay_gap2)
