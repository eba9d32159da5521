"""`augment corpus` on a table of 100,000 rows, against `augment rewrite` on the same text."""

import csv
import json
import re
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from augment.corpora import corpus_files
from augment.formats.gap import read_gap
from augment.rewrite.mentions import find_pronouns
from benchmarks.measure import AUGMENT, Cost, measure, report

ROWS = 100_000
# Rows without a pronoun cost `augment rewrite` next to nothing, so they show a table's overhead.
ROWS_A_PRONOUN = 5
NAME = re.compile(r"(?<= )[A-Z][a-z]+(?: [A-Z][a-z]+)*")


def texts() -> Iterator[str]:
    """GAP's sentences without end, of which one in five has a he or she."""
    passages = (row.text for path in corpus_files("gap") for row in read_gap(path))
    sentences = [s for text in passages for s in re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", text)]
    others = cycle(sentence for sentence in sentences if not find_pronouns(sentence))
    for sentence in cycle(filter(find_pronouns, sentences)):
        yield sentence
        yield from islice(others, ROWS_A_PRONOUN - 1)


def augment_table(folder: Path, rows: int) -> Cost:
    source = folder / f"{rows}.csv"
    with source.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", "spans"])
        for number, text in enumerate(islice(texts(), rows)):
            spans = [[*name.span(), "NAME"] for name in NAME.finditer(text)]
            writer.writerow([number, text, json.dumps(spans)])
    # The judge's time, which both commands share, would flatter, and its memory hide any growth.
    options = ["--column", "text", "--spans", "spans", "--rules-only"]
    return measure([AUGMENT, "corpus", source, folder / "out.csv", *options])


def main(rows: int) -> bool:
    with TemporaryDirectory() as name:
        lines = Path(name, "lines.txt")
        with lines.open("w", encoding="utf-8") as file:
            file.writelines(f"{text}\n" for text in islice(texts(), rows))
        plain = measure([AUGMENT, "rewrite", "--rules-only", lines])
        table, tenth = (augment_table(Path(name), count) for count in (rows, rows // 10))
    for label, cost in (("rewrite", plain), ("the table", table), ("a tenth of it", tenth)):
        print(f"{label}: {cost.cpu_seconds:.1f} CPU seconds, {cost.megabytes:.0f} MB")
    return all(
        [
            report("a table over rewrite", table.cpu_seconds / plain.cpu_seconds, at_most=1.2),
            report("memory at ten times the rows", table.megabytes / tenth.megabytes, at_most=1.1),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else ROWS))
