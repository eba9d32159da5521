"""Rows that are JSON objects: one on each line, or the items of an array."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from augment.formats.json_stream import JsonStream
from augment.formats.jsonl import parse_object, read_jsonl
from augment.formats.rows.json_text import patch_json
from augment.formats.rows.record import Example, Versions
from augment.formats.text import all_lines, join_versions, line_end, open_text, write_like

Route = tuple[str | None, ...]
"""The keys and arrays that lead to the rows of one JSON document; empty for JSON Lines."""


@dataclass(frozen=True, slots=True)
class JsonRows:
    path: Path
    route: Route
    read: Callable[[Mapping[str, Any], str], Example]

    def examples(self) -> Iterator[Example]:
        return (self.read(row, where) for where, row in json_rows(self.path, self.route))

    def write(self, target: Path, versions: Iterator[Versions]) -> None:
        write_like(self.path, target, (self._items if self.route else self._lines)(versions))

    def _lines(self, versions: Iterator[Versions]) -> Iterator[str]:
        newline = "\n"
        for line in all_lines(self.path):
            newline = line_end(line) or newline
            wanted = next(versions) if line.strip() else [{}]
            yield join_versions((patch_json(line, updates) for updates in wanted), newline)

    def _items(self, versions: Iterator[Versions]) -> Iterator[str]:
        with open_text(self.path, limit=None) as file:
            stream = JsonStream(self.path, file)
            for _, (before, text, _, _) in stream.objects(self.route):
                comma = "," + before[len(before.rstrip()) :]
                yield before + comma.join(patch_json(text, each) for each in next(versions))
            yield stream.rest()


def json_rows(path: Path, route: Route) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row, after the words that say where it is."""
    if not route:
        yield from ((f"line {line}", row) for line, row in read_jsonl(path, limit=None))
        return
    unit = "paragraph" if "paragraphs" in route else "item"
    with open_text(path, limit=None) as file:
        for number, item in JsonStream(path, file).objects(route, unit):
            # The check for half a surrogate pair is in `parse_object`.
            row = parse_object(path, item.line, item.text) if "\\u" in item.text else item.value
            yield f"{unit} {number}", row
