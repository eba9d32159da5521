"""Parquet. Only the columns that change pass through Python, and the schema stays."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from augment.errors import InputError
from augment.formats.rows.columns import Columns
from augment.formats.rows.record import Example, Versions, by_first_step, updated

BATCH_ROWS = 4096
BUFFER_BYTES = 2**20
CODECS = {"UNCOMPRESSED": "NONE", "LZ4_RAW": "LZ4"}


@dataclass(frozen=True, slots=True)
class Parquet:
    path: Path
    columns: Columns

    def examples(self) -> Iterator[Example]:
        for number, row in enumerate(parquet_rows(self.path, self.columns.names), 1):
            yield self.columns.read(row, f"row {number}")

    def write(self, target: Path, versions: Iterator[Versions]) -> None:
        write_parquet(self.path, target, versions)


def parquet_rows(
    path: Path, names: list[str] | None = None, *, batch_rows: int = BATCH_ROWS
) -> Iterator[dict[str, Any]]:
    with _open(path) as file:
        for batch in file.iter_batches(batch_rows, columns=names, use_threads=False):
            yield from batch.to_pylist()


def write_parquet(source: Path, target: Path, versions: Iterator[Versions]) -> None:
    """With no change, the bytes stay."""
    changed = False
    with (
        _open(source) as file,
        pq.ParquetWriter(target, file.schema_arrow, compression=_codec(file)) as writer,
    ):
        for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
            wanted = list(islice(versions, len(batch)))
            changed = changed or any(row != [{}] for row in wanted)
            writer.write_table(_patch(batch, wanted))
    if not changed:
        shutil.copyfile(source, target)


def parquet_columns(path: Path) -> list[str]:
    with _open(path) as file:
        return list(file.schema_arrow.names)


def numeric_columns(path: Path) -> list[str]:
    """Also those with no type, as when every value is missing."""
    kinds = (pa.types.is_integer, pa.types.is_floating, pa.types.is_null)
    with _open(path) as file:
        return [f.name for f in file.schema_arrow if any(is_kind(f.type) for is_kind in kinds)]


def _patch(batch: Any, versions: list[Versions]) -> Any:
    table = pa.Table.from_batches([batch])
    cells = [by_first_step(updates) for row in versions for updates in row]
    if len(cells) > len(table):  # `take` does not know every type
        rows = [table.slice(n, 1) for n, row in enumerate(versions) for _ in row]
        table = pa.concat_tables(rows).combine_chunks()
    for name in {name for row in cells for name in row}:
        index = table.schema.get_field_index(name)
        field, old = table.field(index), table[name].to_pylist()
        new = [updated(value, row.get(name, {})) for value, row in zip(old, cells, strict=True)]
        table = table.set_column(index, field, pa.array(new, field.type))
    return table


def _codec(file: Any) -> str:
    codec = file.metadata.row_group(0).column(0).compression if file.num_row_groups else "SNAPPY"
    return CODECS.get(codec, codec)


@contextmanager
def _open(path: Path) -> Iterator[Any]:
    try:
        # Without a buffer, a whole row group is read at once.
        with pq.ParquetFile(path, buffer_size=BUFFER_BYTES, pre_buffer=False) as file:
            yield file
    except (pa.ArrowException, OverflowError) as error:
        raise InputError(path, f"cannot be read or written back as Parquet ({error})") from error
