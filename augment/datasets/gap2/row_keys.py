"""Finding the row that a line of a review, or of errata, is about."""

import logging
from collections.abc import Iterable, Iterator, Sequence

from augment.formats.gap import GapRow
from augment.formats.table import Record
from augment.versions import digest

logger = logging.getLogger(__name__)


def row_key(row: GapRow) -> str:
    """A checksum of the passage and the place of its target."""
    return f"k{digest(row.text, row.pronoun.offset)[:16]}"  # a letter keeps it from being a number


def match_rows(
    records: Iterable[Record], rows: Sequence[GapRow]
) -> Iterator[tuple[Record, GapRow]]:
    """Each record with its row. Those whose `key` fits no row are stale, and get one warning."""
    by_id, by_key = {row.id: row for row in rows}, {row_key(row): row for row in rows}
    stale = []
    for record in records:
        # A spreadsheet may have turned an id such as 007 into 7, but it leaves the key alone.
        key = record["key"].partition("-")[0].lower()
        if row := by_key.get(key) if key else by_id.get(record["source_id"]):
            yield record, row
        elif key:
            stale.append(record)
        else:
            raise record.error(f"the input has no usable row with the id {record['source_id']!r}")
    if stale:
        cause = "%s: %d lines are for rows that have changed or gone, such as %s"
        logger.warning(cause, stale[0].path, len(stale), stale[0]["source_id"])
