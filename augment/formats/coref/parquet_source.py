"""A Parquet file of coreference documents, as Hugging Face keeps them, read as JSON objects."""

import json
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from augment.formats.coref.document import Excerpt
from augment.formats.coref.json_layouts import clusters_key
from augment.formats.rows.record import Versions

PARQUET_MARK = b"PAR1"
DOCUMENTS_A_BATCH = 64


def has_clusters(path: Path) -> bool:
    from augment.formats.rows.parquet import parquet_columns

    return clusters_key(parquet_columns(path)) is not None


def split(path: Path) -> Iterator[Excerpt]:
    from augment.formats.rows.parquet import parquet_rows

    for number, row in enumerate(parquet_rows(path, batch_rows=DOCUMENTS_A_BATCH), 1):
        # What JSON cannot hold, such as a date, never changes and so is never written back.
        line = json.dumps(row, default=lambda _: None)
        yield Excerpt(path, number, [f"{line}\n"], item=number)


def save(source: Path, target: Path, texts: Iterable[str]) -> None:
    """Each text has a line for every version of its row. With no change, the bytes stay."""
    from augment.formats.rows.parquet import write_parquet

    changed = False

    def versions() -> Iterator[Versions]:
        nonlocal changed
        for text, excerpt in zip(texts, split(source), strict=True):
            changed = changed or text != excerpt.lines[0]
            old = json.loads(excerpt.lines[0])
            rows = map(json.loads, text.splitlines())
            yield [{(key,): row[key] for key in old if row[key] != old[key]} for row in rows]

    remaining = versions()
    write_parquet(source, target, remaining)
    next(remaining, None)  # lets whoever gives the texts see their end
    if not changed:
        shutil.copyfile(source, target)
