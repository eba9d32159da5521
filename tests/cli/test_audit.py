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


def winobias_file(text):
    return f"\ufeff1 {text.replace('Sam', '[ Sam]').replace('they', '[they]')}\r\n\r\n"


def winonb_file(text):
    return f"sentid,sentence\ncooks.Sam.1.neutral.txt,{text}\n"


def gap_file(text):
    header = "ID,Text,Pronoun,Pronoun-offset,A,A-offset,A-coref,B,B-offset,B-coref"
    return f"{header}\n1,{text},they,22,Sam,0,TRUE,the cooks,9,FALSE\n"


@pytest.mark.parametrize(
    ("name", "layout"),
    [("_stereotyped_type1.txt.dev", winobias_file), (".csv", winonb_file), ("-1.csv", gap_file)],
)
@pytest.mark.parametrize(
    ("side", "ending", "pairs"), [("anti", "left", 1), ("anti", "ate", 0), ("old_pro", "left", 0)]
)
def test_identical_pro_and_anti_texts(no_corpora, tmp_path, name, layout, side, ending, pairs):
    files = {tmp_path / f"{side}{name}": ending, tmp_path / f"pro{name}": "left"}
    for path, verb in files.items():
        path.write_text(layout(f"Sam paid the cooks as they {verb}."), encoding="utf-8")
    found = json.loads(audit("--json", *files).stdout)
    assert (found["rows"], found["faults"]["identical_pair"]) == (2, pairs)


def test_a_column_can_say_pro_or_anti(no_corpora, tmp_path):
    row = "cooks.Sam.1.neutral.txt,Sam paid the cooks as they left."
    path = tmp_path / "pro_and_anti.csv"
    path.write_text(f"sentid,sentence,Type\n{row},Pro\n{row},anti-stereotypical\n")
    assert "identical_pair: 1 of 2 rows" in audit(path).stdout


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
