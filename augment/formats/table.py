"""Tables as people save them: any separator, quoted or not, perhaps under a title."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from augment.errors import InputError
from augment.formats.text import read_text
from augment.grouping import repeated

SEPARATORS = "\t,;|"
HEADER_WITHIN_LINES = 30
BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
WHOLE_NUMBER = re.compile(r"(-?(?:\d{1,18}|\d{1,3}(?:,\d{3}){1,5}))(?:\.0+)?")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
BREAKS_TO_SPACES = str.maketrans("\t\r\n", "   ")

Row = tuple[int, list[str]]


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
    text = read_text(path)
    top, separator, header = _find_header(path, text, required)
    if missing := _missing(required, header):
        found = ", ".join(name.strip()[:30] for name in header[:20])
        cause = f"missing column {', '.join(missing)} (found: {found})"
        raise InputError(path, cause, f"line {top}")
    names = _column_names(path, top, header, [*required, *optional])
    asked = {*required, *optional}
    least = max((names.index(name) for name in required), default=0) + 1
    records = []
    for line, values in _rows(path, text, top, separator, header, quotes=quotes):
        if len(values) < least or any(value.strip() for value in values[len(names) :]):
            cause = f"{len(values)} cells, but the header has {len(names)}"
            raise InputError(path, cause, f"line {line}")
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
    return not _missing(columns, _find_header(path, read_text(path), columns)[2])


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


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def _missing(required: Sequence[str], header: Sequence[str]) -> list[str]:
    keys = set(map(column_key, header))
    return [name for name in required if column_key(name) not in keys]


def _find_header(path: Path, text: str, required: Sequence[str]) -> tuple[int, str, list[str]]:
    """The line number, separator and cells of the line that names most of the columns."""
    lines = ((n, line) for n, line in enumerate(io.StringIO(text, newline=""), 1) if line.strip())
    candidates = [
        (number, separator, next(csv.reader([line[:100_000]], delimiter=separator)))
        for number, line in islice(lines, HEADER_WITHIN_LINES)
        for separator in SEPARATORS
    ]
    if not candidates:
        raise InputError(path, "the file is empty")
    return min(candidates, key=lambda c: (len(_missing(required, c[2])), c[0], -len(c[2])))


def _column_names(path: Path, line: int, header: Sequence[str], asked: Sequence[str]) -> list[str]:
    known = {column_key(name): name for name in asked}
    names = [known.get(column_key(cell), cell.strip().strip('"')) for cell in header]
    for _, name in repeated(filter(None, names), str):
        raise InputError(path, f"two columns are called {name}", f"line {line}")
    return names


def _rows(
    path: Path, text: str, top: int, separator: str, header: Sequence[str], *, quotes: bool
) -> list[Row]:
    padded = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])

    def split(*, quoted: bool) -> list[Row]:
        return list(_split(path, text, top, separator, quoted=quoted, padded=padded))

    heading = next(islice(io.StringIO(text, newline=""), top - 1, None))
    if separator != "\t" or heading.startswith('"'):
        return split(quoted=True)
    plain = split(quoted=False)
    if not quotes or '"' not in text:
        return plain
    try:
        quoted = split(quoted=True)
    except InputError:
        return plain
    # A quotation that opens in one whole row and closes in another does not join the two.
    joins_rows = len(quoted) < len(plain) and all(len(row) == len(header) for _, row in plain)
    return plain if joins_rows else quoted


def _split(
    path: Path, text: str, top: int, separator: str, *, quoted: bool, padded: bool
) -> Iterator[Row]:
    reader = csv.reader(
        islice(io.StringIO(text, newline=""), top, None),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=padded,
        strict=True,
    )
    line = top + 1
    try:
        for values in reader:
            if any(value.strip() for value in values):
                yield line, values
            line = top + reader.line_num + 1
    except csv.Error as error:
        cause = f"a cell is too long or its quotation marks do not pair up ({error})"
        raise InputError(path, cause, f"line {line}") from error
