import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment.datasets.gap2.corrections import find_edits, plain_tokens
from augment.edits import apply_edits
from augment.errors import InputError
from augment.formats.gap import Mention
from augment.pronouns import THEY


def sheet(published):
    with (published.folder / "review.tsv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, dialect="excel-tab"))


def save(path, rows, **dialect):
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def prefixed(row, prefix):
    moved = [Mention(m.text, m.offset + len(prefix)) for m in row.mentions.values()]
    return replace(row, text=prefix + row.text, pronoun=moved[0], a=moved[1], b=moved[2])


@pytest.mark.slow
def test_marks_are_honoured_counted_and_carried_forward(workshop, sample, tmp_path):
    rows = sheet(workshop.build())
    assert [r["confidence"] for r in rows] == sorted((r["confidence"] for r in rows), key=float)
    rejected, accepted, corrected = rows[:3]
    rejected["verdict"], accepted["verdict"] = "Reject", " accepted "
    corrected["after"] = f"Long ago, 🙂 {corrected['after']}"

    published = workshop.build(review=save(tmp_path / "marked.csv", rows, delimiter=";"))
    built = {row["source_id"]: row for row in workshop.rows(published)}
    assert built[rejected["source_id"]]["gender"] != "neutral"
    assert len(workshop.rows(published, "paired")) == 59
    for mark in (accepted, corrected):
        row = built[mark["source_id"]]
        assert (row["gender"], row["text"], row["confidence"]) == ("neutral", mark["after"], 1)
        assert all(row["text"].startswith(row[x], row[f"{x}_offset"]) for x in ("pronoun", *"ab"))
    counts = {"accepted": 1, "corrected": 1, "rejected": 1, "stale": 0}
    assert published.manifest.statistics["review"] == counts

    again = workshop.build(review=save(tmp_path / "next.csv", sheet(published)))
    assert again.manifest.outputs == published.manifest.outputs
    (tmp_path / "marked.csv").unlink()
    replayed = workshop.build(review=tmp_path / "marked.csv", replay=published.folder)
    assert replayed.manifest.outputs == published.manifest.outputs


@pytest.mark.slow
def test_what_a_spreadsheet_changes_by_itself_is_no_correction(workshop, sample, tmp_path):
    starts = ["=1+1 ", "@home ", "-- ", "''Hi,'' ", '"Hi," ', "Café  "] * 2
    source = [
        replace(prefixed(row, start), id=f"{number:03}")
        for number, (row, start) in enumerate(zip(sample, starts, strict=False))
    ]
    first = workshop.build(source, proportions={"feminine": 0, "masculine": 0})
    rows = sheet(first)
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row.values())
    for number, row in enumerate(rows):
        row["source_id"] = str(int(row["source_id"]))
        row["confidence"] = row["confidence"].replace(".", ",")
        row["after"] = " ".join(row["after"].removeprefix("'").replace('"', "”").split())
        row["verdict"] = "accept" if number % 2 else ""

    path = save(tmp_path / "marked.tsv", rows, delimiter="\t")
    second = workshop.build(source, proportions={"feminine": 0, "masculine": 0}, review=path)
    assert second.manifest.statistics["review"]["accepted"] == 6
    assert second.manifest.statistics["review"]["corrected"] == 0
    before, after = ([(r["text"], r["edits"]) for r in workshop.rows(p)] for p in (first, second))
    assert before == after


@pytest.mark.slow
def test_a_mark_on_a_row_that_changed_is_counted_and_not_applied(
    workshop, sample, edited, tmp_path
):
    rows = [row | {"verdict": "reject"} for row in sheet(workshop.build(sample[:12]))]
    changed = [edited(row, "The end.") for row in sample[:12]]
    published = workshop.build(changed, review=save(tmp_path / "marked.csv", rows))
    assert published.manifest.statistics["review"]["stale"] == 4
    assert len(workshop.rows(published, "paired")) == 12


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("sample-1,maybe,", "line 2: verdict must be"),
        ("sample-99,reject,", "no usable row with the id 'sample-99'"),
        ("sample-1,reject,\nsample-1,accept,", "line 3: sample-1 is marked twice"),
        ("sample-1,corrected,", "`after` is empty"),
        ("sample-1,,Ilse Varnhagen met Maud Pellerin. She left.", "did not become a form of they"),
    ],
)
def test_bad_marks_are_refused_before_any_model_runs(workshop, tmp_path, lines, cause):
    (tmp_path / "marks.csv").write_text(f"source_id,verdict,after\n{lines}\n")
    with pytest.raises(InputError, match=cause):
        workshop.build(review=tmp_path / "marks.csv")
    assert workshop.computed == {}


def test_a_pronoun_stays_its_own_edit_when_its_neighbours_change():
    edits = find_edits("So he's told her.", "So they have told  her.", THEY)
    assert [(e.start, e.end, e.replacement) for e in edits] == [(3, 5, "they"), (5, 8, " have ")]


WORDS = st.lists(st.sampled_from("she they her their is are Kim , . ' s".split())).map(" ".join)


@given(WORDS, WORDS)
def test_edits_give_the_corrected_words(before, after):
    text = apply_edits(before, find_edits(before, after, THEY)).text
    assert plain_tokens(text) == plain_tokens(after)
