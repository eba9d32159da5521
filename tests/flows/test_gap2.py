import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from augment.formats.gap import format_gap, read_gap
from augment.models.spacy_download import locate_spacy_model
from augment.paths import CONFIGS
from augment.release.verify import verify_release
from flows.build import build_gap2

pytestmark = pytest.mark.slow


@pytest.fixture
def build(tmp_path, monkeypatch, prefect_server):
    """Runs the real flow, with the real models, on a dozen rows and in shards of five."""
    monkeypatch.setattr("augment.datasets.gap2.stages.SHARD_ROWS", 5)
    monkeypatch.setattr("augment.datasets.gap2.stages.ENCODER_SHARD_ROWS", 5)
    monkeypatch.setattr("augment.models.parses.SHARD_TEXTS", 5)
    rows = read_gap(CONFIGS / "demo/passages.tsv")[:12]
    (tmp_path / "rows.tsv").write_text(format_gap(rows), encoding="utf-8")
    models = f"{{linker: fast, spacy_model: '{locate_spacy_model('en_core_web_md')}'}}"
    for name, settings in (("local", ""), ("dask", "runner: dask")):
        (tmp_path / f"{name}.yaml").write_text(f"inputs: [rows.tsv]\nmodels: {models}\n{settings}")

    def build(name, runner="local", **parameters):
        monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path / name))
        recipe = tmp_path / f"{runner}.yaml"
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


def test_a_cold_run_and_a_cached_one_show_the_same_stages(build, stages_of_last_run):
    for is_cold in (True, False):
        assert build("twice").is_new == is_cold
        assert stages_of_last_run("build-gap2") == [
            *("read_gap", "tag_pronouns", "propagate_chains", "inflect_verbs"),
            *("recompute_offsets", "stratified_split", "audit_and_write", "publish"),
        ]


def test_dask_gives_the_same_bytes(build):
    on_dask = build("dask", runner="dask")
    assert on_dask.manifest.outputs == build("local").manifest.outputs


def test_a_killed_build_publishes_nothing_and_the_next_resumes(build, tmp_path):
    cache = tmp_path / "killed"
    command = [Path(sys.executable).with_name("augment"), "build", "gap2"]
    command += ["--config", tmp_path / "local.yaml", "--out", cache / "out"]
    with subprocess.Popen(command, env={**os.environ, "AUGMENT_CACHE": str(cache)}) as process:
        while len(parses := sorted(cache.glob("annotations/parses/*/*/*"))) < 12:
            assert process.poll() is None
            time.sleep(0.05)
        process.kill()
    assert not (cache / "out/gap2").exists()
    written = [path.stat().st_mtime_ns for path in parses]

    assert build("killed").manifest.outputs == build("whole").manifest.outputs
    kept = sum(path.stat().st_mtime_ns == then for path, then in zip(parses, written, strict=True))
    assert kept >= 11  # the kill may have torn the last
