import json
from datetime import date
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from augment.cli.corpus import app
from augment.errors import AugmentError, InputError
from augment.formats import json_stream

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "template"),
    [
        (
            "a.csv",
            '\ufeffid,text,n\r\n007,{0},1.50\r\n\r\n,,\r\n"8","{0}, ""Al""\nsays",""\r\n9,,NA',
        ),
        ("a.csv", "My export\n\nid;Text ;n\n1;{0};1,5\n"),
        ("a.csv", 'id, text\n1, "{0}, yes"\n2,  {0}\n'),
        ("a.csv", 'text\n{0}, yes\n"{0}\nagain"\n'),
        ("a.tsv", 'a\ttext\n"Open\t{0}\nshut"\t"Hi," {0}\n'),
        ("a.tsv", 'a\ttext\n"x\ty"\t"""Hi,"" {0}"\n'),
        ("a.txt", "text|n\r{0}|1\r"),
        (
            "a.jsonl",
            '{{"n":1.50,"text" : "\\u00c9\\ud83d\\ude00\\/ {0}\\n"}}\r\n\n{{"text":null}}',
        ),
        ("a.jsonl", '{{"data": [{{"a": 1}}], "text": "é {0}"}}\n{{"text": 5}}\n{{}}\n'),
        ("a.json", '[\n  {{"text": "{0}", "n": 10.0}} ,\n  {{"text": "No."}}\n]\n'),
        ("a.json", '{{"version": 1.25e-3, "data": [{{"text": "{0}"}}], "more": [1]}}'),
    ],
)
def test_only_the_words_change(rewritten, monkeypatch, name, template):
    monkeypatch.setattr(json_stream, "CHUNK_CHARACTERS", 3)
    before = template.format("she is here")
    assert rewritten(name, before, "text") == template.format("they are here")
    assert rewritten(name, before, "text", fraction=0) == before


@pytest.mark.parametrize(
    "shape",
    [
        '[[S, E, "LOC"]]',
        "[[S,E]]",
        '[["LOC", S, E]]',
        '[["S", "E", "LOC"]]',
        '[S, E, "LOC"]',
        '{"entities": [[S, E, "LOC"]]}',
        '[{"start": S.0, "end": E.0, "score": 0.50}]',
        '[{"start_offset": S, "end_offset": E}]',
        '[{"id": "a", "value": {"start": S, "end": E, "text": "Lima"}}]',
        '{"start": [S], "end": [E], "label": ["LOC"]}',
        "[(S, E, 'LOC')]",
        "[{'start': S, 'end': E}]",
    ],
)
def test_spans_of_any_shape_move_in_a_cell(rewritten, shape):
    def table(text):
        start = text.index("Lima")
        cell = shape.replace("S", str(start)).replace("E", str(start + 4)).replace('"', '""')
        return f'text,spans\n{text},"{cell}"\nNothing,\n'

    after = rewritten("a.csv", table("He is in Lima."), "text", spans=["spans"])
    assert after == table("They are in Lima.")


def test_a_span_that_quotes_an_edited_word_follows_it_but_its_label_stays(rewritten):
    span = {"start": 0, "end": 2, "word": "He", "label": "He"}
    row = {"text": "He ran.", "spans": [span], "tokens": [{"text": "ran", "start": 3, "end": 6}]}
    row = json.loads(rewritten("a.jsonl", json.dumps(row), "text", spans=["spans"]))
    assert row["spans"] == [{"start": 0, "end": 4, "word": "They", "label": "He"}]
    assert row["tokens"] == [{"text": "ran", "start": 5, "end": 8}]


@pytest.mark.parametrize("spans", [["s", "b_spans"], ["s:a", "b_spans:b"]])
def test_spans_belong_to_one_of_several_texts(rewritten, caplog, spans):
    row = {"a": "She saw Al.", "b": "Al saw her.", "s": [[8, 10]], "b_spans": [[7, 10]]}
    row = json.loads(rewritten("a.jsonl", json.dumps(row), "a", "b", spans=spans))
    assert (row["s"], row["b_spans"]) == ([[9, 11]], [[7, 11]])


def test_offsets_that_were_not_named_are_reported(run):
    row = {"text": "He ran.", "entities": [[3, 6, "V"]], "labels": [0, 1], "a_offset": 3}
    _, report = run("a.jsonl", json.dumps(row), "text")
    assert report.stale_fields == ("a_offset", "entities") and "--spans" in report.summary()


