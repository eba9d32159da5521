"""CSV and TSV. A changed cell is replaced where it stands, quoted if it was quoted."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from augment.edits import Edit, apply_edits
from augment.formats.rows.columns import Columns
from augment.formats.rows.record import Example, Updates, Versions, by_first_step, updated
from augment.formats.table import Dialect, Row
from augment.formats.text import all_lines, join_versions, write_like


@dataclass(frozen=True, slots=True)
class Delimited:
    dialect: Dialect
    columns: Columns

    def examples(self) -> Iterator[Example]:
        columns = self.columns
        indices = {name: self.dialect.header.index(name) for name in columns.names}
        least = max(indices[name] for name in columns.texts) + 1
        for row in self.dialect.rows(all_lines(self.dialect.path)):
            if not row.is_blank:
                self.dialect.require_width(row, least)
                cells = {name: row.values[n] for name, n in indices.items() if n < len(row.values)}
                yield columns.read(cells, f"line {row.line}")

    def write(self, target: Path, versions: Iterator[Versions]) -> None:
        write_like(self.dialect.path, target, self._pieces(versions))

    def _pieces(self, versions: Iterator[Versions]) -> Iterator[str]:
        path = self.dialect.path
        heading = list(islice(all_lines(path), self.dialect.top))
        yield from heading
        for row in self.dialect.rows(all_lines(path)):
            wanted = [{}] if row.is_blank else next(versions)
            yield join_versions((self._patch(row, each) for each in wanted), heading[-1])

    def _patch(self, row: Row, updates: Updates) -> str:
        if not updates:
            return row.text
        dialect = self.dialect
        cells = {dialect.header.index(name): new for name, new in by_first_step(updates).items()}
        edits, start = [], 0
        for index, value in enumerate(row.values[: max(cells) + 1]):
            while dialect.padded and row.text.startswith(" ", start):
                start += 1
            is_quoted = dialect.quoted and row.text.startswith('"', start)
            end = start + len(_quoted(value) if is_quoted else value)
            if index in cells:
                new = updated(value, cells[index])
                edits.append(Edit(start, end, _quoted(new) if is_quoted else new, "cell"))
            start = end + len(dialect.separator)
        return apply_edits(row.text, edits).text


def _quoted(value: str) -> str:
    return '"' + value.replace('"', '""') + '"'
