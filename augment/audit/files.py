"""Auditing files: which style each has, which belong together, and what their sources say."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from augment.audit.entries import stereotype
from augment.audit.findings import Audit
from augment.audit.gap import audit_gap
from augment.audit.tracing import SCHEMA_READERS, gap_labels, schema_labels
from augment.audit.winobias import audit_winobias
from augment.audit.winonb import audit_winonb
from augment.corpora import MissingCorpusError, corpus_files
from augment.errors import InputError
from augment.formats.gap import GapRow, read_gap
from augment.formats.manifest import MANIFEST, read_manifest
from augment.formats.text import refuse_pipe
from augment.formats.winobias import is_winobias
from augment.formats.winonb import WinoNBRow, is_winonb, read_winonb

logger = logging.getLogger(__name__)


def audit_files(paths: Sequence[Path], *, download: bool = False) -> Audit:
    """Audit files as the parts of one dataset. A release's folder stands for its splits."""
    gap: defaultdict[tuple[str, bool], list[GapRow]] = defaultdict(list)
    winonb: defaultdict[str, list[WinoNBRow]] = defaultdict(list)
    winobias = []
    files = list(_files(paths))
    for path in files:
        # A release holds the same rows in two formats, and again as pairs: those are no repeats.
        view = path.suffix if path.with_name(MANIFEST).is_file() else ""
        if is_winonb(path):
            prefix = f"{path.name}:" if len(files) > 1 else ""
            rows = read_winonb(path)
            if side := stereotype({}, path.name):
                rows = [replace(row, extra={**row.extra, path.name: side}) for row in rows]
            winonb[view] += (r if r.has_id else replace(r, id=prefix + r.id) for r in rows)
        elif is_winobias(path):
            winobias.append(path)
        else:
            for row in read_gap(path):
                gap[view, "original_pronoun" in row.extra].append(row)

    audits = [audit_winobias(winobias)]
    if gap:
        found = _corpora(["gap"], download)
        gap_source = gap_labels(found["gap"]) if found else None
        audits += [audit_gap(rows, gap_source) for rows in gap.values()]
    if winonb:
        found = _corpora(SCHEMA_READERS, download)
        schema_source = schema_labels(found) if found else None
        audits += [audit_winonb(rows, schema_source) for rows in winonb.values()]
    traced = [audit.traced for audit in audits if audit.traced is not None]
    faults = [fault for audit in audits for fault in audit.faults]
    return Audit(sum(audit.rows for audit in audits), faults, sum(traced) if traced else None)


def _files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            manifest = read_manifest(path)
            if not manifest.subsets:
                raise InputError(path / MANIFEST, "lists no subset, so there are no rows to audit")
            main = manifest.subsets[0]
            yield from (path / main.splits[split] for split in manifest.rows(main))
        else:
            refuse_pipe(path)
            yield path


def _corpora(names: Iterable[str], download: bool) -> dict[str, list[Path]]:
    found, missing = {}, []
    for name in names:
        try:
            found[name] = corpus_files(name, download=download)
        except MissingCorpusError:
            missing.append(name)
    if missing:
        advice = "pass --download, or set AUGMENT_MIRROR"
        logger.warning("Labels are not checked against %s: %s", ", ".join(missing), advice)
    return found
