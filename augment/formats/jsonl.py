"""One JSON object a line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from augment.errors import InputError
from augment.formats.json_stream import EACH, JsonStream
from augment.formats.table import Record, column_key, read_table
from augment.formats.text import MAX_FILE_BYTES, numbered_lines, open_text

SUFFIXES = (".jsonl", ".ndjson", ".json")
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
    with open_text(path) as file:
        stream = JsonStream(path, file, "not one JSON array of objects")
        if stream.peek() == "[":
            items = ((number, item.value) for number, item in stream.objects([EACH]))
            yield from _records(path, items, columns, "item")
        else:
            yield from _records(path, read_jsonl(path), columns)


def _records(
    path: Path, objects: Iterable[Numbered], columns: Sequence[str], unit: str = "line"
) -> Iterator[Record]:
    known = {column_key(name): name for name in columns}
    name_of = cache(lambda key: known.get(column_key(key)))
    for number, fields in objects:
        cells = {name: value for key, value in fields.items() if (name := name_of(key))}
        extra = {key: value for key, value in fields.items() if not name_of(key)}
        yield Record(path, number, cells, extra, unit)
