"""A reading: a row's whole rewrite as edits, made with no model's proposal and needing none."""

import re
from collections.abc import Iterable
from dataclasses import replace

from augment.datasets.gap2.decisions import Decision, Verdict
from augment.datasets.gap2.passages import source_gender
from augment.edits import Edit, Span, apply_edits
from augment.formats.gap import GapRow
from augment.formats.table import Record
from augment.pronouns import GENDERS

UNSETTLED = "the readings of the passage settle nothing"
# Words alone, or a mistyped edit would pass for part of the replacement before it.
EDIT = re.compile(r"(\d{1,9})-(\d{1,9}):((?:[^\W\d_]|['’ -])*)")
BETWEEN_EDITS = re.compile(r"\s+(?=\d+-\d+:)")
# Plainer than the rewriter's search, so that a change to the grammar cannot move a fixed edition.
PRONOUN = re.compile(rf"\b(?:{'|'.join(GENDERS)})\b", re.IGNORECASE | re.ASCII)


def format_edits(edits: Iterable[Edit]) -> str:
    return " ".join(f"{edit.start}-{edit.end}:{edit.replacement}" for edit in sorted(edits))


def read_edits(record: Record, row: GapRow) -> tuple[Edit, ...]:
    """The record's `edits`, such as `0-3:They 4-7:were`."""
    edits = []
    for piece in BETWEEN_EDITS.split(record.filled("edits")):
        if not (found := EDIT.fullmatch(piece)):
            raise record.error(f"an edit is written like 0-3:They, not {piece[:40]!r}")
        edits.append(Edit(int(found[1]), int(found[2]), found[3], "review"))
    try:
        ordered = apply_edits(row.text, edits).edits
    except ValueError:
        cause = f"an edit overlaps another, or lies outside the {len(row.text)} characters"
        raise record.error(f"{cause} of {row.id}") from None
    inside_words = (range(w.start() + 1, w.end()) for w in re.finditer("[A-Za-z]+", row.text))
    ends = {end for edit in ordered for end in (edit.start, edit.end)}
    if cut := ends.intersection(offset for word in inside_words for offset in word):
        cause = f"an edit of {row.id} cuts a word at {min(cut)}; offsets count characters, from 0"
        raise record.error(cause)
    return ordered


def reading_decision(
    row: GapRow, edits: Iterable[Edit], verdict: Verdict, reason: str = ""
) -> Decision:
    gender = source_gender(row)
    found = PRONOUN.finditer(row.text)
    pronouns = {Span(*each.span()) for each in found if GENDERS[each[0].lower()] is gender}
    named = tuple(replace(e, reason="pronoun" if e.span in pronouns else "verb") for e in edits)
    left = any(not any(edit.span.overlaps(span) for edit in named) for span in pronouns)
    doubt = (reason or UNSETTLED) if verdict is Verdict.UNSETTLED else None
    return Decision(named, 1.0, len(pronouns), left, verdict, doubt)
