from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats import text
from augment.formats.table import format_tsv, has_columns, read_table

COLUMNS = ("ID", "Pronoun-offset")


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("table") / "table.txt"

    def save(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        "ID\tPronoun-offset\nNan\t12\nNone\t7\n",
        "\ufeffID,Pronoun-offset\r\nNan,12\r\nNone,7",
        "id;pronoun_offset\rNan;12.0\rNone;7\r",
        '"ID"\t"Pronoun-offset"\n"Nan"\t"12"\n"None"\t"7"\n',
        'ID, Pronoun-offset\nNan, "12"\nNone, 7\n',
        "My data, 2024\n\nPronoun Offset |ID |\n12| Nan |\n||\n  \n7|None|\n\n",
        "sep=;\nID;Pronoun-offset\nNan;12\nNone;7\n",
    ],
)
def test_files_as_people_save_them(saved, content):
    records = read_table(saved(content), COLUMNS)
    rows = [(r["ID"], r.integer("Pronoun-offset"), r.extra) for r in records]
    assert rows == [("Nan", 12, {}), ("None", 7, {})]


def test_lines_are_counted_as_an_editor_counts_them(saved):
    path = saved('Title\nID,Note,Pronoun-offset\n1,"two\nlines",1\n\n2,,x\n')
    first, second = read_table(path, COLUMNS, ["URL"])
    assert (first.line, first.extra, first["URL"]) == (3, {"Note": "two\nlines"}, "")
    with pytest.raises(InputError, match="line 6: Pronoun-offset must be a whole number, not 'x'"):
        second.integer("Pronoun-offset")
    assert has_columns(path, ["note"])
    assert not has_columns(path, ["note", "URL"])


@pytest.mark.parametrize("cells", [['"Go," I said.', "Fine"], ['"Go on', 'and on"'], ['6" nail']])
def test_quotation_marks_in_an_unquoted_tsv_are_text(saved, cells):
    path = saved(format_tsv(["Text", "N"], [(cell, 1) for cell in cells]))
    assert [record["Text"] for record in read_table(path, ["Text"])] == cells


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n", "the file is empty"),
        ("ID,Pronoun-offset\n", "no rows"),
        ("Title\nID,Offset\n1,2\n", r"line 2: missing column Pronoun-offset \(found: ID, Offset\)"),
        ("ID,id,Pronoun-offset\n1,2,3\n", "two columns are called ID"),
        ("ID,Pronoun-offset\n1\n", "line 2: 1 cells"),
        ("ID,Pronoun-offset\n1,2,3\n", "line 2: 3 cells"),
        ('ID,Pronoun-offset\n1,2\n"3,4\n', "line 3: .*quotation marks"),
        ("ID,Pronoun-offset\né,1\n".encode("latin-1"), "line 2: this is not UTF-8"),
    ],
)
def test_faults_are_named(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(saved(content), COLUMNS)


def test_missing_and_huge_files(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_table(tmp_path / "absent.tsv", COLUMNS)
    with (tmp_path / "huge.tsv").open("wb") as file:
        file.truncate(text.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 256 MB"):
        read_table(tmp_path / "huge.tsv", COLUMNS)


@given(st.lists(st.text("=+-@'\"\t\n, aé", max_size=8), min_size=1, max_size=4))
def test_cells_for_a_spreadsheet_are_never_formulas_and_read_back(saved, cells):
    path = saved(format_tsv(["N", "Text"], enumerate(cells), spreadsheet=True))
    for record, cell in zip(read_table(path, ["N", "Text"]), cells, strict=True):
        assert record.cells["Text"] in (cell, f"'{cell}")
        assert not record["Text"].startswith(("=", "+", "-", "@"))


@given(
    st.sampled_from([b"", b"ID,Pronoun-offset\n", b"ID\tPronoun-offset\n"]),
    st.binary() | st.text('",\t\r\n\0 1').map(str.encode),
)
def test_any_bytes_give_rows_or_our_error(saved, header, body):
    with suppress(InputError):
        assert all(set(r.cells) == set(COLUMNS) for r in read_table(saved(header + body), COLUMNS))
