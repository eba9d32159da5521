"""In every format, a span covers the same words as before, apart from the edited ones."""

import csv
import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

# A word that changes is written as old>new.
SENTENCES = [
    "She>They works>work in Zoë 's café 😀 .",
    'The " big " dog , sadly , bit her>them .',
    "Ana said that she>they was>were proud of herself>themself .",
    "She>They 's>'re tall , and her>their coat is red .",
    "It rained in Lima \\ Peru .",
    "Ask him or her to wait .",
]


class Row:
    """Words before and after, and some stretches of them."""

    def __init__(self, sentences, bounds):
        pairs = [word.split(">") for word in " ".join(sentences).split()]
        self.old, self.new = [pair[0] for pair in pairs], [pair[-1] for pair in pairs]
        self.text = " ".join(self.old)
        starts = [(start % len(pairs), length) for start, length in bounds]
        self.ranges = [(start, min(len(pairs), start + length)) for start, length in starts]
        self.spans = [
            (len(" ".join([*self.old[:start], ""])), len(" ".join(self.old[:end])))
            for start, end in self.ranges
        ]
        self.tags = [f"B-T{n}" if n % 3 else "O" for n in range(len(pairs))]

    @property
    def expected(self):
        return " ".join(self.new), [" ".join(self.new[start:end]) for start, end in self.ranges]

    @property
    def objects(self):
        return [{"start": s, "end": e, "text": self.text[s:e]} for s, e in self.spans]

    @property
    def answers(self):
        return [{"text": self.text[s:e], "answer_start": s} for s, e in self.spans]


ROWS = st.lists(
    st.builds(
        Row,
        st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3),
        st.lists(st.tuples(st.integers(0, 40), st.integers(1, 5)), min_size=1, max_size=4),
    ),
    min_size=1,
    max_size=4,
)


def covered(text, spans):
    """Checks too that a span's own text is what it covers."""
    found = []
    for span in spans:
        if isinstance(span, dict):
            start = span.get("start", span.get("answer_start"))
            found.append(text[start : span.get("end", start + len(span["text"]))])
            assert found[-1] == span["text"]
        else:
            found.append(text[span[0] : span[1]])
    return text, found


def write_lines(path, objects):
    lines = (json.dumps(each, ensure_ascii=n % 2) + "\n" for n, each in enumerate(objects))
    path.write_text("".join(lines), encoding="utf-8")


def read_lines(path):
    return pd.read_json(path, lines=True).to_dict("records")


class Csv:
    name, separator, columns = "in.csv", ",", {"spans": ["spans"]}

    def write(self, path, rows):
        with path.open("w", encoding="utf-8", newline="") as file:
            cells = ([json.dumps([[*s, "X"] for s in row.spans]), row.text] for row in rows)
            csv.writer(file, delimiter=self.separator).writerows([["spans", "text"], *cells])

    def read(self, path, rows):
        frame = pd.read_csv(path, sep=self.separator)
        return list(map(covered, frame.text, map(json.loads, frame.spans)))


class Tsv(Csv):
    name, separator = "in.tsv", "\t"


class JsonLines:
    name, columns = "in.jsonl", {"spans": ["spans"]}

    def write(self, path, rows):
        write_lines(path, ({"text": row.text, "spans": row.objects} for row in rows))

    def read(self, path, rows):
        return [covered(row["text"], row["spans"]) for row in read_lines(path)]


class Parquet:
    name, columns = "in.parquet", {"spans": ["spans"]}

    def write(self, path, rows):
        pq.write_table(
            pa.Table.from_pylist([{"text": r.text, "spans": r.objects} for r in rows]), path
        )

    def read(self, path, rows):
        frame = pd.read_parquet(path)
        return list(map(covered, frame.text, frame.spans))


class Squad:
    name, columns = "in.json", None

    def write(self, path, rows):
        paragraphs = [
            {"context": row.text, "qas": [{"question": "Who?", "answers": row.answers}]}
            for row in rows
        ]
        path.write_text(json.dumps({"data": [{"paragraphs": paragraphs}]}, indent=1))

    def read(self, path, rows):
        paragraphs = json.loads(path.read_text())["data"][0]["paragraphs"]
        return [covered(each["context"], each["qas"][0]["answers"]) for each in paragraphs]


class FlatSquad:
    name, columns = "in.jsonl", None

    def write(self, path, rows):
        answers = (pd.DataFrame(row.answers).to_dict("list") for row in rows)
        pairs = zip(rows, answers, strict=True)
        write_lines(path, ({"context": r.text, "question": "Who?", "answers": a} for r, a in pairs))

    def read(self, path, rows):
        return [
            covered(row["context"], pd.DataFrame(row["answers"]).to_dict("records"))
            for row in read_lines(path)
        ]


class TokenLists:
    name, columns = "in.jsonl", None

    def write(self, path, rows):
        write_lines(path, ({"tokens": row.old, "ner_tags": row.tags} for row in rows))

    def sentences(self, path):
        return [(row["tokens"], row["ner_tags"]) for row in read_lines(path)]

    def read(self, path, rows):
        found = []
        for row, (words, tags) in zip(rows, self.sentences(path), strict=True):
            assert list(tags) == row.tags
            found.append((" ".join(words), [" ".join(words[s:e]) for s, e in row.ranges]))
        return found


class Bio(TokenLists):
    name = "in.txt"

    def write(self, path, rows):
        blocks = ("".join(map("{}\t{}\n".format, row.old, row.tags)) for row in rows)
        path.write_text("\t\n".join(blocks), encoding="utf-8")

    def sentences(self, path):
        blocks = path.read_text(encoding="utf-8").split("\t\n")
        return [zip(*map(str.split, block.splitlines()), strict=True) for block in blocks]


class Docs:
    name, columns = "in.spacy", None

    def write(self, path, rows):
        docs = [Doc(spacy.vocab.Vocab(), row.old, ents=row.tags) for row in rows]
        for doc, row in zip(docs, rows, strict=True):
            doc.spans["sc"] = [doc[start:end] for start, end in row.ranges]
        DocBin(docs=docs).to_disk(path)

    def read(self, path, rows):
        docs = list(DocBin().from_disk(path).get_docs(spacy.vocab.Vocab()))
        tags = [[f"B-{t.ent_type_}" if t.ent_type else "O" for t in doc] for doc in docs]
        assert tags == [row.tags for row in rows]
        return [(doc.text.strip(), [span.text for span in doc.spans["sc"]]) for doc in docs]


FORMATS = [Csv, Tsv, JsonLines, Parquet, Squad, FlatSquad, TokenLists, Bio, Docs]


@pytest.mark.slow
@pytest.mark.parametrize("layout", FORMATS)
@settings(max_examples=15)
@given(rows=ROWS)
def test_spans_follow_their_words_and_fraction_0_changes_nothing(run, layout, rows):
    layout = layout()

    def augment(**options):
        columns = ["text"] if layout.columns else []
        options |= layout.columns or {}
        return run(layout.name, lambda path: layout.write(path, rows), *columns, **options)

    target, report = augment()
    assert layout.read(target, rows) == [row.expected for row in rows]
    assert (report.rows, report.rows_changed) == (len(rows), sum(r.old != r.new for r in rows))
    assert report.phrases_kept == sum(row.text.count("him or her") for row in rows)

    target, _ = augment(fraction=0)
    assert target.read_bytes() == target.with_name(layout.name).read_bytes()
