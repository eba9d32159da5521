"""The right rewrite of each GAP row: `{"id", "unsure", "edits": [[start, end, new, reason]]}`."""

from collections.abc import Iterator
from pathlib import Path

from augment.edits import Edit
from augment.errors import InputError
from augment.formats.jsonl import read_jsonl


def read_gold_edits(path: Path) -> dict[str, tuple[Edit, ...]]:
    """The edits by row id, less the rows that are marked unsure."""
    return {name: edits for name, unsure, edits in read_gold_lines(path) if not unsure}


def read_gold_lines(path: Path) -> Iterator[tuple[str, bool, tuple[Edit, ...]]]:
    """Each row's id, whether it is marked unsure, and its edits."""
    seen = set()
    for line, fields in read_jsonl(path):
        name, edits = fields.get("id"), fields.get("edits")
        if not (isinstance(name, str) and isinstance(edits, list) and all(map(_is_edit, edits))):
            cause = "expected an id, and edits as a list of [start, end, replacement, reason]"
            raise InputError(path, cause, f"line {line}")
        if name in seen:
            raise InputError(path, f"repeated id {name}", f"line {line}")
        seen.add(name)
        yield name, bool(fields.get("unsure")), tuple(Edit(*edit) for edit in edits)


def _is_edit(value: object) -> bool:
    return isinstance(value, list) and list(map(type, value)) == [int, int, str, str]
