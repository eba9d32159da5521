import json
import os

import pytest
from typer.testing import CliRunner

from augment.cli.audit import app
from augment.errors import InputError
from augment.paths import CONFIGS


def audit(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def no_corpora(tmp_path, monkeypatch):
    monkeypatch.delenv("AUGMENT_MIRROR", raising=False)
    monkeypatch.setenv("AUGMENT_CACHE", str(tmp_path))


def test_the_status_says_whether_there_are_faults(no_corpora, tmp_path):
    sample = CONFIGS / "demo/passages.tsv"
    result = audit(sample)
    assert (result.exit_code, result.stdout) == (0, "60 rows: no faults\n")

    (tmp_path / "bad.tsv").write_text(sample.read_text().replace("\tShe\t79\t", "\tShe\t78\t", 1))
    result = audit(tmp_path / "bad.tsv")
    assert result.exit_code == 1
    assert "offset: 1 of 60 rows" in result.stdout
    assert "sample-1: Pronoun-offset 78" in result.stdout


def test_a_pipe_is_refused_and_not_taken_for_an_empty_file(tmp_path):
    os.mkfifo(tmp_path / "rows.tsv")
    with pytest.raises(InputError, match="this is a pipe"):
        audit(tmp_path / "rows.tsv")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "rows", "faults"),
    [
        ("gap2/*.csv", 4454, {"offset": 58, "shared_page": 137, "respaced": 1483, "label": 0}),
        (
            "winonb/v1_someone.tsv",
            4077,
            {"repeated_row": 451, "repeated_id": 3517, "possessive": 88, "leftover_pronoun": 10},
        ),
    ],
)
def test_the_known_faults_of_the_published_datasets(shared, monkeypatch, files, rows, faults):
    monkeypatch.setenv("AUGMENT_MIRROR", str(shared / "corpora"))
    found = json.loads(audit("--json", *sorted((shared / "published").glob(files))).stdout)
    assert found["rows"] == rows
    assert faults.items() <= found["faults"].items()
    assert (found["faults"]["label"] > 2600) == files.startswith("winonb")
    assert len(found["details"]["verb_agreement"]) == found["faults"]["verb_agreement"] > 50
