import unicodedata
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats.gap import (
    COLUMNS,
    GapRow,
    Mention,
    check_rows,
    format_gap,
    gap_fields,
    original_row,
    read_gap,
)
from augment.formats.jsonl import format_jsonl
from augment.formats.table import format_tsv

TEXT = "Née 🙂 Nan told None that she won."
ROW = GapRow("r1", TEXT, Mention("she", 25), Mention("Nan", 6), True, Mention("None", 15), False)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(content, name="rows.tsv"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_text(content, encoding="utf-8")
        rows = read_gap(path)
        check_rows(rows)
        return rows

    return read


def test_a_table_and_json_lines_give_the_same_rows(read):
    row = replace(ROW, extra={"Book": "Emma"})
    assert read(format_gap([row], ["Book"]).replace("TRUE", "True")) == [row]
    assert read(format_jsonl([{"id": "r1", **gap_fields(row), **row.extra}]), "r.jsonl") == [row]


def test_offsets_tell_a_quotation_from_a_quoted_cell(read):
    moved = [Mention(m.text, m.offset + 1) for m in ROW.mentions.values()]
    quotation = replace(ROW, text=f'"{TEXT}"', pronoun=moved[0], a=moved[1], b=moved[2])
    assert read(format_gap([quotation])) == [quotation]
    assert read(format_gap([replace(ROW, text=f'"{TEXT}"')])) == [ROW]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"pronoun": Mention("she", 3)}, r"line 2 \(r1\): Pronoun-offset 3 points at ' 🙂 ', not"),
        ({"pronoun": Mention("she", 29)}, "counts bytes"),
        ({"pronoun": Mention("she", 26)}, "counts an emoji as two"),
        ({"text": TEXT.replace("🙂", "!"), "b": Mention("None", 99)}, "B-offset 99 .* outside"),
        ({"a": Mention("Née", 1)}, "count from 1"),
        ({"a": Mention("Nan", -27)}, "outside"),
        ({"a": Mention("", 0)}, "A is empty"),
        ({"text": unicodedata.normalize("NFD", TEXT)}, "accents as separate characters"),
        ({"text": TEXT * 700}, "the limit is 20,000"),
        ({"a_coref": "maybe"}, "A-coref must be TRUE or FALSE"),
    ],
)
def test_faults_are_named(read, change, cause):
    with pytest.raises(InputError, match=cause):
        read(format_gap([replace(ROW, **change)]))


def test_a_repeated_id_names_both_lines(read):
    with pytest.raises(InputError, match=r"line 3 \(r1\): repeated id, first seen in .*line 2"):
        read(format_gap([ROW, ROW]))


def test_only_a_paired_row_has_an_original():
    with pytest.raises(InputError, match="not a paired row"):
        original_row(ROW)


CELLS = st.sampled_from(["", "0", "-1", "TRUE", "he", '"he"', '"', "9" * 30]) | st.text(max_size=4)


@given(st.dictionaries(st.integers(0, 10), CELLS, max_size=3))
def test_any_cells_give_sound_rows_or_our_error(read, changes):
    cells = format_gap([ROW]).split("\n")[1].split("\t")
    with suppress(InputError):
        (row,) = read(format_tsv(COLUMNS, [[changes.get(i, c) for i, c in enumerate(cells)]]))
        assert row.pronoun.span.of(row.text) == row.pronoun.text


def test_gap_itself_reads_and_writes_back_unchanged(shared):
    path = shared / "corpora/gap/gap-validation.tsv"
    assert format_gap(read_gap(path)) == path.read_text()
