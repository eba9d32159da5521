"""Task files in a release: checked like its data, but no part of its version."""

import ast
import math
import shutil
import statistics
import sys
from collections import Counter

import pytest

from augment.formats.manifest import read_manifest
from augment.formats.prompts import WORDINGS
from augment.harnesses.figures import task_figures
from augment.harnesses.items import choose_wordings, read_items
from augment.release.verify import verify_release
from tests.harnesses.support import build_winonb


def test_task_files_do_not_decide_the_version(tmp_path, monkeypatch, caplog):
    first = build_winonb(tmp_path / "first")
    before = read_manifest(first)
    monkeypatch.setitem(WORDINGS, "new", "{passage} {options}")
    second = read_manifest(build_winonb(tmp_path / "second"))
    assert second.version == before.version
    assert "tasks/winonb_new.yaml" in second.tasks.keys() - before.tasks.keys()

    assert not caplog.text
    assert read_manifest(build_winonb(tmp_path / "first")) == before
    assert "keeps its earlier task files" in caplog.text
    assert not list(verify_release(first))


def test_they_are_verified_and_mended(tmp_path):
    release = build_winonb(tmp_path)
    (release / "tasks/__pycache__").mkdir()
    (release / "tasks/__pycache__/singular_they.cpython-311.pyc").touch()
    (release / "tasks/singular_they.py").write_text("")
    (release / "tasks/winonb.yaml").rename(release / "tasks/mine.yaml")
    assert list(verify_release(release)) == [
        "tasks/singular_they.py: its checksum is not the manifest's",
        "tasks/winonb.yaml: missing",
        "tasks/mine.yaml: not in the manifest",
    ]
    assert not list(verify_release(build_winonb(tmp_path)))


def test_they_are_the_same_for_any_rows_anywhere(releases, tmp_path):
    other = build_winonb(tmp_path, controls=False)
    tasks = read_manifest(other).tasks
    assert tasks == read_manifest(releases["winonb"]).tasks
    assert 0 < sum(file.bytes for file in tasks.values()) < 100_000


def test_the_module_needs_only_the_harness_and_defines_no_name_twice(releases):
    tree = ast.parse((releases["gap2"] / "tasks/singular_they.py").read_bytes())
    imported, defined = set(), Counter()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [node.module] if hasattr(node, "module") else [n.name for n in node.names]
            imported |= {module.partition(".")[0] for module in modules}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined[node.name] += 1
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            defined.update(map(ast.unparse, getattr(node, "targets", None) or [node.target]))
    assert imported - sys.stdlib_module_names == {"datasets", "lm_eval"}
    assert [name for name, count in defined.items() if count > 1] == []


def test_a_standard_error_counts_schemas_and_not_rows(releases):
    items = [item for item in read_items("winonb", releases["winonb"]) if item.answer == "b"]
    units = sorted({item.unit for item in items})
    right = {unit: number % 2 for number, unit in enumerate(units)}
    answered = [(item, ["ab"[right[item.unit]]] * 2 * len(WORDINGS)) for item in items]
    expected = statistics.stdev(right.values()) / math.sqrt(len(units))
    figures = task_figures("winonb", answered, WORDINGS)
    assert len(units) < len(items)
    assert figures["unweighted_plural_stderr"] == pytest.approx(expected)
    assert math.isnan(figures["gap"])


@pytest.mark.parametrize(
    ("given", "cause"), [("whom", "no wording is called 'whom'"), ({"x": "{passage}"}, "{options}")]
)
def test_a_bad_wording_is_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        choose_wordings(given)


def test_passages_of_other_rows_are_refused(releases, tmp_path):
    other = shutil.copy(releases["gap2"] / "test.jsonl", tmp_path / "passages.jsonl")
    with pytest.raises(ValueError, match=r"passages\.jsonl: holds no test row"):
        read_items("winonb", releases["winonb"], other)
    for line, cause in ('{"id": "test-1", "text": "Hi"}', "test-1 has another"), ("[", "line 1"):
        other.write_text(line)
        with pytest.raises(ValueError, match=cause):
            read_items("gap2", releases["gap2"], other)
