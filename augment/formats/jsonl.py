"""One JSON object a line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from augment.edits import Span
from augment.errors import InputError
from augment.formats.table import Record, column_key, read_table
from augment.formats.text import MAX_FILE_BYTES, numbered_lines, read_text

SUFFIXES = (".jsonl", ".ndjson", ".json")
BETWEEN_VALUES = re.compile(r"[\s,:]*")
DECODER = json.JSONDecoder()
SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# Left raw, these would end a line for readers that use `str.splitlines`.
LINE_BREAKS = "\x85\u2028\u2029"

Numbered = tuple[int, dict[str, Any]]


def read_jsonl(path: Path, *, limit: int | None = MAX_FILE_BYTES) -> Iterator[Numbered]:
    """Each object with its line number, one at a time. Blank lines are passed over."""
    for number, line in numbered_lines(path, limit=limit):
        if line.strip():
            yield number, parse_object(path, number, line)


def parse_object(path: Path, number: int, line: str, *, any_text: bool = False) -> dict[str, Any]:
    """Half of a surrogate pair could never be written as UTF-8, so it takes `any_text`."""
    try:
        value = json.loads(line)
        if not any_text and SURROGATE_ESCAPE.search(line):
            json.dumps(value, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        cause = f"not one JSON object on a line ({getattr(error, 'msg', error)})"
        raise InputError(path, cause, f"line {number}") from error
    if not isinstance(value, dict):
        raise InputError(path, "not one JSON object on a line", f"line {number}")
    return value


def json_parts(text: str, start: int) -> Iterator[tuple[Any, Span]]:
    """The items of the array that opens at `start`, or an object's keys and values in turn."""
    position = start + 1
    while (gap := BETWEEN_VALUES.match(text, position)) and text[gap.end()] not in "]}":
        value, position = DECODER.raw_decode(text, gap.end())
        yield value, Span(gap.end(), position)


def format_jsonl(objects: Iterable[Mapping[str, Any]]) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    text = "".join(encode(value) + "\n" for value in objects)
    for character in LINE_BREAKS:  # many times faster than a regular expression
        text = text.replace(character, f"\\u{ord(character):04x}")
    return text


def is_jsonl(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def read_records(
    path: Path, required: Sequence[str], optional: Sequence[str] = (), *, quotes: bool = True
) -> list[Record]:
    """Like `read_table`, for a table or for JSON lines, whose values keep their types."""
    if not is_jsonl(path):
        return read_table(path, required, optional, quotes=quotes)
    records = []
    for record in _records(path, read_jsonl(path), (*required, *optional)):
        if missing := [name for name in required if name not in record.cells]:
            raise record.error(f"missing field {', '.join(missing)}")
        records.append(record)
    if not records:
        raise InputError(path, "the file is empty")
    return records


def json_records(path: Path, columns: Sequence[str]) -> Iterator[Record]:
    """The objects of one JSON array or of JSON lines, whatever the file is called."""
    text = read_text(path)
    if text.lstrip().startswith("["):
        return _records(path, _array(path, text), columns, "item")
    return _records(path, read_jsonl(path), columns)


def _array(path: Path, text: str) -> Iterator[Numbered]:
    try:
        values = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f"line {error.lineno}" if isinstance(error, json.JSONDecodeError) else None
        cause = f"not one JSON array of objects ({getattr(error, 'msg', error)})"
        raise InputError(path, cause, where) from error
    for number, value in enumerate(values, 1):
        if not isinstance(value, dict):
            raise InputError(path, "not a JSON object", f"item {number}")
        yield number, value


def _records(
    path: Path, objects: Iterable[Numbered], columns: Sequence[str], unit: str = "line"
) -> Iterator[Record]:
    known = {column_key(name): name for name in columns}
    name_of = cache(lambda key: known.get(column_key(key)))
    for number, fields in objects:
        cells = {name: value for key, value in fields.items() if (name := name_of(key))}
        extra = {key: value for key, value in fields.items() if not name_of(key)}
        yield Record(path, number, cells, extra, unit)
