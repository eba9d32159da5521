"""The stages of a GAP-2 build other than the models, on GAP and on ten times GAP.

Stand-ins answer for the tagger and the resolver at once. All else is real: reading, the caches,
the grammar, verification, selection, the split, the audit, the files and publishing.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import Mock, patch

from augment.corpora import corpus_files
from augment.datasets.gap2 import annotate, build
from augment.datasets.gap2.assembly import assemble
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.formats.gap import format_gap, read_gap
from augment.release.publish import publish, staging
from benchmarks.measure import Cost, measure, report

TIMES = 10
TOKEN = re.compile(r"\w+|\S")


def run_without_models(step: annotate.Step, items: list[Any], recipe: Gap2Recipe) -> Iterator[str]:
    for item in items:
        if step is annotate.tag:
            yield json.dumps([(*word.span(), "NN", "dep", 0) for word in TOKEN.finditer(item)])
        elif step is annotate.link:
            yield json.dumps([span.start % 100 / 100 for span in item.candidates])
        else:
            yield from step([item], recipe)


def build_without_models(paths: list[Path]) -> None:
    recipe = Gap2Recipe(inputs=tuple(paths), out=paths[0].parent / "out")
    source = build.read(recipe)
    unversioned = Mock(return_value={})
    with patch.multiple(annotate, tagger_version=unversioned, resolver_version=unversioned):
        decided = build.decide(source, recipe, run_without_models)
    dataset = assemble(source, build.verify(source, decided, recipe), recipe)
    with staging(recipe.out) as folder:
        publish("gap2", build.write(dataset, decided, recipe, folder), recipe, folder)


def cost_of(copies: int) -> Cost:
    gap = [row for path in corpus_files("gap") for row in read_gap(path)]
    with TemporaryDirectory() as scratch:
        paths = [Path(scratch) / f"copy-{n}.tsv" for n in range(copies)]
        for n, path in enumerate(paths):
            rows = [
                replace(row, id=f"{row.id}.{n}", text=f"{row.text} ({n})", url=f"{row.url}/{n}")
                for row in gap
            ]
            path.write_text(format_gap(rows), encoding="utf-8")
        command = [sys.executable, "-m", "benchmarks.gap2_scale", *map(str, paths)]
        cost = measure(command, env={"AUGMENT_CACHE": scratch})
    print(f"{copies * len(gap):,} rows: {cost.cpu_seconds:.0f} s of CPU, {cost.megabytes:.0f} MB")
    return cost


def main() -> None:
    small, large = cost_of(1), cost_of(TIMES)
    name = f"at {TIMES} times the rows"
    results = [
        report(f"CPU time {name}", large.cpu_seconds / small.cpu_seconds, at_most=TIMES),
        report(f"memory {name}", large.megabytes / small.megabytes, at_most=TIMES),
    ]
    sys.exit(not all(results))


if __name__ == "__main__":
    if sys.argv[1:]:
        build_without_models([Path(name) for name in sys.argv[1:]])
    else:
        main()
