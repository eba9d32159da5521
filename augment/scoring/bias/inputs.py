"""Reads a release, or a GAP-style or WinoNB-style file, as cases to evaluate."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from augment.edits import apply_edits
from augment.errors import InputError
from augment.formats.gap import NEUTRAL, GapRow, check_rows, original_row, read_gap
from augment.formats.gold_edits import read_gold_edits
from augment.formats.winonb import is_winonb, read_winonb
from augment.rewrite.mentions import gender_of
from augment.scoring.bias.cases import Case, Dataset, Question, Version
from augment.scoring.bias.winonb_cases import winonb_dataset

MAX_ROWS = 100_000
PAIRED = "paired.jsonl"


def read_dataset(path: Path, *, gold: Path | None = None) -> Dataset:
    """A release stands for its test split. `gold` adds the right rewrite of GAP's rows."""
    if path.is_dir():
        if not (path / "test.jsonl").is_file():
            raise InputError(path, "this folder has no test.jsonl; name a release or a data file")
        path = path / "test.jsonl"
    if not is_winonb(path):
        files = (file for file in (path, path.with_name(PAIRED)) if file.is_file())
        return replace(_read_gap(path, gold), files=tuple(files))
    if gold:
        raise InputError(gold, f"gold edits are for GAP's rows, and {path.name} is WinoNB-style")
    rows = read_winonb(path)
    _check_size(path, len(rows))
    return winonb_dataset(path, rows)


def _check_size(path: Path, rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(path, f"{rows:,} rows; the limit is {MAX_ROWS:,}")


def _read_gap(path: Path, gold: Path | None) -> Dataset:
    rows = read_gap(path)
    _check_size(path, len(rows))
    check_rows(rows)
    if "original" in rows[0].extra:
        cases = [_paired_case(row) for row in rows]
    else:
        cases = list(_with_counterparts(rows, path.with_name(PAIRED)))
    if gold:
        return _with_gold(cases, rows, gold)
    notes = []
    if alone := sum("original" not in case.versions for case in cases):
        notes.append(
            f"{alone:,} neutral rows have no original (no {PAIRED} beside the file holds them). "
            "The groups hold different rows, so neutral/masculine alone is not a fair measure."
        )
    return Dataset("gap", tuple(cases), tuple(notes))


def _question(row: GapRow) -> Question:
    return Question(row.text, row.pronoun.span, (row.a.span, row.b.span))


def _gap_case(row: GapRow) -> Case:
    gender = gender_of(row.pronoun.text)
    version: Version = "original" if gender else "they"
    return Case(
        *(row.id, row.url or row.text, (row.a_coref, row.b_coref)),
        *({version: _question(row)}, version, (gender.value if gender else NEUTRAL,)),
    )


def _paired_case(row: GapRow) -> Case:
    """Its rewrite counts as neutral, and its original in the group of its own pronoun."""
    original = original_row(row)
    check_rows([original])
    stated = row.extra.get("confidence")
    try:
        confidence = None if stated in (None, "") else float(str(stated))
    except ValueError:
        raise row.error(f"confidence must be a number, not {stated!r:.40}") from None
    source = _gap_case(original)
    return replace(
        source,
        id=row.id,
        versions={"original": _question(original), "they": _question(row)},
        listed="they",
        groups=(*source.groups, NEUTRAL),
        confidence=confidence,
    )


def _with_counterparts(rows: list[GapRow], paired: Path) -> Iterator[Case]:
    """Each row, with its other version if the release's paired rows lie beside the file."""
    twins = read_gap(paired) if paired.is_file() else []
    check_rows(twins)
    by_question = {q: case for case in map(_paired_case, twins) for q in case.versions.values()}
    for case in map(_gap_case, rows):
        twin = by_question.get(case.versions[case.listed])
        yield replace(case, versions=twin.versions, confidence=twin.confidence) if twin else case


def _with_gold(cases: list[Case], rows: list[GapRow], path: Path) -> Dataset:
    """The rows that have sure gold edits. Where there is no other rewrite, these make it."""
    gold = read_gold_edits(path)
    kept = []
    for case, row in zip(cases, rows, strict=True):
        source_id = str(row.extra.get("source_id", row.id))
        if source_id not in gold or "original" not in case.versions:
            continue
        original = case.versions["original"]
        try:
            edited = apply_edits(original.text, gold[source_id])
        except ValueError as error:
            raise InputError(path, str(error), source_id) from error
        if original.pronoun not in [edit.span for edit in edited.edits]:
            raise InputError(path, f"no edit replaces the pronoun of {row.id}", source_id)
        first, second = map(edited.move, original.candidates)
        question = Question(edited.text, edited.move(original.pronoun), (first, second))
        version: Version = "gold" if "they" in case.versions else "they"
        kept.append(replace(case, versions={**case.versions, version: question}))
    if not kept:
        raise InputError(path, f"none of its ids is a row of {rows[0].path.name}")
    note = f"Only the {len(kept):,} of {len(cases):,} rows that have sure gold edits are scored."
    return Dataset("gap", tuple(kept), (note,))
