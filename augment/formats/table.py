"""Tables as people save them: any separator, quoted or not, perhaps under a title."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from augment.errors import InputError
from augment.formats.text import read_text
from augment.grouping import repeated

SEPARATORS = "\t,;|"
HEADER_WITHIN_LINES = 30
BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
WHOLE_NUMBER = re.compile(r"(-?(?:\d{1,18}|\d{1,3}(?:,\d{3}){1,5}))(?:\.0+)?")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
BREAKS_TO_SPACES = str.maketrans("\t\r\n", "   ")

LONGEST_CELL = 2**17

Lines = Callable[[], Iterable[str]]
"""Gives a file's lines from the top, each time that it is called."""


class Row(NamedTuple):
    line: int
    values: list[str]
    text: str
    """Exactly as the file has it, with its line end."""

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.values))


@dataclass(frozen=True, slots=True)
class Dialect:
    """Where a table's header is, and how its cells are written."""

    path: Path
    top: int
    separator: str
    header: list[str]
    quoted: bool = True
    longest_cell: int = LONGEST_CELL

    @property
    def padded(self) -> bool:
        return len(self.header) > 1 and all(cell.startswith(" ") for cell in self.header[1:])

    def rows(self, lines: Iterable[str]) -> Iterator[Row]:
        """All that is below the header, blank rows too."""
        taken: list[str] = []

        def remembered() -> Iterator[str]:
            for text in islice(lines, self.top, None):
                taken.append(text)
                yield text

        reader = csv.reader(
            remembered(),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=self.padded,
            strict=True,
        )
        line = self.top + 1
        while (values := self._next(reader, line)) is not None:
            yield Row(line, values, "".join(taken))
            line += len(taken)
            taken.clear()

    def require_width(self, row: Row, least: int) -> None:
        if len(row.values) < least or any(map(str.strip, row.values[len(self.header) :])):
            cause = f"{len(row.values)} cells, but the header has {len(self.header)}"
            raise InputError(self.path, cause, f"line {row.line}")

    def _next(self, reader: Iterator[list[str]], line: int) -> list[str] | None:
        usual = csv.field_size_limit(self.longest_cell)  # the whole process shares this limit
        try:
            return next(reader, None)
        except csv.Error as error:
            cause = f"a cell is too long or its quotation marks do not pair up ({error})"
            raise InputError(self.path, cause, f"line {line}") from error
        finally:
            csv.field_size_limit(usual)


@dataclass(frozen=True, slots=True)
class Record:
    """One row. `record["ID"]` is a cell without its outer spaces, and "" for an absent column."""

    path: Path
    line: int
    cells: Mapping[str, Any]
    """The columns asked for that the file has, under the names asked for, exactly as written."""
    extra: Mapping[str, Any]
    """All other columns, under the file's own names."""
    unit: str = "line"
    """What `line` counts: in a JSON array, items."""

    def __getitem__(self, column: str) -> str:
        return self.unstripped(column).strip()

    def has(self, column: str) -> bool:
        return self.cells.get(column) is not None

    def unstripped(self, column: str) -> str:
        return str(self.cells[column]) if self.has(column) else ""

    def typed(self, column: str, kinds: tuple[type, ...], wanted: str) -> Any:
        """The value as JSON gave it. A table's are all text."""
        if not self[column]:
            raise self.error(f"{column} is missing")
        if type(value := self.cells[column]) not in kinds:
            raise self.error(f"{column} must be {wanted}, not {value!r:.40}")
        return value

    def filled(self, column: str) -> str:
        if not self[column]:
            raise self.error(f"{column} is empty")
        return self[column]

    def integer(self, column: str) -> int:
        number = WHOLE_NUMBER.fullmatch(self[column])
        if not number:
            raise self.error(f"{column} must be a whole number, not {self[column][:40]!r}")
        return int(number[1].replace(",", ""))

    def boolean(self, column: str) -> bool:
        if (value := BOOLEANS.get(self[column].lower())) is None:
            raise self.error(f"{column} must be TRUE or FALSE, not {self[column][:40]!r}")
        return value

    @property
    def where(self) -> str:
        return f"{self.unit} {self.line}"

    def error(self, cause: str) -> InputError:
        return InputError(self.path, cause, self.where)


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """What `Pronoun-offset`, `pronoun_offset` and `Pronoun Offset` have in common."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def extra_cell(extra: Mapping[str, Any], column: str) -> str:
    """A row's further column as text, however the file spells its name, or else ""."""
    key = column_key(column)
    value = next((value for name, value in extra.items() if column_key(name) == key), None)
    return "" if value is None else str(value).strip()


