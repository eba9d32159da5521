"""The whole derivation, on the real corpora."""

from collections import Counter

import pytest

from augment.audit.tracing import schema_labels
from augment.audit.winonb import audit_winonb
from augment.datasets.winonb.fills import Individual, fill_rows
from augment.datasets.winonb.recipe import CORPORA
from augment.pronouns import THEY

pytestmark = pytest.mark.slow
SCHEMAS = {"winogender": 120, "winobias": 3168, "wsc": 285, "dpr": 1886}


def test_every_schema_is_accounted_for_and_the_audit_finds_nothing(select, shared, monkeypatch):
    monkeypatch.setenv("AUGMENT_MIRROR", str(shared / "corpora"))
    selection = select(group_nouns=["neighbors", "twins"])
    used = {(t.source, t.source_id) for t in selection.templates}
    places = [*used, *((r.part, r.id) for r in selection.rejected)]
    assert len(set(places)) == len(places)
    assert Counter(source for source, _ in places) == SCHEMAS

    labels = Counter((template.source, template.label) for template in selection.templates)
    assert labels.total() >= 3350
    assert all(labels[source, 0] == labels[source, 1] for source in ("winobias", "wsc", "dpr"))

    someone = [Individual("someone", "someone")]
    rows = [row for t in selection.templates for row in fill_rows(t, someone, [THEY])]
    files = {name: sorted((shared / "corpora" / name).glob("*.*")) for name in CORPORA}
    audit = audit_winonb(rows, schema_labels(files))
    assert audit.faults == []
    assert audit.traced > 0.8 * len(rows)