def test_a_row_whose_span_misquotes_its_text_is_left_and_named(run):
    row = json.dumps({"text": "He ran.", "s": [{"start": 2, "end": 5, "text": "ran"}]})
    target, report = run("a.jsonl", f"\n{row}", "text", spans=["s"])
    assert target.read_text().strip() == row
    assert report.first_rows_left == {"misaligned": ["line 2"]}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "sentence,s\nHe ran,\n", r"missing column text \(found: sentence, s\)"),
        ("a.csv", "text,text,s\nHe,ran,\n", "two columns are called text"),
        ("a.csv", "text,s\nHe ran,,fast\n", "line 2: 3 cells"),
        ("a.csv", 'text,s\n"He ran,\n', "line 2: .*quotation marks"),
        ("a.csv", "text,s\nHe ran,PER\n", "line 2: s is not JSON"),
        ("a.csv", "text,s\n", "no rows"),
        ("a.jsonl", '{"text": "He", "s": [[0, 3]]}', "line 1: s .* outside its text of 2"),
        ("a.jsonl", '{"text": "He", "s": [[2, 1]]}', "ends before it starts"),
        ("a.jsonl", '{"text": "He", "s": [{"from": 0, "to": 2}]}', "where a span should be"),
        ("a.jsonl", '{"text": "He", "s": [0, 1, 1, 2]}', "where a span should be"),
        ("a.jsonl", '{"text": {"en": "He"}, "s": []}', "should be a text"),
        ("a.jsonl", '{"text": "He", "s": []}\n{"text": "H', "line 2: not one JSON object"),
        ("a.json", '[{"text": "He", "s": []},\n{"text": "H', "line 2: not valid JSON"),
        ("a.parquet", "text,s\n", "Parquet"),
    ],
)
def test_bad_input_is_named(run, name, content, message):
    with pytest.raises(InputError, match=message):
        run(name, content, "text", spans=["s"])


@pytest.mark.parametrize(("name", "content"), [("a.csv", "a,b\n1,2"), ("a.jsonl", '{"a":1,"b":2}')])
def test_a_table_without_a_named_text_lists_its_columns(run, name, content):
    with pytest.raises(InputError, match=r"--column .*found: a, b"):
        run(name, content)


def test_parquet_keeps_its_schema_metadata_and_values(run):
    columns = {
        "id": pa.array([1, 2], pa.int16()),
        "text": pa.array(["He is here.", None], pa.large_string()),
        "big": pa.array([2**63 + 1, None], pa.uint64()),
        "kind": pa.array(["a", "b"]).dictionary_encode(),
        "price": [Decimal("1.50"), None],
        "day": [date(2020, 1, 2), None],
        "time": pa.array([1, 2], pa.timestamp("ns", "UTC")),
    }
    table = pa.table(columns, metadata={"origin": "ours"})

    def write(path):
        pq.write_table(table, path, compression="zstd")

    target, _ = run("a.parquet", write, "text", keep_original=True)
    new = pq.read_table(target)
    assert new.schema.equals(table.schema, check_metadata=True)
    assert new["text"].to_pylist() == ["He is here.", "They are here.", None]
    assert new["id"].to_pylist() == [1, 4, 2]
    assert new.drop(["id", "text"]).equals(table.take([0, 0, 1]).drop(["id", "text"]))
    assert pq.read_metadata(target).row_group(0).column(0).compression == "ZSTD"


@pytest.mark.parametrize(
    ("ids", "expected"),
    [(["001", "002"], "001 004 002 005"), (["a", "a_aug"], "a a_aug2 a_aug a_aug_aug2")],
)
def test_copies_get_new_ids_of_the_same_kind(run, ids, expected):
    content = "id,text\r\n" + "\r\n".join(f"{name},He ran." for name in ids)
    frame = pd.read_csv(run("a.csv", content, "text", keep_original=True)[0], dtype=str)
    assert list(frame.id) == expected.split()
    assert list(frame.text) == ["He ran.", "They ran."] * 2


def test_the_command_logs_changed_words_and_rows_left(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.csv").write_text("p,h\nShe is in.,She came.\nHe is tall.,She is tall.\nA,B\n")
    (tmp_path / "in/dataset_info.json").write_text('{\n "splits": 1\n}')
    line = "in out --column p --column h --rules-only --log log --log-left left --json"
    report = json.loads(CliRunner().invoke(app, line.split()).stdout)
    assert report["rows_left"] == {"two_people": 1, "no_pronoun": 1}
    assert report["first_rows_left"] == {"two_people": ["a.csv, line 3"]}
    log, left = (pd.read_json(name, lines=True) for name in (tmp_path / "log", tmp_path / "left"))
    assert list(log.column + ":" + log.new) == ["p:They", "p:are", "h:They"]
    assert list(zip(left.row, left.reason, strict=True)) == [(1, "two_people"), (2, "no_pronoun")]
    assert (tmp_path / "out/dataset_info.json").read_text() == '{\n "splits": 1\n}'


def test_an_output_named_as_another_format_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("text\nHe ran.\n")
    arguments = [str(tmp_path / "a.csv"), str(tmp_path / "b.parquet"), "--column", "text"]
    error = CliRunner().invoke(app, arguments).exception
    assert isinstance(error, AugmentError) and "end it in .csv" in str(error)


def test_single_offsets_move_with_the_words_that_they_point_at(rewritten):
    table = "text,answer_start,answer_text,end\n{} maths.,{},{} maths,{}\nShe ran.,-1,,\n"
    before, after = (
        table.format("He works", 3, "works", 14),
        table.format("They work", 5, "work", 15),
    )
    spans = ["answer_start", "end"]
    assert rewritten("a.csv", before, "text", spans=spans) == after.replace("She", "They")
