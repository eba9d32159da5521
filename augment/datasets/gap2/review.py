"""`review.tsv`: doubtful rewrites for a person to judge, and the marks that they make on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from augment.datasets.gap2.assembly import Dataset
from augment.datasets.gap2.corrections import find_edits, plain_tokens
from augment.datasets.gap2.decisions import READINGS, Decision, Verdict
from augment.datasets.gap2.passages import source_gender
from augment.datasets.gap2.readings import read_edits, reading_decision
from augment.datasets.gap2.rewritten import edited_row, structural_fault
from augment.datasets.gap2.row_keys import match_rows, row_key
from augment.edits import Edit, apply_edits
from augment.errors import InputError
from augment.formats.gap import MAX_PASSAGE_CHARACTERS, NEUTRAL, GapRow
from augment.formats.table import Record, format_tsv, read_table
from augment.pronouns import Case, PronounSet
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.versions import digest

COLUMNS = ("source_id", "verdict", "confidence", "target", "before", "after", "key")
CONTEXT_CHARACTERS = 25
VERDICTS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y", "ok"), Verdict.ACCEPTED),
    **dict.fromkeys(("reject", "rejected", "no", "n"), Verdict.REJECTED),
    **dict.fromkeys(("correct", "corrected"), Verdict.CORRECTED),
    **{str(verdict): verdict for verdict in READINGS},
}


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    edits: tuple[Edit, ...] = ()
    """The text that was approved. With none, the verdict is on whatever the models propose."""
    reason: str = ""
    """Why a reading is unsettled."""

    def apply(self, row: GapRow, proposed: Decision) -> Decision:
        if self.verdict is Verdict.REJECTED:
            return replace(proposed, verdict=self.verdict)
        approved = replace(proposed, confidence=1.0, verdict=self.verdict)
        text = apply_edits(row.text, self.edits).text
        if not self.edits or text == apply_edits(row.text, proposed.edits).text:
            return approved
        reasons = {edit.span: edit.reason for edit in proposed.edits}
        edits = tuple(replace(e, reason=reasons.get(e.span, e.reason)) for e in self.edits)
        left = {gender_of(span.of(text)) for span in find_pronouns(text)}
        return replace(approved, edits=edits, second_person=source_gender(row) in left)


@dataclass(frozen=True)
class Review:
    marks: Mapping[str, Mark]
    """By source id."""
    stale: int = 0
    """Marks on rows that have since changed or gone."""

    def unread(self, rows: Sequence[GapRow]) -> list[GapRow]:
        """The rows that have no reading, and so need the models."""
        marks = self.marks
        return [row for row in rows if row.id not in marks or marks[row.id].verdict not in READINGS]

    def apply(self, rows: Sequence[GapRow], decisions: Sequence[Decision]) -> list[Decision]:
        """A decision for every row, given the models' for the unread ones."""
        proposed = dict(zip((row.id for row in self.unread(rows)), decisions, strict=True))

        def decide(row: GapRow) -> Decision:
            if (mark := self.marks.get(row.id)) is None:
                return proposed[row.id]
            if mark.verdict in READINGS:
                return reading_decision(row, mark.edits, mark.verdict, mark.reason)
            return mark.apply(row, proposed[row.id])

        return list(map(decide, rows))


def format_review(dataset: Dataset, size: int) -> str:
    """The least confident neutral rows not yet judged, then all verdicts, unsettled first."""
    shipped = [placed.rewrite for placed in dataset.placed if placed.group == NEUTRAL]
    waiting = [rewrite for rewrite in shipped if not rewrite.decision.verdict]
    waiting.sort(key=lambda rewrite: (rewrite.decision.confidence, rewrite.source.id))
    reviewed = [rewrite for rewrite in dataset.rewrites if rewrite.decision.verdict]
    reviewed.sort(key=lambda rewrite: rewrite.decision.verdict is not Verdict.UNSETTLED)
    rows = (
        (
            *(each.source.id, each.decision.verdict or "", each.decision.confidence),
            *(_target(each.source), each.source.text, each.row.text),
            f"{row_key(each.source)}-{_text_key(each.row.text)}",
        )
        for each in (*waiting[:size], *reviewed)
    )
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    return "\ufeff" + format_tsv(COLUMNS, rows, spreadsheet=True)


