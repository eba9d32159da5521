"""How the three groups compare. A difference between them could be mistaken for a system's bias."""

from collections import Counter
from dataclasses import dataclass

import pandas as pd
from pydantic import JsonValue

from augment.datasets.gap2.assembly import SPLITS, Dataset, Placed
from augment.datasets.gap2.labels import label_of
from augment.datasets.gap2.selection import GROUPS
from augment.formats.gap import NEUTRAL
from augment.formats.pages.charts import Bar, Chart
from augment.formats.pages.page import Table

FEATURES = {
    "split": "Rows",
    "label": "Labels",
    "pronoun": "Target pronouns",
    "source_pronoun": "Target pronouns in the source",
    "pronouns": "Pronouns of the target's gender in the source",
    "second_person": "A second person predicted to have those pronouns",
}
CONFIDENCE_BANDS = {"0.99 or more": 0.99, "0.9 to 0.99": 0.9, "0.5 to 0.9": 0.5, "under 0.5": 0}


@dataclass(frozen=True)
class Comparison:
    counts: dict[str, pd.DataFrame]
    """For each feature, how many rows have each value (a row) in each group (a column)."""
    confidence: dict[str, list[float]]

    def statistics(self) -> dict[str, JsonValue]:
        groups: dict[str, JsonValue] = {
            str(group): {
                feature: {str(value): int(n) for value, n in table[group].items() if n}
                for feature, table in self.counts.items()
            }
            for group in self.counts["split"]
        }
        means = {name: round(sum(each) / len(each), 4) for name, each in self.confidence.items()}
        return {"groups": groups, "mean_confidence": dict(means)}

    def tables(self) -> tuple[Table, ...]:
        return tuple(
            Table(
                FEATURES[feature],
                ("", *table.columns),
                [(str(value), *map(int, row)) for value, row in table.iterrows()],
            )
            for feature, table in self.counts.items()
        )

    def charts(self) -> tuple[Chart, ...]:
        bands = tuple(
            Bar(band, counts[band] / counts.total(), name)
            for name, counts in ((n, Counter(map(_band, c))) for n, c in self.confidence.items())
            for band in CONFIDENCE_BANDS
        )
        groups = (self._chart(feature) for feature in ("split", "label", "second_person"))
        return (*groups, Chart("Confidence of the rewrites", bands, ".1%"))

    def _chart(self, feature: str) -> Chart:
        bars = (
            Bar(str(value), int(count), str(group))
            for value, row in self.counts[feature].iterrows()
            for group, count in row.items()
        )
        return Chart(FEATURES[feature], tuple(bars))


def compare_groups(dataset: Dataset) -> Comparison:
    table = pd.DataFrame(map(_features, dataset.placed))
    groups = [group for group in GROUPS if group in set(table.group)]
    counts = {feature: pd.crosstab(table[feature], table.group)[groups] for feature in FEATURES}
    counts["split"] = counts["split"].reindex(SPLITS, fill_value=0)
    neutral = (placed.rewrite for placed in dataset.placed if placed.group == NEUTRAL)
    confidence = {
        "neutral group": [each.decision.confidence for each in neutral],
        "all pairs": [each.decision.confidence for each in dataset.rewrites if not each.fault],
    }
    return Comparison(counts, confidence)


def _features(placed: Placed) -> dict[str, str]:
    row, pronouns = placed.row, placed.rewrite.decision.pronouns
    return {
        "group": placed.group,
        "split": placed.split,
        "label": label_of(row),
        "pronoun": row.pronoun.text.lower(),
        "source_pronoun": placed.rewrite.source.pronoun.text.lower(),
        "pronouns": str(pronouns) if pronouns < 3 else "3 or more",
        "second_person": "yes" if placed.rewrite.decision.second_person else "no",
    }


def _band(confidence: float) -> str:
    return next(band for band, least in CONFIDENCE_BANDS.items() if confidence >= least)
