"""Cutting a JSON file into its objects, and changing values without disturbing any other byte.

The file is JSON Lines, one array of objects, or one indented object.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from augment.edits import Span
from augment.formats.coref.document import Excerpt
from augment.formats.coref.lines import followed_by
from augment.formats.json_stream import EACH, JsonStream
from augment.formats.jsonl import parse_object
from augment.formats.rows.json_text import encode_json, json_parts, patch_json
from augment.formats.rows.record import Place
from augment.formats.table import Record
from augment.formats.text import numbered_lines, open_text


def opens_one_value(line: str) -> bool:
    """Whether a file with this first line is one JSON value, and not one a line."""
    return line.strip() in ("[", "{") or bool(re.match(r"\s*\[\s*\{", line))


def split(path: Path) -> Iterator[Excerpt]:
    """What lies between objects goes with the one above, or with the first."""
    lines: list[str] = []
    first_line, filled = 1, False
    for number, line in numbered_lines(path, limit=None):
        if not filled and opens_one_value(line):
            yield from _split_value(path, [EACH] if line.lstrip().startswith("[") else [])
            return
        if filled and line.strip():
            yield Excerpt(path, first_line, lines)
            first_line, lines = number, []
        filled = filled or bool(line.strip())
        lines.append(line)
    if filled:
        yield Excerpt(path, first_line, lines)


def _split_value(path: Path, route: Sequence[None]) -> Iterator[Excerpt]:
    held: Excerpt | None = None
    with open_text(path, limit=None) as file:
        stream = JsonStream(path, file, "not JSON Lines, nor one JSON array")
        for number, item in stream.objects(route):
            if held:
                yield replace(held, lines=[held.lines[0] + item.before])
                held = Excerpt(path, item.line, [item.text], item=number)
            else:
                held = Excerpt(path, 1, [item.before + item.text], item=number)
        if held:
            yield replace(held, lines=[held.lines[0] + stream.rest()])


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


def with_values(text: str, old: Mapping[str, object], values: Mapping[str, object]) -> str:
    """Set top-level values of `old`, the object in a text. A new key comes first."""
    start = text.index("{")
    known = (key for key in values if key in old)
    updates = dict(pair for key in known for pair in _differences((key,), old[key], values[key]))
    own = patch_json(text[start:], updates)
    for key in (key for key in values if key not in old):
        (_, first), (_, value) = islice(json_parts(own, 0), 2)
        colon = own[first.end : value.start]
        pair = f'"{key}"{colon}{encode_json(values[key], own.isascii())},{colon.partition(":")[2]}'
        own = own[: first.start] + pair + own[first.start :]
    return text[:start] + own


def _differences(place: Place, old: object, new: object) -> Iterator[tuple[Place, object]]:
    """The innermost values that differ, each with its place."""
    if old == new:
        return
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences((*place, index), *pair)
    else:
        yield place, new


def _object(text: str) -> Span:
    return Span(text.index("{"), text.rindex("}") + 1)