def read_table(
    path: Path,
    required: Sequence[str],
    optional: Sequence[str] = (),
    *,
    quotes: bool = True,
    may_be_empty: bool = False,
) -> list[Record]:
    """The rows under the first line that names every required column.

    A tab-separated file may use quotation marks as plain text; `quotes=False` insists on that.
    """
    lines = partial(io.StringIO, read_text(path), newline="")
    dialect = find_header(path, lines(), required)
    top, header = dialect.top, dialect.header
    if missing := _missing(required, header):
        found = ", ".join(name.strip()[:30] for name in header[:20])
        cause = f"missing column {', '.join(missing)} (found: {found})"
        raise InputError(path, cause, f"line {top}")
    names = _column_names(path, top, header, [*required, *optional])
    asked = {*required, *optional}
    least = max((names.index(name) for name in required), default=0) + 1
    records = []
    rows = with_quoting(dialect, lines, quotes=quotes).rows(lines())
    for row in [row for row in rows if not row.is_blank]:
        dialect.require_width(row, least)
        line, values, _ = row
        cells: dict[str, str] = {}
        extra: dict[str, str] = {}
        for index, name in enumerate(names):
            value = values[index] if index < len(values) else ""
            if name or value.strip():
                (cells if name in asked else extra)[name or f"column {index + 1}"] = value
        records.append(Record(path, line, cells, extra))
    if not (records or may_be_empty):
        raise InputError(path, "there are no rows below the header")
    return records


def has_columns(path: Path, columns: Sequence[str]) -> bool:
    """Whether a table's header names all of these, for telling formats apart."""
    lines = io.StringIO(read_text(path), newline="")
    return not _missing(columns, find_header(path, lines, columns).header)


def format_tsv(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, spreadsheet: bool = False
) -> str:
    """Tab-separated text, never quoted, in which a tab or line break in a cell becomes a space.

    For a `spreadsheet`, cells are quoted instead, and none can be taken for a formula.
    """
    if not spreadsheet:
        lines = ((str(cell).translate(BREAKS_TO_SPACES) for cell in r) for r in (header, *rows))
        return "".join("\t".join(cells) + "\n" for cells in lines)
    out = io.StringIO()
    writer = csv.writer(out, "excel-tab", quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerows([_as_text(str(cell)) for cell in row] for row in (header, *rows))
    return out.getvalue()


def format_csv(rows: Iterable[Sequence[object]]) -> str:
    """For a spreadsheet: no text can be taken for a formula, and a negative number stays one."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return out.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def _missing(required: Sequence[str], header: Sequence[str]) -> list[str]:
    keys = set(map(column_key, header))
    return [name for name in required if column_key(name) not in keys]


def find_header(path: Path, lines: Iterable[str], required: Sequence[str]) -> Dialect:
    """The line and the separator that give most of the columns."""
    filled = ((n, line) for n, line in enumerate(lines, 1) if line.strip())
    candidates = [
        (number, separator, next(csv.reader([line[:100_000]], delimiter=separator)))
        for number, line in islice(filled, HEADER_WITHIN_LINES)
        for separator in SEPARATORS
    ]
    if not candidates:
        raise InputError(path, "the file is empty")
    best = min(candidates, key=lambda c: (len(_missing(required, c[2])), c[0], -len(c[2])))
    return Dialect(path, *best)


def _column_names(path: Path, line: int, header: Sequence[str], asked: Sequence[str]) -> list[str]:
    known = {column_key(name): name for name in asked}
    names = [known.get(column_key(cell), cell.strip().strip('"')) for cell in header]
    for _, name in repeated(filter(None, names), str):
        raise InputError(path, f"two columns are called {name}", f"line {line}")
    return names


def with_quoting(dialect: Dialect, lines: Lines, *, quotes: bool = True) -> Dialect:
    """Only the whole of a tab-separated file shows whether its quotation marks are plain text."""
    heading = next(islice(lines(), dialect.top - 1, None))
    if dialect.separator != "\t" or heading.startswith('"'):
        return dialect
    plain = replace(dialect, quoted=False)
    if not quotes or not any('"' in line for line in lines()):
        return plain

    def widths(reading: Dialect) -> Counter[int]:
        return Counter(len(row.values) for row in reading.rows(lines()) if not row.is_blank)

    try:
        quoted_rows = widths(dialect).total()
    except InputError:
        return plain
    # A quotation that opens in one whole row and closes in another does not join the two.
    plain_widths, width = widths(plain), len(dialect.header)
    joins_rows = quoted_rows < plain_widths.total() and plain_widths.keys() == {width}
    return plain if joins_rows and width > 1 else dialect
