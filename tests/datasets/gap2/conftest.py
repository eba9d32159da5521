import json
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from augment.datasets.gap2 import stages
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.formats.gap import format_gap, read_gap
from augment.models import parses
from augment.paths import CONFIGS
from augment.release.provenance import StoredRelease
from augment.release.publish import publish, staging
from augment.shards import RUNNER

SAMPLE = CONFIGS / "demo" / "passages.tsv"


class NearResolver:
    """Links the pronouns within 60 characters of the target, and is surer the nearer they are."""

    def link(self, queries):
        return [
            tuple(max(0.05, 1 - abs(c.start - q.mentions[0].start) / 120) for c in q.candidates)
            for q in queries
        ]


class Workshop:
    """Builds and publishes without Prefect, with the real tagger and grammar."""

    def __init__(self, folder):
        self.folder = folder
        self.computed = {}

    def run(self, shards):
        """A runner that counts the items which reach each model, and the grammar."""
        for work in shards:
            self.computed[work.func.__name__.strip("_")] += len(work.args[-1])
            yield work()

    def build(self, rows=None, *, replay=None, **settings):
        self.computed = Counter()
        settings.setdefault("inputs", [self.save(rows) if rows else SAMPLE])
        recipe = Gap2Recipe(out=self.folder / "out", **settings)
        if replay:
            inputs, decisions = stages.read_recorded(recipe, StoredRelease(replay))
        else:
            inputs = stages.read_gap(recipe)
            chains = stages.propagate_chains(stages.tag_pronouns(inputs, recipe), recipe)
            decisions = stages.inflect_verbs(chains, recipe)
        rewritten = stages.recompute_offsets(inputs, decisions, recipe)
        dataset = stages.stratified_split(inputs, rewritten, recipe)
        with staging(recipe.out) as folder:
            release = stages.audit_and_write(inputs, dataset, recipe, folder)
            return publish("gap2", release, recipe, folder)

    def save(self, rows):
        path = self.folder / "input.tsv"
        path.write_text(format_gap(rows, list(rows[0].extra)), encoding="utf-8")
        return path

    @staticmethod
    def rows(published, *names):
        texts = ((published.folder / f"{n}.jsonl").read_text() for n in names or ("train", "test"))
        return [json.loads(line) for text in texts for line in text.splitlines()]


@pytest.fixture
def workshop(tmp_path, monkeypatch, tagger):
    monkeypatch.setattr(parses, "load_tagger", lambda options: tagger)
    monkeypatch.setattr(stages, "load_resolver", cache(lambda options: NearResolver()))
    monkeypatch.setattr("augment.cache.cache_dir", lambda: tmp_path / "cache")
    workshop = Workshop(tmp_path)
    previous = RUNNER.set(workshop.run)
    yield workshop
    RUNNER.reset(previous)


@pytest.fixture
def sample():
    return read_gap(SAMPLE)


@pytest.fixture
def edited():
    """A row with other words at its end, where they move no offset."""
    return lambda row, ending: replace(row, text=f"{row.text} {ending}")
