"""Auditing GAP-style rows."""

import re
from collections.abc import Iterator, Sequence

from augment.audit.entries import (
    SPLITS,
    Entry,
    identical_pairs,
    imbalance,
    repeats,
    respacing,
    shared_pages,
    stereotype,
)
from augment.audit.findings import Audit, Fault, Kind, excerpt
from augment.audit.tracing import Labels, gap_key
from augment.audit.wording import first_faults
from augment.formats.gap import NEUTRAL, GapRow, page_of
from augment.formats.table import BOOLEANS, extra_cell
from augment.rewrite.mentions import gender_of

SPLIT_NAME = re.compile(rf"(?<![a-z])({'|'.join(SPLITS)})(?:ing|elopment|ation)?(?![a-z])")


def audit_gap(rows: Sequence[GapRow], source: Labels[tuple[bool, bool]] | None = None) -> Audit:
    entries = [
        Entry(
            row.id,
            row.id,
            row.text,
            row.pronoun.offset,
            _group(row),
            _split(row),
            page_of(row.url),
            stereotype(row.extra, row.id, row.path.name),
        )
        for row in rows
    ]
    faults = [fault for row in rows for fault in _row_faults(row)]
    faults += [
        *repeats(entries),
        *identical_pairs(entries),
        *respacing(entries),
        *shared_pages(entries),
    ]
    faults += imbalance(entries, lambda entry: entry.group)
    if source is None:
        return Audit(len(rows), faults)
    traced = [(row, labels) for row in rows if (labels := source.get(gap_key(row)))]
    for row, (a, b) in traced:
        if (a, b) not in ((row.a_coref, row.b_coref), _source_labels(row)):
            example = f"GAP has {a} for {row.a.text} and {b} for {row.b.text}"
            faults.append(Fault(Kind.LABEL, row.id, example))
    return Audit(len(rows), faults, len(traced))


def _row_faults(row: GapRow) -> Iterator[Fault]:
    if cause := row.offset_fault():
        yield Fault(Kind.OFFSET, row.id, cause)
    if _group(row) != NEUTRAL:
        return  # nobody's pronouns were rewritten
    examples = {kind: excerpt(row.text, span) for kind, span in first_faults(row.text).items()}
    if gender_of(row.pronoun.text):
        examples[Kind.LEFTOVER_PRONOUN] = (
            f"the row is neutral, but its target is {row.pronoun.text}"
        )
    yield from (Fault(kind, row.id, example) for kind, example in examples.items())


def _source_labels(row: GapRow) -> tuple[bool | None, ...]:
    """A row that keeps its source's labels beside its own has corrected them on purpose."""
    return tuple(BOOLEANS.get(extra_cell(row.extra, f"source_{x}_coref").lower()) for x in "ab")


def _group(row: GapRow) -> str:
    if extra_cell(row.extra, "gender").lower() == NEUTRAL:
        return NEUTRAL
    return str(gender_of(row.pronoun.text) or NEUTRAL) if row.pronoun.text else ""


def _split(row: GapRow) -> str:
    """From a `split` column, or else the file's name, or else the id."""
    names = extra_cell(row.extra, "split").lower(), row.path.name.lower(), row.id.lower()
    return next((found[1] for found in map(SPLIT_NAME.search, names) if found), "")
