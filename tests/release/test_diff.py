import json

from typer.testing import CliRunner

from augment.cli.releases import app
from augment.formats.manifest import Column
from tests.release import toy
from tests.release.toy import row


def diff(*arguments):
    result = CliRunner().invoke(app, ["diff", *map(str, arguments)])
    assert result.exit_code == 0
    return result.stdout


def test_rows_added_removed_changed_and_moved(tmp_path):
    old = toy.build(tmp_path, [row(1), row(2), row(3), row(4)], [row(5)]).folder
    new = toy.build(
        tmp_path, [row(6), row(2, right=False), row(1)], [row(5), row(4)], seed=1
    ).folder
    result = json.loads(diff(old, new, "--json"))
    assert result["settings"] == {"seed": {"old": 0, "new": 1}}
    assert result["subsets"] == [
        {
            "name": "toy",
            "added": ["row-6"],
            "removed": ["row-3"],
            "changed": {
                "row-2": {"right": {"old": True, "new": False}},
                "row-4": {"(split)": {"old": "train", "new": "test"}},
            },
            "unchanged": 2,
        }
    ]
    text = diff(old, new, "--limit", 1)
    assert "toy: 1 added, 1 removed, 2 changed, 2 unchanged" in text
    assert "  ~ row-2\n      right: true -> false\n  ~ and 1 more" in text


def test_a_long_text_is_shown_where_it_differs(tmp_path):
    start = row(1)["text"] + " And so on." * 50
    old = toy.build(tmp_path, [row(1, text=f"{start} Oaks.")]).folder
    new = toy.build(tmp_path, [row(1, text=f"{start} Elms.")]).folder
    assert 'Oaks." -> …' in diff(old, new)


def test_a_release_does_not_differ_from_itself(tmp_path):
    text = diff(toy.build(tmp_path).folder, tmp_path / "toy/latest")
    assert "files that differ: none\ntoy: 0 added, 0 removed, 0 changed, 3 unchanged" in text


def test_a_new_column_is_named_once_and_changes_no_row(tmp_path, monkeypatch):
    old = toy.build(tmp_path)
    monkeypatch.setattr(toy, "COLUMNS", (*toy.COLUMNS, Column("kind", "string")))
    new = toy.build(tmp_path, [toy.row(1, kind="oak"), toy.row(2, kind="ash", right=False)], [])
    text = diff(old.folder, new.folder)
    assert "1 changed, 1 unchanged\n  new columns: kind\n  by column: right 1\n" in text
