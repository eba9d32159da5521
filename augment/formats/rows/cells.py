"""What a cell holds: nothing, a list written as text, or character spans in any usual shape."""

import ast
import json
import re
import sys
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

from augment.edits import Span
from augment.formats.rows.json_text import patch_json
from augment.formats.rows.record import Mark, Place, Updates, updated

BOUNDS = (
    ("start", "end"),
    ("start_offset", "end_offset"),
    ("start_char", "end_char"),
    ("char_start", "char_end"),
    ("begin", "end"),
    ("answer_start", "answer_end"),
)
LABEL_KEY = re.compile("label|type|tag|class|entity|id", re.IGNORECASE)
DIGITS = re.compile(r"-?[0-9]{1,18}")
SHAPES = "[start, end, label], or an object with start and end"

Fields = Mapping[Any, tuple[Any, Place]]


class CellError(ValueError):
    """The reader adds the file, the row and the column."""


def is_missing(value: object) -> bool:
    """None, NaN, or one of pandas' own missing values."""
    if value is None or isinstance(value, float):
        return value is None or value != value
    pandas = sys.modules.get("pandas")
    return pandas is not None and (value is pandas.NA or value is pandas.NaT)


def is_list(value: object) -> bool:
    """pandas reads Parquet's lists as arrays."""
    return isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) > 0


