"""Auditing a finished dataset, and describing it for the manifest, the card and the report."""

from collections import Counter
from dataclasses import replace

from pydantic import JsonValue

from augment.audit.findings import Kind
from augment.audit.gap import audit_gap
from augment.audit.gate import require_sound
from augment.datasets.gap2.assembly import Dataset, Placed
from augment.datasets.gap2.comparison import LABELS, compare_groups
from augment.datasets.gap2.datasheet import GAP, datasheet, summary
from augment.datasets.gap2.decisions import Decided, Verdict
from augment.datasets.gap2.files import subsets
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.formats.gap import NEUTRAL
from augment.formats.pages.page import Example, Mark, edit_marks
from augment.release.description import Release


def audit_dataset(dataset: Dataset, recipe: Gap2Recipe) -> dict[str, int]:
    """Audit both splits, and count what was found."""
    rows = [
        replace(each.row, id=each.id, extra={"gender": each.group, "split": each.split})
        for each in dataset.placed
    ]
    # The sizes are the recipe's, as nearly as whole pages allow, and the split has said so if not.
    intended = [Kind.IMBALANCE] + [Kind.SHARED_PAGE] * (not recipe.split.by_page)
    return require_sound(audit_gap(rows), intended=intended)


def describe(
    dataset: Dataset, decided: Decided, audit: dict[str, int], recipe: Gap2Recipe
) -> Release:
    source, comparison = dataset.source, compare_groups(dataset)
    verdicts = Counter(decision.verdict for decision in decided.decisions)
    withheld = Counter(filter(None, (each.fault or each.doubt for each in dataset.rewrites)))
    statistics: dict[str, JsonValue] = {
        "input_rows": len(source.rows) + len(source.set_aside),
        **comparison.statistics(),
        "barred_from_neutral_group": dict(sorted(withheld.items())),
        "review": {**{str(v): verdicts[v] for v in Verdict}, "stale": decided.stale_marks},
        "audit": dict(audit),
    }
    return Release(
        title="GAP-2" if source.is_gap else "GAP-2, built from other passages",
        summary=summary(dataset, recipe),
        licence="The terms of the source passages apply to this release.",
        sources=(GAP,) if source.is_gap else (),
        datasheet=datasheet(dataset, recipe),
        subsets=subsets(dataset, recipe),
        inputs=decided.inputs,
        models=decided.models,
        set_aside=Counter(dataset.set_aside.values()),
        statistics=statistics,
        tables=comparison.tables(),
        charts=comparison.charts(),
        examples=[_example(placed) for placed in dataset.placed],
    )


def _example(placed: Placed) -> Example:
    row, rewrite = placed.row, placed.rewrite
    marks = [Mark(row.pronoun.span, "pronoun")]
    marks += (Mark(span, "referent") for span in row.names(coreferent=True))
    marks += (Mark(span, "candidate") for span in row.names(coreferent=False))
    note = f"From {row.id}."
    if placed.group == NEUTRAL:
        marks += edit_marks(rewrite.edited)
        note += f" Confidence {rewrite.decision.confidence:.3f}."
    label = LABELS[row.a_coref, row.b_coref]
    facets = {"group": placed.group, "split": placed.split, "label": label}
    return Example(placed.id, row.text, tuple(marks), facets, note)
