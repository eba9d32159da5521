"""Auditing files in WinoBias's layout, whatever pronouns they have been given."""

from collections.abc import Sequence
from pathlib import Path

from augment.audit.entries import Entry, identical_pairs, repeats, stereotype
from augment.audit.findings import Audit, Fault, excerpt
from augment.audit.wording import first_faults
from augment.formats.winobias import read_winobias_texts


def audit_winobias(paths: Sequence[Path]) -> Audit:
    entries = [
        Entry(name, name, text, None, "", stereotype=stereotype({}, path.name))
        for path in paths
        for name, text in read_winobias_texts(path).items()
    ]
    faults = [*repeats(entries), *identical_pairs(entries)]
    for entry in entries:
        spans = first_faults(entry.text)
        faults += (Fault(kind, entry.name, excerpt(entry.text, at)) for kind, at in spans.items())
    return Audit(len(entries), faults)