def decode(cell: str) -> Any:
    """JSON, or a Python value as pandas writes it to a CSV file."""
    if not cell.strip():
        return None
    try:
        return json.loads(cell)
    except (ValueError, RecursionError) as error:
        try:
            value = ast.literal_eval(cell.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            value = None
        # NumPy prints ['a' 'b'], which Python would read as ['ab'].
        if value is None or repr(value).count(",") != cell.count(",") or _has_no_commas(cell):
            is_array = "array(" in cell or _has_no_commas(cell)
            advice = "; NumPy's arrays do not survive CSV, so save as JSON Lines or Parquet"
            raise CellError(f"is not JSON: {cell!r:.60}{advice * is_array}") from error
        return value


def _has_no_commas(cell: str) -> bool:
    return bool(re.match(r"""\s*\[('[^']*'|"[^"]*")\s+['"]""", cell))


def encode(cell: str, updates: Updates) -> str:
    """The cell with new values in it, still in its own notation."""
    try:
        json.loads(cell)
    except ValueError:
        return repr(updated(decode(cell), updates))
    return patch_json(cell, updates)


def find_marks(value: Any, place: Place, text: str) -> Iterator[Mark]:
    """The spans at any depth of a value. Whatever cannot be one is a `CellError`."""
    if is_list(value):
        yield from _in_list(value, place, text)
    elif isinstance(value, Mapping):
        yield from _in_object(value, place, text)
    elif not is_missing(value):
        raise CellError(f"has {value!r:.40} where a span should be: {SHAPES}")


def find_answers(value: Any, place: Place, text: str) -> Iterator[Mark]:
    """Like `find_marks`, but an answer without an offset is sought in the text."""
    if isinstance(value, str):
        if value and (start := text.find(value)) >= 0:
            yield Mark(Span(start, start + len(value)), None, quotes=((place, value),))
    elif is_list(value) and all(isinstance(item, str) for item in value):
        for n, item in enumerate(value):
            yield from find_answers(item, (*place, n), text)
    else:
        yield from find_marks(value, place, text)


def offset_mark(column: Any, offset: Any, text: str, quote: tuple[Any, Any] | None) -> Mark:
    """A column of single offsets. `quote` is the column and value of what stands there."""
    fields = {"start": (offset, (column,))}
    if quote and isinstance(quote[1], str):
        return _mark(fields | {"text": (quote[1], (quote[0],))}, "start", None, text)
    return _mark(fields, "start", "start", text)._replace(end=None)


def _in_list(value: Any, place: Place, text: str) -> Iterator[Mark]:
    offsets = [n for n, item in enumerate(value[:3]) if is_offset(item)]
    is_flat_list = len(value) > 3 and all(map(is_offset, value))
    if (offsets[:2] == [0, 1] and not is_flat_list) or offsets == [1, 2]:
        fields = {n: (item, (*place, n)) for n, item in enumerate(value)}
        yield _mark(fields, offsets[0], offsets[1], text)
        return
    for n, item in enumerate(value):
        is_triple = type(item) is list and len(item) == 3 and type(item[0]) is type(item[1]) is int
        if is_triple and 0 <= item[0] <= item[1] <= len(text):  # a quick way for the usual case
            yield Mark(Span(item[0], item[1]), (*place, n, 0), (*place, n, 1))
        else:
            yield from find_marks(item, (*place, n), text)


def _in_object(value: Mapping[Any, Any], place: Place, text: str) -> Iterator[Mark]:
    bounds = next((pair for pair in BOUNDS if all(key in value for key in pair)), None)
    start, end = bounds or ("answer_start", None)
    if start not in value:
        inner = {k: v for k, v in value.items() if is_list(v) or isinstance(v, Mapping)}
        if not inner and not all(map(is_missing, value.values())):
            raise CellError(f"has {value!r:.60} where a span should be: {SHAPES}")
        for key, item in inner.items():
            yield from find_marks(item, (*place, key), text)
        return
    spans = [{key: (item, (*place, key)) for key, item in value.items()}]
    if is_list(value[start]):  # Hugging Face stores a list of objects as an object of lists
        count = len(value[start])
        lists = {key: v for key, v in value.items() if is_list(v) and len(v) == count}
        if "text" in value and "text" not in lists:
            raise CellError(f"has {count} of {start}, but not as many of text")
        spans = [{k: (v[n], (*place, k, n)) for k, v in lists.items()} for n in range(count)]
    for fields in spans:
        # A question without an answer may have an empty one, at -1 or nowhere.
        if (
            end
            or _value(fields, "text") not in ("", None)
            or _value(fields, start) not in (-1, None)
        ):
            yield _mark(fields, start, end, text)


def _mark(fields: Fields, start_key: Any, end_key: Any, text: str) -> Mark:
    start, quote = _value(fields, start_key), _value(fields, "text")
    if end_key is None and not isinstance(quote, str):
        raise CellError("has an answer_start without a text")
    end = start if end_key is None else _value(fields, end_key)
    if not (is_offset(start) and is_offset(end)):
        raise CellError(f"has a span from {start!r:.20} to {end!r:.20}; offsets are whole numbers")
    first, last = int(start), int(end) + (len(quote) if end_key is None else 0)
    if first > last:
        raise CellError(f"has a span from {first} to {last}, which ends before it starts")
    if first < 0 or last > len(text):
        cause = f"has a span from {first} to {last}, outside its text of {len(text)} characters"
        raise CellError(cause)
    quotes = tuple(
        (place, item)
        for key, (item, place) in fields.items()
        if isinstance(item, str)
        and (key == "text" or (item == text[first:last] and _may_quote(key)))
    )
    end_place = None if end_key is None else fields[end_key][1]
    kind = str if isinstance(start, str) else float if isinstance(start, float) else int
    return Mark(Span(first, last), fields[start_key][1], end_place, quotes, kind)


def _may_quote(key: Any) -> bool:
    """A label can be spelt like the word that it labels."""
    return not LABEL_KEY.search(key) if isinstance(key, str) else bool(key > 2)


def _value(fields: Fields, key: Any) -> Any:
    return fields[key][0] if key in fields else None


def is_offset(value: object) -> bool:
    """Parquet needs one type for a whole triple, so its offsets can be strings."""
    if isinstance(value, (int, list, dict)):
        return type(value) is int
    if isinstance(value, str):
        return bool(DIGITS.fullmatch(value))
    return isinstance(value, Real) and value % 1 == 0
