"""Applying a decision to its row, and verifying the result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from augment.audit.wording import wording_faults
from augment.datasets.gap2.decisions import Decision, Verdict
from augment.edits import Edited, apply_edits
from augment.formats.gap import GapRow, Mention
from augment.pronouns import Case, PronounSet

TWIN = "the rewrite is the same as another row's"
REJECTED = "rejected in review"


@dataclass(frozen=True, slots=True)
class Rewritten:
    source: GapRow
    decision: Decision
    edited: Edited
    row: GapRow
    """The source with the new text, and its mentions moved."""
    fault: str | None = None
    """Why the rewrite cannot be published at all."""
    doubt: str | None = None
    """Why it cannot be in the neutral group, though it is still paired with its source."""
    blemished: bool = False
    """Whether the source's own wording would be taken for a fault of rewriting."""

    @property
    def is_approved(self) -> bool:
        return self.decision.verdict in (Verdict.ACCEPTED, Verdict.CORRECTED)


def edited_row(source: GapRow, edited: Edited) -> GapRow:
    spans = (edited.move(mention.span) for mention in source.mentions.values())
    pronoun, a, b = (Mention(span.of(edited.text), span.start) for span in spans)
    return replace(source, text=edited.text, pronoun=pronoun, a=a, b=b)


def structural_fault(row: GapRow, to: PronounSet) -> str | None:
    if row.pronoun.text.lower() not in map(to.form, Case):
        return f"the target did not become a form of {to.subject}"
    return "a candidate's name was lost" if row.offset_fault() else None


def apply_decision(source: GapRow, decision: Decision, to: PronounSet) -> Rewritten:
    edited = apply_edits(source.text, decision.edits)
    row = edited_row(source, edited)
    done = Rewritten(source, decision, edited, row)
    if fault := REJECTED if decision.verdict is Verdict.REJECTED else structural_fault(row, to):
        return replace(done, fault=fault)
    findings = wording_faults(row.text)
    ours = [f for f in findings if any(f.span.overlaps(new) for new in edited.replacements)]
    doubt = f"the rewrite fails the audit: {ours[0].kind}" if ours else decision.doubt
    if doubt and not done.is_approved:
        return replace(done, decision=replace(decision, confidence=0.0), doubt=doubt)
    return replace(done, blemished=bool(findings))


def apply_decisions(
    rows: Sequence[GapRow], decisions: Sequence[Decision], to: PronounSet
) -> list[Rewritten]:
    rewrites, seen = [], set()
    for source, decision in zip(rows, decisions, strict=True):
        done = apply_decision(source, decision, to)
        if not (done.fault or done.doubt):
            # "He left" and "She left" both become "They left".
            if (done.row.text, done.row.pronoun) in seen:
                done = replace(done, doubt=TWIN)
            seen.add((done.row.text, done.row.pronoun))
        rewrites.append(done)
    return rewrites
