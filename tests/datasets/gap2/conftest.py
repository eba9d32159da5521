import json
from dataclasses import replace

import pytest

from augment.datasets.gap2 import annotate, build
from augment.datasets.gap2.assembly import assemble
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.formats.gap import format_gap, read_gap
from augment.paths import CONFIGS
from augment.release.publish import publish, staging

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

    def run(self, step, items, recipe):
        self.computed[step.__name__] = len(items)
        return step(items, recipe)

    def build(self, rows=None, *, replay=None, **settings):
        self.computed = {}
        settings.setdefault("inputs", [self.save(rows) if rows else SAMPLE])
        recipe = Gap2Recipe(out=self.folder / "out", **settings)
        source = build.read(recipe)
        decided = build.recall(source, replay) if replay else build.decide(source, recipe, self.run)
        dataset = assemble(source, build.verify(source, decided, recipe), recipe)
        with staging(recipe.out) as folder:
            return publish("gap2", build.write(dataset, decided, recipe, folder), recipe, folder)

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
    versions = annotate.tagger_version(Gap2Recipe().models)
    monkeypatch.setattr(annotate, "tagger_version", lambda options: versions)
    monkeypatch.setattr(annotate, "load_tagger", lambda options: tagger)
    monkeypatch.setattr(annotate, "load_resolver", lambda options: NearResolver())
    monkeypatch.setattr(annotate, "resolver_version", lambda options: {"resolver": "near"})
    monkeypatch.setattr("augment.cache.cache_dir", lambda: tmp_path / "cache")
    return Workshop(tmp_path)


@pytest.fixture
def sample():
    return read_gap(SAMPLE)


@pytest.fixture
def edited():
    """A row with other words at its end, where they move no offset."""
    return lambda row, ending: replace(row, text=f"{row.text} {ending}")
