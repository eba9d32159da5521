"""The blind readings of GAP's rows, all model-labelled, and the rules by which they settle one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from augment.datasets.gap2.decisions import MISQUOTE
from augment.datasets.gap2.labels import label_of
from augment.datasets.gap2.readings import read_edits
from augment.edits import Edit, apply_edits
from augment.formats.gap import GapRow
from augment.formats.gold_edits import read_gold_lines
from augment.formats.table import read_table
from augment.grouping import grouped
from augment.rewrite.titles import in_title
from training.gold import DATA, Split, gold_file

READINGS = Path(__file__).with_name("readings.tsv")


@dataclass(frozen=True, slots=True)
class Reading:
    referent: str
    """A, B, neither or both."""
    told: bool
    """Whether the reader was told the referent, and did not choose it."""
    unsure: bool
    edits: tuple[Edit, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Settlement:
    referent: str
    best: Reading
    is_settled: bool
    wants_reading: bool = False
    reason: str = ""
    """Why no reading could settle it."""


def read_readings(path: Path, rows: Mapping[str, GapRow]) -> Mapping[str, Sequence[Reading]]:
    """Each row's readings, in the order in which they were made."""
    found = list(_gold_readings(rows))
    for record in read_table(path, ("source_id", "referent", "told", "unsure", "edits")):
        if (row := rows.get(record["source_id"])) is None:
            raise record.error(f"GAP has no row {record['source_id']!r}")
        edits = read_edits(record, row)
        marks = record.filled("referent"), record.boolean("told"), record.boolean("unsure")
        found.append((row.id, Reading(*marks, edits, apply_edits(row.text, edits).text)))
    return grouped(found)


def _gold_readings(rows: Mapping[str, GapRow]) -> Iterator[tuple[str, Reading]]:
    """The first readings of the development and validation rows are the linker's gold edits."""
    for split in get_args(Split):
        for id, unsure, edits in read_gold_lines(gold_file(DATA, split)):
            text = apply_edits(rows[id].text, edits).text
            yield id, Reading(label_of(rows[id]), True, unsure, edits, text)


def settle(
    row: GapRow, readings: Sequence[Reading], rewrite: str | None, correction: str | None
) -> Settlement:
    """`rewrite` is the rewriter's text, and `correction` the label that others have proposed."""
    chosen = {each.referent for each in readings if not (each.told or each.unsure)}
    referent = correction if correction and chosen == {correction} else label_of(row)
    counted = [each for each in readings if not each.told or each.referent == referent]
    sure = Counter(each.text for each in counted if not each.unsure)
    votes = Counter(each.text for each in counted)
    best = max(counted, key=lambda each: (votes[each.text], sure[each.text]))
    if in_title(row.text, row.pronoun.span):
        return Settlement(referent, best, is_settled=False, reason=MISQUOTE)
    if len(counted) == 1:
        agreed = not best.unsure and best.text == rewrite
        return Settlement(referent, best, agreed, wants_reading=not agreed)
    # A row is read again because its first reading is in doubt, so the last two decide.
    agreed = all(each.text == best.text and not each.unsure for each in counted[-2:])
    return Settlement(referent, best, agreed, wants_reading=not agreed and len(counted) == 2)
