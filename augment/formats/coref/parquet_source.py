"""A Parquet file of coreference documents, as Hugging Face keeps them, read as JSON objects."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from augment.formats.coref.document import Excerpt
from augment.formats.coref.json_layouts import clusters_key
from augment.formats.coref.jsonlines import NAME_KEYS
from augment.formats.rows.cells import is_missing
from augment.formats.rows.record import Versions

PARQUET_MARK = b"PAR1"
DOCUMENTS_A_BATCH = 64

Renumber = Callable[[Any], Any]


def has_clusters(path: Path) -> bool:
    from augment.formats.rows.parquet import parquet_columns

    return clusters_key(parquet_columns(path)) is not None


def split(path: Path) -> Iterator[Excerpt]:
    from augment.formats.rows.parquet import parquet_rows

    for number, row in enumerate(parquet_rows(path, batch_rows=DOCUMENTS_A_BATCH), 1):
        # What JSON cannot hold, such as a date, never changes and so is never written back.
        line = json.dumps(row, default=lambda _: None)
        yield Excerpt(path, number, [f"{line}\n"], item=number)


def numeric_ids(path: Path) -> Iterator[float]:
    from augment.formats.rows.parquet import parquet_rows

    names = _numeric_id_columns(path)
    for row in parquet_rows(path, names) if names else ():
        yield from (name for name in row.values() if not is_missing(name))


def save(source: Path, target: Path, texts: Iterable[str], renumber: Renumber) -> None:
    """Each text has a line for every version of its row.

    A column of numbers cannot take a suffix, so there `renumber` gives a copy its id.
    """
    from augment.formats.rows.parquet import write_parquet

    numeric = _numeric_id_columns(source)

    def versions() -> Iterator[Versions]:
        for text, excerpt in zip(texts, split(source), strict=True):
            old = json.loads(excerpt.lines[0])
            rows = [json.loads(line) for line in text.splitlines()]
            for copy in rows[1:]:
                copy |= {key: None if old[key] is None else renumber(old[key]) for key in numeric}
            yield [
                {(key,): row[key] for key in old if _differs(row[key], old[key])} for row in rows
            ]

    remaining = versions()
    write_parquet(source, target, remaining)
    next(remaining, None)  # lets whoever gives the texts see their end


def _differs(new: object, old: object) -> bool:
    return new != old and not (is_missing(new) and is_missing(old))


def _numeric_id_columns(path: Path) -> list[str]:
    from augment.formats.rows.parquet import numeric_columns

    return [name for name in numeric_columns(path) if name in NAME_KEYS]
