"""The stages of a GAP-2 build other than the models, on GAP and on ten times GAP.

Stand-ins answer for the tagger and the resolver at once, and no judge is asked. All else is real:
reading, the caches, the rules, verification, selection, the split, the audit and publishing.
"""

import re
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock, patch

from augment.corpora import corpus_files
from augment.datasets.gap2 import stages
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.formats.gap import format_gap, read_gap
from augment.models import parses
from augment.models.loading import ModelOptions
from augment.models.protocols import Query
from augment.parse import Parse
from augment.release.publish import publish, staging
from benchmarks.measure import Cost, measure, report

TIMES = 10
TOKEN = re.compile(r"\w+|\S")


def flat_parses(texts: list[str]) -> list[Parse]:
    return [Parse(t, [(*word.span(), "NN", "dep", 0) for word in TOKEN.finditer(t)]) for t in texts]


def arbitrary_links(queries: list[Query]) -> list[tuple[float, ...]]:
    return [tuple(span.start % 100 / 100 for span in query.candidates) for query in queries]


def build_without_models(paths: list[Path]) -> None:
    no_judge = ModelOptions(grammar="rules")
    recipe = Gap2Recipe(inputs=tuple(paths), out=paths[0].parent / "out", models=no_judge)
    models = Mock(return_value=Mock(parse=flat_parses, link=arbitrary_links))
    none = Mock(return_value={})
    with (
        patch.multiple(stages, load_resolver=models, tagger_version=none, resolver_version=none),
        patch.multiple(parses, load_tagger=models, tagger_version=none),
    ):
        inputs = stages.read_gap(recipe)
        chains = stages.propagate_chains(stages.tag_pronouns(inputs, recipe), recipe)
        decisions = stages.inflect_verbs(chains, recipe)
    rewritten = stages.recompute_offsets(inputs, decisions, recipe)
    dataset = stages.stratified_split(inputs, rewritten, recipe)
    with staging(recipe.out) as folder:
        publish("gap2", stages.audit_and_write(inputs, dataset, recipe, folder), recipe, folder)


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
