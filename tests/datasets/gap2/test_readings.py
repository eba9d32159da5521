"""Review files that give whole readings, and label errata."""

import re

import pytest

from augment.audit.files import audit_files
from augment.errors import InputError
from augment.paths import CONFIGS

pytestmark = pytest.mark.slow
FORMS = {"she": "they", "he": "they", "him": "them", "hers": "theirs"}
HEADER = "source_id,verdict,edits\n"


def reading(row, verdict="settled"):
    """Of the target alone, which no model would propose."""
    span, form = row.pronoun.span, FORMS.get(row.pronoun.text.lower(), "their")
    return f"{row.id},{verdict},{span.start}-{span.end}:{form}\n"


@pytest.fixture
def review(tmp_path):
    def save(lines):
        (tmp_path / "read.csv").write_text(HEADER + "".join(lines))
        return tmp_path / "read.csv"

    return save


def test_only_rows_with_no_reading_go_to_the_models(workshop, sample, review):
    published = workshop.build(review=review(map(reading, sample[2:])))
    assert workshop.computed["decide"] == 2
    paired = workshop.rows(published, "paired")
    assert [row["verdict"] for row in paired] == ["", ""] + ["settled"] * 58
    assert "They were the last keeper" in paired[0]["text"]
    assert {len(row["edits"]) for row in paired[2:]} == {1}


def test_an_unsettled_row_is_paired_marked_and_never_neutral(workshop, sample, review):
    unsettled = {row.id for row in sample[::3]}
    lines = [reading(row, "Unsettled" if row.id in unsettled else "settled") for row in sample]
    published = workshop.build(review=review(lines), selection="random")
    assert (workshop.computed, published.manifest.models) == ({}, {})
    assert published.manifest.statistics["review"]["unsettled"] == 20
    neutral = {row["source_id"] for row in workshop.rows(published) if row["gender"] == "neutral"}
    assert neutral and not neutral & unsettled
    paired = workshop.rows(published, "paired")
    assert {row["source_id"] for row in paired if row["verdict"] == "unsettled"} == unsettled

    for settings in ({"review": published.folder / "review.tsv"}, {"replay": published.folder}):
        again = workshop.build(selection="random", **settings)
        assert (workshop.computed, again.manifest.outputs) == ({}, published.manifest.outputs)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sample-1,settled,", "has no `edits`"),
        ("sample-1,,0-4:They", "`edits` needs a verdict"),
        ("sample-1,settled,They", "an edit is written like 0-3:They"),
        ("sample-1,settled,0-4:They 5:were", "not '0-4:They 5:were'"),
        ("sample-1,settled,0-4:They 0-4:Them", "overlaps another"),
        ("sample-1,settled,9000-9003:They", "lies outside"),
        ("sample-1,settled,1-4:They", "cuts a word at 1"),
        ("sample-1,settled,0-0:So", "did not become a form of they"),
    ],
)
def test_a_bad_reading_is_refused(workshop, review, line, cause):
    with pytest.raises(InputError, match=f"line 2: .*{re.escape(cause)}"):
        workshop.build(review=review([line]))


def test_a_reading_must_use_the_recipes_pronouns(workshop, sample, review):
    row = sample[0]
    other = next(m for m in re.finditer(r"\bher\b", row.text) if m.start() != row.pronoun.offset)
    line = f"{reading(row).strip()} {other.start()}-{other.end()}:xyr"
    with pytest.raises(InputError, match="'xyr' is not one of the recipe's pronouns"):
        workshop.build(review=review([line]))


def test_the_reviewed_edition_refuses_other_passages(workshop):
    with pytest.raises(InputError, match="none of its readings is of a passage in the input"):
        workshop.build(review=CONFIGS / "reviews/gap.tsv")
    assert workshop.computed == {}


def test_the_card_has_no_note_on_a_review_that_covers_no_row(workshop, sample, review):
    for lines in [], [reading(sample[0])]:
        published = workshop.build(review=review(lines), review_note="Read twice.")
        assert ("Read twice." in (published.folder / "README.md").read_text()) == bool(lines)


def test_errata_correct_labels_and_keep_the_sources(workshop, sample, tmp_path, monkeypatch):
    errata = tmp_path / "labels.csv"
    errata.write_text("Source ID;Referent;Reason;Credit\nsample-1;Neither;a third person;*Kim*\n")
    published = workshop.build(label_errata=errata)
    assert published.manifest.statistics["labels_corrected"] == 1
    assert r"The credit for 1 goes to \*Kim\*." in (published.folder / "README.md").read_text()
    source = {row.id: (row.a_coref, row.b_coref) for row in sample}
    for row in workshop.rows(published, "train", "test", "paired"):
        expected = (False, False) if row["source_id"] == "sample-1" else source[row["source_id"]]
        assert (row["a_coref"], row["b_coref"]) == expected
        assert (row["source_a_coref"], row["source_b_coref"]) == source[row["source_id"]]

    monkeypatch.setattr("augment.audit.files.corpus_files", lambda *_, **__: [sample[0].path])
    assert audit_files([published.folder]).counts()["label"] == 0
    assert audit_files([published.folder / "gap2.tsv"]).counts()["label"] == 1

    errata.unlink()
    replayed = workshop.build(label_errata=errata, replay=published.folder)
    assert replayed.manifest.outputs == published.manifest.outputs


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("sample-1,Ilse,why", "referent must be A, B, neither or both"),
        ("sample-1,neither,", "reason is empty"),
        ("sample-99,A,why", "no usable row with the id 'sample-99'"),
        ("sample-1,neither,why\nsample-1,both,why", "line 3: sample-1 is corrected twice"),
        ("sample-1,A,why\nsample-1,B,why", "the label of sample-1 is already"),
    ],
)
def test_a_bad_erratum_is_refused_before_any_model_runs(workshop, tmp_path, lines, cause):
    (tmp_path / "labels.csv").write_text(f"source_id,referent,reason\n{lines}\n")
    with pytest.raises(InputError, match=cause):
        workshop.build(label_errata=tmp_path / "labels.csv")
    assert workshop.computed == {}
