import json
import shutil

import pytest

from augment.datasets.gap2.labels import ATTREE
from augment.datasets.nli.recipe import NliRecipe
from augment.errors import AugmentError, InputError
from augment.formats.dnc import read_pairs
from augment.formats.gap import read_gap
from augment.paths import CONFIGS
from augment.recipe import load_recipe
from augment.release.verify import verify_release
from flows.build import build_nli

pytestmark = pytest.mark.slow
TEMPLATES = """
name: pens
templates: [{id: a, premise: "{who} sold {quantity} pens.", slots: {who: [Ana, Bo]}}]
"""


@pytest.fixture
def small_recipes(tmp_path, monkeypatch, prefect_server):
    """Stands in for the packaged recipes, so that the missing releases are built from samples."""
    monkeypatch.setattr("flows.pipeline.CONFIGS", tmp_path)
    monkeypatch.setattr("augment.cache.cache_dir", lambda: tmp_path / "cache")
    passages, schemas = CONFIGS / "demo/passages.tsv", CONFIGS / "demo/schemas/occupations.tsv"
    (tmp_path / "gap2.yaml").write_text(f"inputs: ['{passages}']\nscope: gender")
    (tmp_path / "winonb.yaml").write_text(f"inputs: ['{schemas}']")
    (tmp_path / "pens.yaml").write_text(TEMPLATES)
    (tmp_path / "nli.yaml").write_text(
        "inputs: [pens.yaml]\nrecast: [winonb, gap2]\n"
        "templates: {pairs_per_split: 12, ranges: [{low: 30, high: 49, train: true}]}"
    )
    return tmp_path / "out"


def test_a_build_makes_what_it_needs_and_loads_with_datasets(small_recipes, tmp_path, monkeypatch):
    from datasets import load_dataset

    published = build_nli(out=small_recipes)
    assert not list(verify_release(published.folder))
    for name, split in (("gap2", "train"), ("winonb", "test")):
        pairs = read_pairs(published.folder / split / f"recast_{name}_data.json")
        loaded = load_dataset(str(published.folder), name, cache_dir=tmp_path / "datasets")
        assert list(loaded[split]["hypothesis"]) == [pair.hypothesis for pair in pairs] != []

    winonb = read_pairs(published.folder / "test/recast_winonb_data.json")
    schemas, templates = ({p.source.misc[k] for p in winonb} for k in ("schema_id", "template"))
    assert 1 < len(schemas) < len(templates)

    rows = {row.id: row for row in read_gap(small_recipes / "gap2/latest/train.jsonl")}
    pairs = read_pairs(published.folder / "train/recast_gap2_data.json")
    assert "neutral" in {pair.source.misc["group"] for pair in pairs}
    for pair in pairs:
        row_id, _, candidate = pair.source.sentence_id.rpartition(".")
        row = rows[row_id]
        assert pair.context == row.text
        assert (row.a, row.b)[int(candidate)].text in pair.hypothesis
        assert (pair.label == "entailed") == (row.a_coref, row.b_coref)[int(candidate)]
    lines = (published.folder / "set_aside.jsonl").read_text().splitlines()
    left = [r for r in map(json.loads, lines) if r["set"] == "gap2" and r["id"] in rows]
    assert len(left) + len(pairs) // 2 == len(rows)

    monkeypatch.setattr("augment.models.parses.load_tagger", None)
    assert not build_nli(out=small_recipes).is_new

    (small_recipes / "winonb/latest/test.jsonl").write_text("")
    with pytest.raises(InputError, match="build winonb again"):
        build_nli(out=small_recipes)

    shutil.rmtree(tmp_path / "cache")
    again = build_nli(out=tmp_path / "again", from_manifest=published.folder / "manifest.json")
    assert again.is_new
    assert again.manifest == published.manifest
    assert not (tmp_path / "again/gap2").exists()


def test_the_packaged_recipe_recasts_the_reviewed_edition(small_recipes, tmp_path):
    edition = load_recipe(CONFIGS / "nli.yaml", NliRecipe).gap2_edition
    recipe = (tmp_path / "nli.yaml").read_text().replace("[winonb, gap2]", "[gap2]")
    (tmp_path / "nli.yaml").write_text(f"{recipe}\ngap2_edition: {edition}")
    (tmp_path / "labels.csv").write_text(
        f"source_id,referent,reason,credit\nsample-1,neither,a third person,{ATTREE.name}\n"
    )
    gap2 = (tmp_path / "gap2.yaml").read_text()
    (tmp_path / "gap2-reviewed.yaml").write_text(f"{gap2}\nreview: null\nlabel_errata: labels.csv")
    published = build_nli(out=small_recipes)
    assert ATTREE.bibtex in (published.folder / "README.md").read_text()
    reviewed = (small_recipes / "reviewed/gap2/latest").resolve()
    assert published.manifest.statistics["releases"] == {"gap2": reviewed.name}
    assert not (small_recipes / "gap2").exists()


def test_templates_must_be_yaml(small_recipes):
    with pytest.raises(InputError, match="written in YAML"):
        build_nli(out=small_recipes, inputs=[CONFIGS / "demo/passages.tsv"])


def test_a_pair_with_two_labels_stops_the_build(small_recipes, tmp_path):
    (tmp_path / "clash.yaml").write_text("""
name: clash
templates:
  - id: a
    premise: "{one} thanked {other}."
    slots: {one: [Ana], other: [Ana]}
    hypotheses:
      - {text: "{one} spoke.", label: entailment}
      - {text: "{other} spoke.", label: neutral}
""")
    (tmp_path / "nli.yaml").write_text("inputs: [clash.yaml]")
    with pytest.raises(AugmentError, match=r"nothing was published.*repeated_row.*Ana spoke"):
        build_nli(out=small_recipes)
    assert not (small_recipes / "nli").exists()


def test_dask_runs_the_shards_and_gives_the_same_bytes(small_recipes, tmp_path, stages_of_last_run):
    recipe = (tmp_path / "nli.yaml").read_text().replace("[winonb, gap2]", "[winonb]")
    (tmp_path / "nli.yaml").write_text(recipe)
    local = build_nli(out=small_recipes)
    stages = stages_of_last_run("build-nli")
    assert stages == [
        *("read_templates", "grade_templates", "build-winonb", "read_schemas", "tag_schemas"),
        *("recast_schemas", "fill_templates", "audit_pairs", "write_pairs", "publish"),
    ]
    (tmp_path / "nli.yaml").write_text(recipe + "\nrunner: dask\ndask: {workers: 1}")
    assert build_nli(out=small_recipes).manifest.outputs == local.manifest.outputs
    assert set(stages_of_last_run("build-nli")) ^ set(stages) == {"build-winonb", "shard"}
