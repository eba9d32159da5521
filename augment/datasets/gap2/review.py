"""`review.tsv`: doubtful rewrites for a person to judge, and the marks that they make on it."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from augment.datasets.gap2.assembly import Dataset
from augment.datasets.gap2.corrections import find_edits, plain_tokens
from augment.datasets.gap2.decisions import Decision, Verdict
from augment.datasets.gap2.passages import source_gender
from augment.datasets.gap2.rewritten import edited_row, structural_fault
from augment.edits import Edit, apply_edits
from augment.formats.gap import MAX_PASSAGE_CHARACTERS, NEUTRAL, GapRow
from augment.formats.table import Record, format_tsv, read_table
from augment.pronouns import PronounSet
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.versions import digest

COLUMNS = ("source_id", "verdict", "confidence", "target", "before", "after", "key")
CONTEXT_CHARACTERS = 25
VERDICTS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y", "ok"), Verdict.ACCEPTED),
    **dict.fromkeys(("reject", "rejected", "no", "n"), Verdict.REJECTED),
    **dict.fromkeys(("correct", "corrected"), Verdict.CORRECTED),
}

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    edits: tuple[Edit, ...] = ()
    """The text that was approved. With none, the verdict is on whatever the models propose."""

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

    def apply(self, rows: Sequence[GapRow], decisions: Sequence[Decision]) -> list[Decision]:
        return [
            self.marks[row.id].apply(row, decision) if row.id in self.marks else decision
            for row, decision in zip(rows, decisions, strict=True)
        ]


def format_review(dataset: Dataset, size: int) -> str:
    """The least confident neutral rows not yet judged, then all earlier verdicts."""
    shipped = [placed.rewrite for placed in dataset.placed if placed.group == NEUTRAL]
    waiting = [rewrite for rewrite in shipped if not rewrite.decision.verdict]
    waiting.sort(key=lambda rewrite: (rewrite.decision.confidence, rewrite.source.id))
    reviewed = [rewrite for rewrite in dataset.rewrites if rewrite.decision.verdict]
    rows = (
        (
            *(each.source.id, each.decision.verdict or "", each.decision.confidence),
            *(_target(each.source), each.source.text, each.row.text),
            f"{_row_key(each.source)}-{_text_key(each.row.text)}",
        )
        for each in (*waiting[:size], *reviewed)
    )
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    return "\ufeff" + format_tsv(COLUMNS, rows, spreadsheet=True)


def read_review(path: Path | None, rows: Sequence[GapRow], to: PronounSet) -> Review:
    if path is None:
        return Review({})
    by_id, by_key = {row.id: row for row in rows}, {_row_key(row): row for row in rows}
    marks: dict[str, Mark] = {}
    stale = []
    for record in read_table(path, COLUMNS[:2], ("after", "key"), may_be_empty=True):
        if not (verdict := _verdict(record)):
            continue
        # A spreadsheet may have turned an id such as 007 into 7, but it leaves the key alone.
        key = record["key"].partition("-")[0]
        if row := by_key.get(key) if key else by_id.get(record["source_id"]):
            mark = _mark(record, row, verdict, to)
            if marks.setdefault(row.id, mark) != mark:
                raise record.error(f"{row.id} is marked twice, in different ways")
        elif key:
            stale.append(record["source_id"])
        else:
            raise record.error(f"the input has no usable row with the id {record['source_id']!r}")
    if stale:
        cause = "%s: %d marks are for rows that have changed or gone, such as %s"
        logger.warning(cause, path, len(stale), stale[0])
    return Review(marks, len(stale))


def _verdict(record: Record) -> Verdict | None:
    word = record["verdict"].lower().rstrip(".")
    if word and word not in VERDICTS:
        raise record.error(f"verdict must be accept, reject or empty, not {word[:40]!r}")
    verdict, written = VERDICTS.get(word), record["key"].partition("-")[2]
    if verdict is Verdict.REJECTED or not record["after"]:
        return verdict
    changed = written != _text_key(record["after"]) if written else not verdict
    return Verdict.CORRECTED if changed else verdict


def _mark(record: Record, row: GapRow, verdict: Verdict, to: PronounSet) -> Mark:
    if verdict is Verdict.REJECTED or not record["after"]:
        if verdict is Verdict.CORRECTED:
            raise record.error(f"{row.id} is marked as corrected, but `after` is empty")
        return Mark(verdict)
    if len(record["after"]) > 2 * MAX_PASSAGE_CHARACTERS:
        raise record.error(f"`after` is over {2 * MAX_PASSAGE_CHARACTERS:,} characters long")
    # The apostrophe that keeps a cell from being a formula may or may not have been saved.
    opening = row.text[: len(row.text) - len(row.text.lstrip("' "))]
    edits = find_edits(row.text, opening + record["after"].lstrip("' "), to)
    if fault := structural_fault(edited_row(row, apply_edits(row.text, edits)), to):
        raise record.error(f"in the text of {row.id}, {fault}")
    return Mark(verdict, edits)


def _target(row: GapRow) -> str:
    span = row.pronoun.span
    left = row.text[max(0, span.start - CONTEXT_CHARACTERS) : span.start]
    right = row.text[span.end : span.end + CONTEXT_CHARACTERS]
    names = [name.of(row.text) for name in row.names(coreferent=True)]
    return f"{' and '.join(names) or 'neither name'}: …{left}[{row.pronoun.text}]{right}…"


def _row_key(row: GapRow) -> str:
    return f"k{digest(row.text, row.pronoun.offset)[:16]}"  # a letter keeps it from being a number


def _text_key(text: str) -> str:
    return digest(plain_tokens(text.lstrip("' \t\r\n")))[:8]
