"""The rows of a release's JSON Lines files, which may be far larger than any input."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from augment.errors import InputError


def stream_rows(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row with its line number. Unlike `read_jsonl`, it holds one line at a time."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from None
    with file:
        for number, line in enumerate(file, 1):
            try:
                row = json.loads(line.decode())
            except (ValueError, RecursionError):
                row = None
            if not isinstance(row, dict):
                raise InputError(path, "not a JSON object", f"line {number}")
            yield number, row
