"""JSON as it is written: new values go in, and every other byte stays."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from augment.edits import Edit, Edited, Span, apply_edits
from augment.formats.json_stream import DECODER, after_space
from augment.formats.rows.record import Updates, by_first_step

BETWEEN_VALUES = re.compile(r"[\s,:]*")
CHARACTER = re.compile(r"\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|.", re.IGNORECASE | re.DOTALL)


def json_parts(text: str, start: int) -> Iterator[tuple[Any, Span]]:
    """The items of the array that opens at `start`, or an object's keys and values in turn."""
    position = start + 1
    while (gap := BETWEEN_VALUES.match(text, position)) and text[gap.end()] not in "]}":
        value, position = DECODER.raw_decode(text, gap.end())
        yield value, Span(gap.end(), position)


def _members(text: str, start: int) -> dict[Any, Span]:
    """Where the values of the object or array at `start` are, by their keys or indices."""
    start = after_space(text, start)
    parts = list(json_parts(text, start))
    if text[start] == "[":
        return dict(enumerate(span for _, span in parts))
    return {key: span for (key, _), (_, span) in zip(parts[::2], parts[1::2], strict=True)}


def patch_json(text: str, updates: Updates) -> str:
    if not updates:
        return text
    return apply_edits(text, _edits(text, Span(0, len(text)), updates, text.isascii())).text


def encode_json(value: object, escape: bool) -> str:
    encoded = json.dumps(value, ensure_ascii=escape)
    return encoded.encode(errors="backslashreplace").decode()  # half a surrogate pair


def _edits(text: str, span: Span, updates: Updates, escape: bool) -> Iterator[Edit]:
    if () not in updates:
        spans = _members(text, span.start)
        for step, inner in by_first_step(updates).items():
            yield from _edits(text, spans[step], inner, escape)
    elif isinstance(new := updates[()], Edited):
        first, last = span.start + 1, span.end - 1
        offsets: Sequence[int] = range(first, last + 1)
        if "\\" in span.of(text):
            offsets = [*(match.start() for match in CHARACTER.finditer(text, first, last)), last]
        for edit in new.edits:
            words = encode_json(edit.replacement, escape)[1:-1]
            yield Edit(offsets[edit.start], offsets[edit.end], words, edit.reason)
    else:
        yield Edit(span.start, span.end, encode_json(new, escape), "value")
