from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.errors import InputError
from augment.formats.gap import Mention
from augment.formats.jsonl import format_jsonl
from augment.formats.winonb import WinoNBRow, format_winonb_table, is_winonb, read_winonb

ROW = WinoNBRow(
    id="t1-1",
    template_id="t1",
    source="winobias",
    source_id="a.txt:1",
    text="J.R. rang the night cooks to warn them.",
    pronoun=Mention("them", 34),
    singular=Mention("J.R.", 0),
    plural=Mention("the night cooks", 10),
    label=0,
    association="neutral",
    sentid="night cooks.J.R..0.2.dev.neutral.txt",
)


def read(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return read_winonb(folder / name)


def test_json_lines_come_back_whole(tmp_path):
    assert read(tmp_path, "a.jsonl", format_jsonl([ROW.fields()])) == [ROW]
    assert is_winonb(tmp_path / "a.jsonl")


def test_the_published_layout_gives_the_same_mentions_and_label(tmp_path):
    [row] = read(tmp_path, "a.tsv", format_winonb_table([ROW]))
    assert row.fields() == ROW.fields() | {"template_id": "", "source_id": ""}
    assert is_winonb(tmp_path / "a.tsv")


def test_what_a_published_row_lacks_is_left_for_the_audit(tmp_path):
    [row] = read(tmp_path, "a.csv", "Sentence,SentID,note\nAl rang.,cooks.Al.1.masc.txt,odd\n")
    assert (row.id, row.has_id, row.pronoun, row.plural) == ("line-2", False, None, None)
    assert row.extra == {"note": "odd"}


def test_a_gap_table_is_not_taken_for_winonb(tmp_path):
    (tmp_path / "a.tsv").write_text("ID\tText\tPronoun\n1\ta\tb\n")
    assert not is_winonb(tmp_path / "a.tsv")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", "sentid\tsentence\ncooks.txt\tHello.\n", "line 2: sentid 'cooks.txt' is not"),
        ("a.tsv", "source\tsentence\ndpr\tHello.\n", "missing column sentid"),
        ("a.jsonl", format_jsonl([ROW.fields() | {"label": 2}]), "line 1: label must be"),
    ],
)
def test_a_malformed_row_gets_its_line(name, text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, text)


@given(start=st.integers(0, 110), cut=st.integers(0, 9), noise=st.text('."\t\n,1 a', max_size=4))
def test_a_damaged_table_is_read_or_refused(tmp_path_factory, start, cut, noise):
    table = format_winonb_table([ROW])
    with suppress(InputError):
        damaged = table[:start] + noise + table[start + cut :]
        rows = read(tmp_path_factory.getbasetemp(), "damaged.tsv", damaged)
        assert all(m.is_in(r.text) for r in rows for m in (r.pronoun, r.singular, r.plural) if m)
