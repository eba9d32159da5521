import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from augment.cli.releases import app
from augment.errors import InputError
from augment.formats.manifest import read_manifest
from augment.release.verify import verify_release
from tests.release import toy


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


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format_version": 1', '"format_version": 2', "format_version is 2"),
        ('"notes.tsv"', '"../notes.tsv"', "outside the release"),
        ('"seed": 0', '"seed": "many"', "`seed`"),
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