def read_review(path: Path | None, rows: Sequence[GapRow], to: PronounSet) -> Review:
    if path is None:
        return Review({})
    records = read_table(path, COLUMNS[:2], ("after", "key", "edits", "reason"), may_be_empty=True)
    marked = [record for record in records if _verdict(record)]
    matched = list(match_rows(marked, rows))
    if not matched and any(_verdict(record) in READINGS for record in marked):
        cause = "none of its readings is of a passage in the input, so no row would be reviewed"
        raise InputError(path, f"{cause}; for other passages, build gap2 without this `review`")
    marks: dict[str, Mark] = {}
    for record, row in matched:
        mark = _mark(record, row, to)
        if marks.setdefault(row.id, mark) != mark:
            raise record.error(f"{row.id} is marked twice, in different ways")
    return Review(marks, len(marked) - len(matched))


def _verdict(record: Record) -> Verdict | None:
    word = record["verdict"].lower().rstrip(".")
    if word and word not in VERDICTS:
        choices = "accept, reject, settled, unsettled or empty"
        raise record.error(f"verdict must be {choices}, not {word[:40]!r}")
    if record["edits"] and (record["after"] or not word):
        raise record.error("`edits` needs a verdict, and an empty `after`")
    verdict, written = VERDICTS.get(word), record["key"].partition("-")[2]
    if verdict is Verdict.REJECTED or not record["after"]:
        return verdict
    changed = written != _text_key(record["after"]) if written else not verdict
    return Verdict.CORRECTED if changed else verdict


def _mark(record: Record, row: GapRow, to: PronounSet) -> Mark:
    verdict = _verdict(record)
    assert verdict, "read_review passes over unmarked lines"
    if verdict is Verdict.REJECTED or not (record["after"] or record["edits"]):
        if verdict in (Verdict.CORRECTED, *READINGS):
            cause = f"{row.id} is marked as {verdict}, but `after` is empty and it has no `edits`"
            raise record.error(cause)
        return Mark(verdict)
    edits = read_edits(record, row) if record["edits"] else _edits_of_after(record, row, to)
    if fault := structural_fault(edited_row(row, apply_edits(row.text, edits)), to):
        raise record.error(f"in the text of {row.id}, {fault}")
    if verdict in READINGS:
        forms = set(map(to.form, Case))
        for edit in edits:
            if gender_of(edit.span.of(row.text)) and edit.replacement.lower() not in forms:
                cause = f"{edit.replacement[:40]!r} is not one of the recipe's pronouns"
                raise record.error(f"in the text of {row.id}, {cause}")
    return Mark(verdict, edits, record["reason"] if verdict is Verdict.UNSETTLED else "")


def _edits_of_after(record: Record, row: GapRow, to: PronounSet) -> tuple[Edit, ...]:
    if len(record["after"]) > 2 * MAX_PASSAGE_CHARACTERS:
        raise record.error(f"`after` is over {2 * MAX_PASSAGE_CHARACTERS:,} characters long")
    # The apostrophe that keeps a cell from being a formula may or may not have been saved.
    opening = row.text[: len(row.text) - len(row.text.lstrip("' "))]
    return find_edits(row.text, opening + record["after"].lstrip("' "), to)


def _target(row: GapRow) -> str:
    span = row.pronoun.span
    left = row.text[max(0, span.start - CONTEXT_CHARACTERS) : span.start]
    right = row.text[span.end : span.end + CONTEXT_CHARACTERS]
    names = [name.of(row.text) for name in row.names(coreferent=True)]
    return f"{' and '.join(names) or 'neither name'}: …{left}[{row.pronoun.text}]{right}…"


def _text_key(text: str) -> str:
    return digest(plain_tokens(text.lstrip("' \t\r\n")))[:8]
