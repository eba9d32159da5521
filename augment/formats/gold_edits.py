"""The right rewrite of each GAP row: `{"id", "unsure", "edits": [[start, end, new, reason]]}`."""

from pathlib import Path

from augment.edits import Edit
from augment.formats.jsonl import json_records


def read_gold_edits(path: Path) -> dict[str, tuple[Edit, ...]]:
    """The edits by row id, less the rows that are marked unsure."""
    found, seen = {}, set()
    for record in json_records(path, ("id", "unsure", "edits")):
        name, edits = record.typed("id", (str,), "text"), record.cells.get("edits")
        if not (isinstance(edits, list) and all(map(_is_edit, edits))):
            raise record.error("expected edits as a list of [start, end, replacement, reason]")
        if name in seen:
            raise record.error(f"repeated id {name}")
        seen.add(name)
        if not record.cells.get("unsure"):
            found[name] = tuple(Edit(*edit) for edit in edits)
    return found


def _is_edit(value: object) -> bool:
    return isinstance(value, list) and list(map(type, value)) == [int, int, str, str]
