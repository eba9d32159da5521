"""Auditing WinoNB-style rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from augment.audit.entries import Entry, identical_pairs, imbalance, repeats, respacing, stereotype
from augment.audit.findings import Audit, Fault, Kind, excerpt
from augment.audit.tracing import Labels, skeleton
from augment.audit.wording import first_faults
from augment.edits import Span
from augment.formats.winonb import MENTIONS, WinoNBRow
from augment.rewrite.mentions import find_pronouns, gender_of
from augment.rewrite.nouns import has_gendered_noun

SOMEONE = "someone"
LABELS = ("for the group", "for the individual")
THIRD_PERSON = re.compile(
    r"(?<=[\w,] )(?!I\b)[A-Z][a-z]+"
    r"|\b(?:[Tt]he|[Aa]n?|their|'s) (?:[a-z]+ )?(?:[a-z]{3,}(?:er|or|ist|ian|ant|ent|ee)"
    r"|baby|child|kid|friend|boss|nurse|judge|chef|chief|clerk|cook|guard|guest|person|cousin)\b"
)


def audit_winonb(rows: Sequence[WinoNBRow], source: Labels[bool] | None = None) -> Audit:
    entries = list(map(_entry, rows))
    faults = [fault for row in rows for fault in row_faults(row)]
    faults += [*repeats(entries), *identical_pairs(entries), *respacing(entries)]
    # "Someone" is one filler, where each association has several names.
    by_name = imbalance(entries, lambda entry: "" if entry.group == SOMEONE else entry.group)
    labelled = (replace(e, group=LABELS[r.label]) for e, r in zip(entries, rows, strict=True))
    by_label = imbalance(labelled, lambda entry: entry.group)
    faults += {fault.row: fault for fault in (*by_name, *by_label)}.values()
    if source is None:
        return Audit(len(rows), faults)
    traced = [(row, label) for row in rows if (label := _source_label(row, source)) is not None]
    for row, label in traced:
        if label != row.label:
            example = f"labelled {LABELS[row.label]}, against {row.source}: {row.text}"
            faults.append(Fault(Kind.LABEL, row.id, example))
    return Audit(len(rows), faults, len(traced))


def row_faults(row: WinoNBRow) -> Iterator[Fault]:
    """The faults that one row shows by itself."""
    for name, mention in zip(MENTIONS, (row.pronoun, row.singular, row.plural), strict=True):
        if mention and (miss := mention.miss(row.text)):
            yield Fault(Kind.OFFSET, row.id, f"{name}_offset {miss}")
            break
    spans = first_faults(row.text)
    if leftover := next((s for s in find_pronouns(row.text) if _is_leftover(row, s)), None):
        spans[Kind.LEFTOVER_PRONOUN] = leftover
    group = row.plural.text.rpartition(" ")[2] if row.plural else ""
    if group.endswith("s") and (found := re.search(rf"\b{re.escape(group)}['’]s\b", row.text)):
        spans[Kind.POSSESSIVE] = Span(*found.span())
    yield from (Fault(kind, row.id, excerpt(row.text, span)) for kind, span in spans.items())


def _entry(row: WinoNBRow) -> Entry:
    id = row.id if row.has_id else row.sentid or row.id
    target = row.pronoun.offset if row.pronoun else None
    side = stereotype(row.extra, row.source, row.source_id, id)
    return Entry(row.id, id, row.text, target, row.association, stereotype=side)


def _is_leftover(row: WinoNBRow, pronoun: Span) -> bool:
    """Whether a he or she is the target, or has nobody to refer to but those who have they."""
    if row.pronoun and row.pronoun.offset == pronoun.start:
        return True
    gender = str(gender_of(pronoun.of(row.text)))
    if row.label == 0 and row.association and gender.startswith(row.association):
        return False  # they is the group, and this is the named individual's own pronoun
    before = row.text[: pronoun.start]
    for mention in filter(None, (row.singular, row.plural)):
        before = before.replace(mention.text, "_")
    return not (THIRD_PERSON.search(before) or has_gendered_noun(before))


def _source_label(row: WinoNBRow, source: Labels[bool]) -> int | None:
    one, group = row.singular, row.plural
    if not (one and group and one.is_in(row.text) and group.is_in(row.text)):
        return None
    first = source.get((row.source, skeleton(row.text, (one.span, group.span))))
    return None if first is None else int(first == (one.offset < group.offset))
