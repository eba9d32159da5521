"""Write `configs/reviews/` from the readings: `python -m reviewing.settle outputs/gap2/latest`.

While any row wants another reading, it lists those rows' ids and writes nothing.
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

import typer

from augment.datasets.gap2.decisions import Verdict
from augment.datasets.gap2.labels import (
    ATTREE,
    LabelErratum,
    format_label_errata,
    label_of,
    read_label_errata,
)
from augment.datasets.gap2.passages import read_passages
from augment.datasets.gap2.readings import format_edits
from augment.datasets.gap2.row_keys import row_key
from augment.formats.gap import GapRow, read_gap
from augment.formats.table import format_tsv
from augment.formats.text import read_text, write_text
from augment.paths import CONFIGS
from reviewing.readings import READINGS, Settlement, read_readings, settle

REVIEWS = CONFIGS / "reviews"
FILES = {"development": "dev", "validation": "val", "test": "tst"}
# Lines that open with # are the author's doubts, and "either" corrects nothing.
CORRECTION = re.compile(r"^(\d+) ?- ?(?:(neither)|([^(\n]*).*?\(([AB])\))", re.MULTILINE)
REASON = "a blind reading agrees with a public correction"


def public_corrections(folder: Path, rows: Mapping[str, GapRow]) -> Iterator[tuple[str, str]]:
    for split, name in FILES.items():
        lines = CORRECTION.findall(read_text(folder / f"corrections_{name}.csv"))
        for number, neither, person, letter in lines:
            row = rows[f"{split}-{number}"]
            # Where the name and the letter conflict, the name is what was meant.
            named = [x for x in "AB" if row.mentions[x].text.lower() == person.strip().lower()]
            yield row.id, neither or (named[0] if len(named) == 1 else letter)


def accepted_corrections(rows: Mapping[str, GapRow]) -> Iterator[tuple[str, str]]:
    """The public corrections that a reading has confirmed. No other bears on today's readings."""
    for id, erratum in read_label_errata(REVIEWS / "gap-labels.tsv", list(rows.values())).items():
        yield id, erratum.referent


def review_line(row: GapRow, settlement: Settlement) -> tuple[str, ...]:
    verdict = Verdict.SETTLED if settlement.is_settled else Verdict.UNSETTLED
    return row.id, row_key(row), verdict, format_edits(settlement.best.edits), settlement.reason


def main(
    release: Path,
    corrections: Annotated[
        Path | None,
        typer.Option(
            help=f"a folder with corrections_dev.csv and its fellows, from {ATTREE.url}; "
            "without it, no label is corrected that is not corrected already"
        ),
    ] = None,
    out: Path = REVIEWS,
) -> None:
    """RELEASE is an automatic release of GAP-2, whose rewrites the first readings are held to."""
    rows = {row.id: row for row in read_passages([]).rows}
    rewrites = {row.extra["source_id"]: row.text for row in read_gap(release / "paired.jsonl")}
    readings = read_readings(READINGS, rows)
    proposed = dict(
        public_corrections(corrections, rows) if corrections else accepted_corrections(rows)
    )
    settled = {
        id: settle(row, readings[id], rewrites.get(id), proposed.get(id))
        for id, row in rows.items()
    }
    if wanted := [(id, each.referent) for id, each in settled.items() if each.wants_reading]:
        print(format_tsv(("source_id", "referent"), wanted), end="")
        raise typer.Exit(1)
    lines = (review_line(rows[id], each) for id, each in settled.items())
    header = ("source_id", "key", "verdict", "edits", "reason")
    write_text(out / "gap.tsv", format_tsv(header, lines))
    errata = {
        id: LabelErratum(rows[id], each.referent, REASON, ATTREE.name)
        for id, each in settled.items()
        if each.referent != label_of(rows[id])
    }
    write_text(out / "gap-labels.tsv", format_label_errata(errata))


if __name__ == "__main__":
    typer.run(main)
