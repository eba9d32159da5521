"""Cutting a file into documents' lines, and changing a line without disturbing the rest."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from augment.errors import InputError
from augment.formats.coref.document import Excerpt
from augment.formats.text import before_copy, open_text

MAX_DOCUMENT_LINES = 5_000_000
BATCH_CHARACTERS = 2**16
FIELD = re.compile(r"(\S+)")
DOCUMENT_MARK = re.compile(r"newdoc|document", re.IGNORECASE)


def split_documents(
    opening: re.Pattern[str], path: Path, *, needs_opening: bool = False
) -> Iterator[Excerpt]:
    """Cut before each comment that is a document's `opening`, and the comments just above it.

    The pieces add up to the whole file. With `needs_opening`, what lies above the first opening
    is no document of its own.
    """
    lines: list[str] = []
    first_line, started = 1, False
    with open_text(path, limit=None) as file:
        while batch := file.readlines(BATCH_CHARACTERS):
            taken = 0
            for at in [n for n, line in enumerate(batch) if "#" in line and opening.match(line)]:
                lines += batch[taken:at]
                words_above = (above.strip()[:1] not in "#" for above in lines)
                if started or (not needs_opening and any(words_above)):
                    cut = _before_comments(lines)
                    yield Excerpt(path, first_line, lines[:cut])
                    first_line, lines = first_line + cut, lines[cut:]
                started, taken = True, at
            lines += batch[taken:]
            if len(lines) > MAX_DOCUMENT_LINES:
                cause = f"this document is longer than the limit of {MAX_DOCUMENT_LINES:,} lines"
                raise InputError(path, cause, where=f"line {first_line}")
    if lines:
        yield Excerpt(path, first_line, lines)


def _before_comments(lines: list[str]) -> int:
    cut = len(lines)
    while cut > 1 and lines[cut - 1][0] == "#" and not DOCUMENT_MARK.search(lines[cut - 1]):
        cut -= 1
    return cut


def followed_by(source: Excerpt, copy: str, *, blank_line: bool = False) -> str:
    gap = before_copy(source.lines[-1], source.lines[0], blank_line=blank_line)
    return "".join(source.lines) + gap + copy


def with_fields(line: str, fields: Mapping[int, str]) -> str:
    """The line with some of its fields replaced, and all white space as it was."""
    pieces = FIELD.split(line)
    for column, value in fields.items():
        pieces[2 * column + 1] = value
    return "".join(pieces)
