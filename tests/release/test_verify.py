import json
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from augment.audit.files import audit_files
from augment.cli.releases import app
from augment.errors import InputError
from augment.formats.manifest import read_manifest
from augment.release.verify import verify_release
from tests.release import toy

OLD = Path(__file__).parents[1] / "promises/stored/0.1.0/outputs/gap2/latest"


@pytest.fixture
def release(tmp_path):
    return toy.build(tmp_path).folder


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (toy.row(3, pronoun_offset=2), "pronoun_offset 2 does not point at 'they'"),
        (toy.row(3, pronoun_offset=-18), "pronoun_offset -18 does not point at 'they'"),
        (toy.row(3, pronoun_offset="x"), "pronoun_offset x does not point at 'they'"),
        (toy.row(3, page="page-1"), "page 'page-1' is also in the split train"),
        (toy.row(3, id="row-2"), "id 'row-2' is repeated"),
        (toy.row(3, extra=1), "the columns differ from the manifest's in ['extra']"),
        ([], "not one JSON object on a line"),
    ],
)
def test_a_faulty_row_is_named(release, row, fault):
    (release / "more/test.jsonl").write_text(json.dumps(row) + "\n")
    assert list(verify_release(release)) == [
        "more/test.jsonl: its checksum is not the manifest's",
        f"more/test.jsonl, line 1: {fault}",
    ]


def test_rows_without_a_page_may_lie_in_any_split(tmp_path):
    published = toy.build(tmp_path, [toy.row(1, page="")], [toy.row(2, page="")])
    assert not list(verify_release(published.folder))


def test_the_command_reports_missing_and_unlisted_files(release):
    assert CliRunner().invoke(app, ["verify", str(release / "manifest.json")]).exit_code == 0
    (release / "notes.tsv").rename(release / "mine.tsv")
    result = CliRunner().invoke(app, ["verify", str(release)])
    assert result.exit_code == 1
    assert result.stdout.startswith("notes.tsv: missing\nmine.tsv: not in the manifest\n")


def edit(release, **values):
    path = release / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | values))


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(OLD, tmp_path / "old")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("seed", 1),
        ("dataset", "gap2"),
        ("subsets", []),
        ("configuration", {"seed": 0}),
        ("inputs", {}),
        ("models", {"tagger": {}}),
        ("packages", {}),
        ("set_aside", {"no <b>tree</b> | bush": 2}),
        ("statistics", {"rows": 9}),
    ],
)
def test_an_edited_field_is_named_and_the_next_build_restores_it(release, tmp_path, field, value):
    edit(release, **{field: value})
    assert next(verify_release(release)) == f"manifest.json: `{field}` has changed since the build"
    assert toy.build(tmp_path).is_new
    assert not list(verify_release(release))


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        ({"seed": 1}, "the seed is 1, but its configuration has 0"),
        ({"seed": 1, "configuration": {"seed": 1}}, "the seed is 1, but README.md has 0"),
        ({"dataset": "nli"}, "the dataset is 'nli', but croissant.json has 'gap2'"),
        ({"subsets": []}, "lists no subset, so no row can be checked"),
        (
            {"subsets": json.loads((OLD / "manifest.json").read_text())["subsets"][:1]},
            "its subsets, keys or columns are not those of croissant.json",
        ),
    ],
)
def test_a_manifest_of_0_1_0_is_held_to_what_the_release_repeats(old, values, fault):
    edit(old, **values)
    assert next(verify_release(old)) == f"manifest.json: {fault}"


@pytest.mark.parametrize("content", [b"", b"[]", b"\xff", b'{"name": "toy", "recordSet": [1]}'])
def test_damaged_metadata_is_a_fault(release, content):
    (release / "croissant.json").write_bytes(content)
    assert list(verify_release(release)) == [
        "croissant.json: is not a release's Croissant metadata"
    ]


def test_a_manifest_without_subsets_cannot_be_audited(old):
    edit(old, subsets=[])
    with pytest.raises(InputError, match="lists no subset"):
        audit_files([old])


def test_unknown_keys_of_a_subset_are_passed_over(old):
    first, second = json.loads((old / "manifest.json").read_text())["subsets"]
    edit(old, subsets=[first | {"note": 1, "__class__": 2}, second])
    assert not list(verify_release(old))


def test_the_command_says_what_it_cannot_check(release, old):
    edit(release, doi="10.0/1")
    (release / "README.md").write_text("The publisher's own card.")
    now, then = (CliRunner().invoke(app, ["verify", str(each)]) for each in (release, old))
    assert (now.exit_code, then.exit_code) == (0, 0)
    assert "this program does not know: `doi`" in now.stdout
    assert "Not checked: the wording of README.md" in now.stdout
    assert ["edits to the recipe" in each.stdout for each in (now, then)] == [False, True]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format_version": 1', '"format_version": 2', "format_version is 2"),
        ('"notes.tsv"', '"../notes.tsv"', "outside the release"),
        ('"seed": 0', '"seed": "many"', "`seed`"),
        ('"key": "id"', '"key": "name"', "subset toy has no column 'name'"),
        ('"name": "page"', '"name": "url"', "subset toy has no column 'page'"),
        ("{", "", "not a release's manifest"),
    ],
)
def test_a_bad_manifest_is_refused(release, old, new, cause):
    path = release / "manifest.json"
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        read_manifest(release)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_garbled_manifest_is_read_or_refused(release, data):
    text = (release / "manifest.json").read_bytes()
    at = data.draw(st.integers(0, len(text)))
    garbled = release / ".garbled.json"
    garbled.write_bytes(text[:at] + data.draw(st.binary(max_size=3)) + text[at + 2 :])
    try:
        assert all(isinstance(fault, str) for fault in verify_release(garbled))
    except InputError as error:
        assert error.path == garbled
