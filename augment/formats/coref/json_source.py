"""Cutting a JSON file into its objects, and changing values without disturbing any other byte.

The file is JSON Lines, one array of objects, or one indented object.
"""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from augment.edits import Edit, Span, apply_edits
from augment.errors import InputError
from augment.formats.coref.document import Excerpt
from augment.formats.coref.lines import followed_by
from augment.formats.jsonl import json_parts, parse_object
from augment.formats.table import Record
from augment.formats.text import numbered_lines, read_text


def opens_one_value(line: str) -> bool:
    """Whether a file with this first line is one JSON value, and not one a line."""
    return line.strip() in ("[", "{") or bool(re.match(r"\s*\[\s*\{", line))


def split(path: Path) -> Iterator[Excerpt]:
    """What lies between objects goes with the one above, or with the first."""
    lines: list[str] = []
    first_line, filled = 1, False
    for number, line in numbered_lines(path, limit=None):
        if not filled and opens_one_value(line):
            yield from _split_value(path)
            return
        if filled and line.strip():
            yield Excerpt(path, first_line, lines)
            first_line, lines = number, []
        filled = filled or bool(line.strip())
        lines.append(line)
    if filled:
        yield Excerpt(path, first_line, lines)


def _split_value(path: Path) -> Iterator[Excerpt]:
    text = read_text(path)
    try:
        objects = json.loads(text, object_hook=lambda _: dict)  # only their places are needed
    except (ValueError, RecursionError) as error:
        cause = f"not JSON Lines, nor one JSON array ({getattr(error, 'msg', error)})"
        raise InputError(path, cause, f"line {getattr(error, 'lineno', 1)}") from error
    if objects is dict:
        yield Excerpt(path, 1, [text], item=1)
        return
    for number, value in enumerate(objects, 1):
        if value is not dict:
            raise InputError(path, "not a JSON object", f"item {number}")
    starts = [span.start for _, span in json_parts(text, text.index("["))]
    line = 1
    for number, (start, end) in enumerate(pairwise([0, *starts[1:], len(text)]), 1):
        yield Excerpt(path, line, [text[start:end]], item=number)
        line += text.count("\n", start, end)


def read_object(source: Excerpt) -> tuple[int, Record]:
    """The object, and its index in `source.lines`."""
    index = next(index for index, line in enumerate(source.lines) if line.strip())
    path, number, line = source.path, source.first_line + index, source.lines[index]
    if source.item:
        return index, Record(path, source.item, json.loads(_object(line).of(line)), {}, "item")
    return index, Record(path, number, parse_object(path, number, line, any_text=True), {})


def with_copy(source: Excerpt, copy: str) -> str:
    """In an array, a comma comes between the two."""
    if not source.item:
        return followed_by(source, copy)
    text = source.lines[0]
    own = _object(text)
    if not text[own.end :].strip():
        cause = "a copy cannot follow this one object; put it in an array, or on one line"
        raise source.error(0, cause)
    space = "\r\n" if "\r\n" in text else "\n" if "\n" in text.strip() else " "
    return f"{text[: own.end]},{space}{copy[own.start :]}"


def with_values(text: str, values: Mapping[str, object]) -> str:
    """Set top-level values of the object in a text. A new key comes first."""
    if not values:
        return text
    start = text.index("{")
    parts = list(json_parts(text, start))
    found = {key: value for (key, _), value in zip(parts[::2], parts[1::2], strict=True)}
    colon = text[parts[0][1].end : parts[1][1].start]
    edits: list[Edit] = []
    for key, value in values.items():
        if key in found:
            changed = _differences(text, *found[key], value)
            edits += (Edit(s.start, s.end, _encode(new, text), key) for s, new in changed)
        else:
            pair = f'"{key}"{colon}{_encode(value, text)},{colon.partition(":")[2]}'
            edits.append(Edit(parts[0][1].start, parts[0][1].start, pair, key))
    return apply_edits(text, edits).text


def _differences(text: str, old: Any, span: Span, new: Any) -> Iterator[tuple[Span, object]]:
    """The innermost values that differ, each with its place."""
    if old == new:
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for (item, place), changed in zip(json_parts(text, span.start), new, strict=True):
            yield from _differences(text, item, place, changed)
    else:
        yield span, new


def _encode(value: object, text: str) -> str:
    encoded = json.dumps(value, ensure_ascii=text.isascii())
    return encoded.encode(errors="backslashreplace").decode()  # half a surrogate pair


def _object(text: str) -> Span:
    return Span(text.index("{"), text.rindex("}") + 1)
