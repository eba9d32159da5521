"""What a GAP-2 release says about itself, in its manifest, dataset card and report."""

from collections import Counter
from statistics import fmean

from pydantic import JsonValue

from augment.corpora import CORPORA
from augment.datasets.gap2.assembly import Dataset, Placed
from augment.datasets.gap2.comparison import compare_groups
from augment.datasets.gap2.decisions import READINGS, Verdict
from augment.datasets.gap2.files import subsets
from augment.datasets.gap2.labels import ATTREE, label_of
from augment.datasets.gap2.recipe import Gap2Recipe
from augment.datasets.gap2.review import Review
from augment.formats.gap import NEUTRAL
from augment.formats.pages.page import Example, Mark, edit_marks
from augment.release.description import Datasheet, Release
from augment.release.provenance import Provenance


def describe(
    dataset: Dataset,
    review: Review,
    provenance: Provenance,
    audit: dict[str, int],
    recipe: Gap2Recipe,
) -> Release:
    passages, comparison = dataset.passages, compare_groups(dataset)
    verdicts = Counter(each.decision.verdict for each in dataset.rewrites)
    withheld = Counter(filter(None, (each.fault or each.doubt for each in dataset.rewrites)))
    judged = {str(v): verdicts[v] for v in Verdict if verdicts[v] or v not in READINGS}
    read = sum(verdicts[verdict] for verdict in READINGS)
    credits = Counter(erratum.credit for erratum in passages.errata.values() if erratum.credit)
    statistics: dict[str, JsonValue] = {
        "input_rows": len(passages.rows) + len(passages.set_aside),
        **comparison.statistics(),
        "barred_from_neutral_group": dict(sorted(withheld.items())),
        "review": {**judged, "stale": review.stale},
        **({"labels_corrected": len(passages.errata)} if recipe.label_errata else {}),
        "audit": dict(audit),
    }
    datasheet = Datasheet.fill(
        __package__,
        recipe=recipe,
        dataset=dataset,
        is_gap=passages.is_gap,
        gap_test_rows=_gap_test_rows_in_train(dataset),
        sizes=Counter(placed.group for placed in dataset.placed),
        pairs=len(comparison.confidence["all pairs"]),
        reviewed=verdicts.total() - verdicts[None],
        read=read,
        unread=verdicts.total() - read,
        unsettled=verdicts[Verdict.UNSETTLED],
        credits=credits,
        has_judge="judge" in provenance.models,
        confidence={rows: fmean(each) for rows, each in comparison.confidence.items()},
    )
    title = "GAP-2, reviewed" if read == verdicts.total() else "GAP-2"
    return Release(
        title=title if passages.is_gap else f"{title}, built from other passages",
        licence="The terms of the source passages apply to this release.",
        sources=(CORPORA["gap"].credit,) * passages.is_gap + (ATTREE,) * (ATTREE.name in credits),
        datasheet=datasheet,
        subsets=subsets(dataset, recipe),
        provenance=provenance,
        set_aside=Counter(each.reason for each in dataset.set_aside),
        statistics=statistics,
        tables=comparison.tables(),
        charts=comparison.charts(),
        examples=[_example(placed) for placed in dataset.placed],
    )


def _gap_test_rows_in_train(dataset: Dataset) -> int:
    trained = (placed.rewrite.source for placed in dataset.placed if placed.split == "train")
    return sum(row.id.startswith("test-") for row in trained) if dataset.passages.is_gap else 0


def _example(placed: Placed) -> Example:
    row, rewrite = placed.row, placed.rewrite
    marks = [Mark(row.pronoun.span, "pronoun")]
    marks += (Mark(span, "referent") for span in row.names(coreferent=True))
    marks += (Mark(span, "candidate") for span in row.names(coreferent=False))
    note = f"From {row.id}."
    if placed.group == NEUTRAL:
        marks += edit_marks(rewrite.edited)
        note += f" Confidence {rewrite.decision.confidence:.3f}."
    facets = {"group": placed.group, "split": placed.split, "label": label_of(row)}
    return Example(placed.id, row.text, tuple(marks), facets, note)
