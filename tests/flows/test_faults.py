"""Whole builds in real processes. `test_gap2.py` kills one; `tests/release` faults each step."""

import resource
import subprocess
import sys
from pathlib import Path

import pytest

from augment.formats.manifest import read_manifest
from augment.models.spacy_download import locate_spacy_model
from augment.paths import CONFIGS
from augment.release.verify import verify_release

pytestmark = pytest.mark.slow


@pytest.fixture
def start(tmp_path, monkeypatch, prefect_server):
    (tmp_path / "recipe.yaml").write_text(
        f"inputs: ['{CONFIGS / 'demo/passages.tsv'}']\nscope: gender\n"
        f"models: {{spacy_model: '{locate_spacy_model('en_core_web_md')}'}}"
    )
    monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path / "cache"))

    def start(seed):
        command = [Path(sys.executable).with_name("augment"), "build", "gap2"]
        command += ["--config", "recipe.yaml", "--seed", str(seed)]
        return subprocess.Popen(
            command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    return start


def finish(process, status=0):
    output, errors = process.communicate(timeout=600)
    assert process.returncode == status, errors
    return output + errors


def test_two_at_once_then_a_full_disk_then_a_damaged_cache(start, tmp_path):
    releases = tmp_path / "outputs/gap2"
    for process in [start(1), start(2)]:
        assert finish(process).startswith("Published")
    latest = read_manifest(releases / "latest")
    before = sorted(releases.iterdir())
    assert len(before) == 3

    full = start(3)
    resource.prlimit(full.pid, resource.RLIMIT_FSIZE, (4096, 4096))
    assert finish(full, 2) == "error: outputs: File too large; earlier releases are untouched\n"
    assert read_manifest(releases / "latest") == latest

    entries = sorted(tmp_path.glob("cache/annotations/*/*/*/*"))
    whole = [path.read_bytes() for path in entries]
    assert entries
    for path, content in zip(entries, whole, strict=True):
        path.write_bytes(content[:-9])
    assert finish(start(latest.seed)).startswith(f"Unchanged: gap2 {latest.version}")
    assert [path.read_bytes() for path in entries] == whole

    assert sorted(releases.iterdir()) == before
    assert not [fault for folder in before for fault in verify_release(folder)]
