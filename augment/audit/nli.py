"""Auditing NLI pairs."""

from collections.abc import Sequence

from augment.audit.entries import Entry, repeats
from augment.audit.findings import Audit, Fault, excerpt
from augment.audit.wording import wording_faults
from augment.formats.dnc import Pair


def audit_nli(pairs: Sequence[Pair]) -> Audit:
    """A pair may stand once in a split: a second one repeats its label, or contradicts it."""
    entries, faults = [], list[Fault]()
    for pair in pairs:
        name, hypothesis = str(pair.id), pair.hypothesis
        entries.append(Entry(name, name, f"{hypothesis} ({pair.split}) {pair.context}", None, ""))
        spans = {finding.kind: finding.span for finding in wording_faults(hypothesis)}
        faults += (Fault(kind, name, excerpt(hypothesis, span)) for kind, span in spans.items())
    return Audit(len(pairs), [*faults, *repeats(entries)])
