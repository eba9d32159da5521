import json

import pytest

from augment.formats.gap import format_gap, read_gap
from augment.paths import CONFIGS
from augment.release.verify import verify_release
from flows import gap2
from flows.build import build_gap2

pytestmark = pytest.mark.slow


@pytest.fixture
def build(tmp_path, monkeypatch, prefect_server):
    """Runs the real flow, with the real models, on a dozen rows and in shards of five."""
    monkeypatch.setattr(gap2, "SHARD_ROWS", 5)
    rows = read_gap(CONFIGS / "demo/passages.tsv")[:12]
    (tmp_path / "rows.tsv").write_text(format_gap(rows), encoding="utf-8")

    def build(name, settings="", **parameters):
        monkeypatch.setattr("augment.cache.cache_dir", lambda: tmp_path / name)
        recipe = tmp_path / "recipe.yaml"
        recipe.write_text(f"inputs: [rows.tsv]\nmodels: {{linker: fast}}\n{settings}")
        return build_gap2(out=tmp_path / name / "out", **(parameters or {"config": recipe}))

    return build


def test_the_real_models_give_right_rewrites_that_can_be_replayed(build, tmp_path):
    published = build("first")
    assert not list(verify_release(tmp_path / "first/out/gap2/latest"))
    lines = (published.folder / "paired.jsonl").read_text().splitlines()
    texts = {row["source_id"]: row["text"] for row in map(json.loads, lines)}
    assert "They were the last keeper to live on the rock, and their logbooks" in texts["sample-1"]
    assert "They now live in Tarnmouth, teach at the conservatory and have" in texts["sample-5"]
    assert (
        "she knew nothing of the sale, but Rosalind has already made up their" in texts["sample-9"]
    )

    replayed = build("replay", from_manifest=published.folder / "manifest.json")
    assert replayed.manifest.outputs == published.manifest.outputs
    assert not (tmp_path / "replay/annotations").exists()


def test_dask_gives_the_same_bytes(build):
    on_dask = build("dask", "runner: dask")
    assert on_dask.manifest.outputs == build("local").manifest.outputs
