"""Cutting a file into documents' lines, and changing a line without disturbing the rest."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from augment.errors import InputError
from augment.formats.coref.document import Excerpt

MAX_DOCUMENT_LINES = 5_000_000
MAX_LINE_CHARACTERS = 50_000_000
BATCH_CHARACTERS = 2**16
FIELD = re.compile(r"(\S+)")
UNDECODED = re.compile("[\udc80-\udcff]")
DOCUMENT_MARK = re.compile(r"newdoc|document", re.IGNORECASE)


@contextmanager
def open_lines(path: Path) -> Iterator[TextIO]:
    """A text file whose lines keep their own ends."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError as error:
        cause = "this is not UTF-8 text; save the file as UTF-8"
        raise InputError(path, cause, where=f"line {_first_undecodable(path)}") from error
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error


def _first_undecodable(path: Path) -> int:
    with path.open(encoding="utf-8", errors="surrogateescape") as file:
        lines = iter(partial(file.readline, MAX_LINE_CHARACTERS), "")
        return next((n for n, line in enumerate(lines, 1) if UNDECODED.search(line)), 1)


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """From 1. A line past the limit is refused without being read whole."""
    with open_lines(path) as file:
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS + 1), ""), 1):
            if len(line) > MAX_LINE_CHARACTERS:
                cause = f"this line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise InputError(path, cause, where=f"line {number}")
            yield number, line


def split_documents(path: Path, starts_document: Callable[[str], object]) -> Iterator[Excerpt]:
    """Cut before each comment that starts a document, and the comments just above it.

    The pieces add up to the whole file.
    """
    lines: list[str] = []
    first_line, started = 1, False
    with open_lines(path) as file:
        while batch := file.readlines(BATCH_CHARACTERS):
            taken = 0
            for at in [n for n, line in enumerate(batch) if "#" in line and starts_document(line)]:
                lines += batch[taken:at]
                if started or any(above.strip()[:1] not in "#" for above in lines):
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


def line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]


def with_fields(line: str, fields: Mapping[int, str]) -> str:
    """The line with some of its fields replaced, and all white space as it was."""
    pieces = FIELD.split(line)
    for column, value in fields.items():
        pieces[2 * column + 1] = value
    return "".join(pieces)
