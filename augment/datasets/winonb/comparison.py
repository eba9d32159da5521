"""How a release's templates differ from the sentences of a published "someone" file."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from augment.audit.tracing import skeleton
from augment.audit.winonb import row_faults
from augment.formats.winonb import WinoNBRow
from augment.grouping import grouped


def compare(ours: Sequence[WinoNBRow], published: Sequence[WinoNBRow]) -> Counter[tuple[str, str]]:
    """Counts of the published rows, by how each compares and by its source."""
    by_words = {_words(row): row for row in ours}
    by_outline = grouped((_outline(row), row) for row in ours)
    counts: Counter[tuple[str, str]] = Counter()
    seen = set()
    for row in published:
        verdict = "repeats a published row" if _words(row) in seen else None
        counts[verdict or _verdict(row, by_words, by_outline), row.source] += 1
        seen.add(_words(row))
    return counts


def _verdict(
    row: WinoNBRow,
    by_words: Mapping[str, WinoNBRow],
    by_outline: Mapping[tuple[str, str], list[WinoNBRow]],
) -> str:
    if match := by_words.get(_words(row)):
        return "same words and label" if match.label == row.label else "same words, other label"
    if any(row_faults(row)):
        return "the audit finds a fault in the published row"
    if alike := by_outline.get(_outline(row)):
        same_group = any(_group(each) == _group(row) for each in alike)
        return "other inflection or article" if same_group else "other group noun or side"
    return "reworded, or its schema is set aside here"


def _words(row: WinoNBRow) -> str:
    return " ".join(re.findall(r"\w+", row.text.lower()))


def _group(row: WinoNBRow) -> str:
    return row.plural.text.lower().split()[-1] if row.plural else ""


def _outline(row: WinoNBRow) -> tuple[str, str]:
    return row.source, skeleton(row.text, [m.span for m in (row.singular, row.plural) if m])
