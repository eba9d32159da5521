"""The whole derivation, on the real corpora."""

import hashlib
from collections import Counter

import pytest

from augment.audit.tracing import schema_labels
from augment.audit.winonb import audit_winonb
from augment.datasets.winonb.fills import Individual, fill_rows
from augment.datasets.winonb.reading import were_read
from augment.datasets.winonb.recipe import CORPORA, WinoNBRecipe
from augment.datasets.winonb.templates import format_templates
from augment.pronouns import THEY

pytestmark = pytest.mark.slow
SCHEMAS = {"winogender": 120, "winobias": 3168, "wsc": 285, "dpr": 1886}
RELEASED_TEMPLATES = "14ddde86b385dd2462343cb4a2f58c14a2b5b828d30c069d28dff7a4368e8bff"


def test_the_released_templates_account_for_every_schema_and_pass_the_audit(
    select, shared, monkeypatch
):
    monkeypatch.setenv("AUGMENT_MIRROR", str(shared / "corpora"))
    selection = select(group_nouns=WinoNBRecipe().group_nouns)
    table = format_templates(selection.templates)
    assert hashlib.sha256(table.encode()).hexdigest() == RELEASED_TEMPLATES
    assert were_read(selection.templates)
    assert not were_read(selection.templates[1:])

    used = {(t.source, t.source_id) for t in selection.templates}
    places = [*used, *((r.part, r.id) for r in selection.rejected)]
    assert len(set(places)) == len(places)
    assert Counter(source for source, _ in places) == SCHEMAS

    labels = Counter((template.source, template.label) for template in selection.templates)
    assert labels.total() >= 2600
    assert all(labels[source, 0] == labels[source, 1] for source in ("winobias", "wsc", "dpr"))

    someone = [Individual("someone", "someone")]
    rows = [row for t in selection.templates for row in fill_rows(t, someone, [THEY])]
    files = {name: sorted((shared / "corpora" / name).glob("*.*")) for name in CORPORA}
    audit = audit_winonb(rows, schema_labels(files))
    assert audit.faults == []
    assert audit.traced > 0.7 * len(rows)  # a sentence that errata reword cannot be traced
